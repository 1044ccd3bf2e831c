#include "engine/base/memory.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "fmt/core.h"

namespace qe {
namespace {

size_t BytesOfPages(size_t pages) { return pages * static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

size_t ResidentMemory() {
  size_t mapped = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return BytesOfPages(resident);
}

size_t InstalledMemory() {
  const size_t machine = BytesOfPages(static_cast<size_t>(sysconf(_SC_PHYS_PAGES)));
  size_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(machine, container)
                                                                 : machine;
}

void TrimHeap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::string FormatBytes(size_t bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, kUnits[unit]);
}

}  // namespace qe
