#include "engine/base/accountant.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "absl/cleanup/cleanup.h"

#include "engine/base/meter.h"
#include "engine/base/watch.h"

namespace qe {
namespace {

constexpr size_t kAllowance = size_t{8} << 20;
// Far above any machine's memory, and low enough that sums of sizes do not wrap around.
constexpr size_t kUnlimited = size_t{1} << 60;

void RaiseTo(std::atomic<size_t>& peak, size_t value) {
  for (size_t seen = peak; seen < value && !peak.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace

void Evictable::Withdraw() {
  if (accountant_ != nullptr) accountant_->evictable_ -= offered_bytes_.exchange(0);
}

Accountant::Accountant(const Budget& budget)
    : budget_(budget),
      disk_(std::make_shared<SpillSpace>(budget)),
      ceiling_(std::min(budget.memory.value_or(kUnlimited), kUnlimited)) {}

Accountant* Accountant::Current() {
  const Watch* watch = Watch::Current();
  return watch == nullptr ? nullptr : watch->accountant();
}

void Accountant::BeginStatement() {
  if (budget_.memory)
    ceiling_ = std::min(std::max(*budget_.memory, pinned() + kAllowance), kUnlimited);
}

void Accountant::EndStatement() {
  if (is_near_limit_.exchange(false)) blocks_.ShrinkTo(0);
}

size_t Accountant::pinned() const {
  const size_t held = held_;
  return held - std::min<size_t>(held, evictable_);
}

size_t Accountant::Available() const {
  return eviction_point() - std::min(eviction_point(), pinned());
}

void Accountant::Offer(const std::shared_ptr<Evictable>& memory, size_t bytes,
                       Evictable::Kind kind) {
  const std::lock_guard lock(mutex_);
  std::vector<std::weak_ptr<Evictable>>& offers = offers_[static_cast<size_t>(kind)];
  if (offers.size() == offers.capacity()) {
    std::erase_if(offers, std::mem_fn(&std::weak_ptr<Evictable>::expired));
    offers.reserve(2 * offers.size() + 16);
  }
  offers.push_back(memory);
  memory->accountant_ = shared_from_this();
  memory->offered_bytes_ = bytes;
  evictable_ += bytes;
}

// Rows are mostly read in the order in which they were made, so the newest are wanted last.
bool Accountant::EvictOne() {
  std::shared_ptr<Evictable> victim;
  {
    const std::lock_guard lock(mutex_);
    for (std::vector<std::weak_ptr<Evictable>>& offers : offers_) {
      for (; victim == nullptr && !offers.empty(); offers.pop_back()) victim = offers.back().lock();
      // Pages cost more to evict than a cache does, so they stay for longer.
      if (held_ <= eviction_point()) break;
    }
  }
  if (victim == nullptr) return false;
  victim->Withdraw();
  victim->Evict(*disk_);
  return true;
}

void Accountant::Take(size_t bytes) {
  if (bytes >= kUnlimited || (budget_.grants && !budget_.grants(Resource::kMemory)))
    throw std::bad_alloc();
  // It would be a waste to evict anything for a request that cannot be met.
  const bool may_fit = bytes <= ceiling_;
  held_ += bytes;
  absl::Cleanup take_back = [&] { held_ -= bytes; };
  while (may_fit && held_ > ceiling_ / 3 * 2 && EvictOne()) Checkpoint();
  const size_t held = held_;
  if (held > ceiling_) {
    throw Stopped{fmt::format("this statement needs more than the memory limit of {}",
                              FormatBytes(budget_.memory.value_or(kUnlimited)))};
  }
  std::move(take_back).Cancel();
  RaiseTo(peak_, held);
  Meter::NoteBytes(static_cast<ptrdiff_t>(bytes));
  if (held > ceiling_ / 8 && !is_near_limit_) is_near_limit_ = true;
}

void Accountant::GiveBack(size_t bytes) {
  held_ -= bytes;
  Meter::NoteBytes(-static_cast<ptrdiff_t>(bytes));
}

void Accountant::TrimBlocks() {
  const size_t most = eviction_point() + ceiling_ / 16;
  blocks_.ShrinkTo(std::min(ceiling_ / 4, most - std::min<size_t>(most, held_)));
}

void Charge::Resize(size_t bytes) {
  if (Accountant* current = accountant_ == nullptr ? Accountant::Current() : nullptr) {
    current->Take(bytes);
    accountant_ = current->shared_from_this();
  } else if (accountant_ != nullptr && bytes > bytes_) {
    accountant_->Take(bytes - bytes_);
  } else if (accountant_ != nullptr) {
    accountant_->GiveBack(bytes_ - bytes);
  }
  bytes_ = bytes;
}

size_t AvailableMemory() {
  const Accountant* accountant = Accountant::Current();
  return accountant == nullptr ? kUnlimited : accountant->Available();
}

}  // namespace qe
