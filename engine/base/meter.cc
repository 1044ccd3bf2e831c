#include "engine/base/meter.h"

#include <utility>

namespace qe {
namespace {

thread_local Meter* current_meter = nullptr;
thread_local std::chrono::steady_clock::time_point last_switch;

}  // namespace

Meter* Meter::Current() { return current_meter; }

void Meter::NoteBytes(ptrdiff_t bytes) {
  if (current_meter == nullptr) return;
  const ptrdiff_t held = current_meter->bytes_ += bytes;
  std::atomic<ptrdiff_t>& peak = current_meter->peak_bytes_;
  for (ptrdiff_t seen = peak; seen < held && !peak.compare_exchange_weak(seen, held);) {
  }
}

Meter* Meter::SwitchTo(Meter* next) {
  if (next == current_meter) return next;
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::nanoseconds spent = now - std::exchange(last_switch, now);
  if (current_meter != nullptr) current_meter->nanoseconds_ += spent.count();
  return std::exchange(current_meter, next);
}

}  // namespace qe
