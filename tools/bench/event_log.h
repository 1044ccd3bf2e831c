// The nested JSON Lines of `qe-bench files --workload json`. They depend only on their number.
#pragma once

#include <cstddef>
#include <filesystem>

namespace qe::tools::bench {

// So many events take about 1 GB.
inline constexpr size_t kDefaultEvents = 3'000'000;

// Writes events.jsonl in the folder `data`, unless it is there already.
void WriteEventLog(const std::filesystem::path& data, size_t events);

}  // namespace qe::tools::bench
