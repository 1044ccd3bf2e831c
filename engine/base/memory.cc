#include "engine/base/memory.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>

#include "fmt/core.h"

#include "engine/base/control_groups.h"

namespace qe {
namespace {

size_t BytesOfPages(size_t pages) { return pages * static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

size_t InstalledMemory() {
  const size_t machine = BytesOfPages(static_cast<size_t>(sysconf(_SC_PHYS_PAGES)));
  try {
    return std::min(machine, OwnControlGroupLimits().memory.value_or(SIZE_MAX));
  } catch (const std::bad_alloc&) {
    return machine;  // Budget's constructor asks, and has no way to report a failure.
  }
}

std::string FormatBytes(size_t bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, kUnits[unit]);
}

}  // namespace qe
