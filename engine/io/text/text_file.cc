#include "engine/io/text/text_file.h"

#include <algorithm>
#include <set>
#include <utility>

#include "fmt/core.h"

namespace qe {

std::vector<std::string> DistinctNames(const std::vector<std::string>& written) {
  const std::set<std::string> all(written.begin(), written.end());
  std::set<std::string> taken = {""};
  std::vector<std::string> names;
  for (const std::string& wanted : written) {
    std::string name = wanted;
    for (size_t number = names.size() + 1;
         taken.contains(name) || (name != wanted && all.contains(name)); ++number) {
      name = fmt::format("{}_{}", wanted.empty() ? "column" : wanted, number);
    }
    taken.insert(name);
    names.push_back(std::move(name));
  }
  return names;
}

size_t ChunksAtOnce() {
  // A chunk's text, its columns as they are converted, and those again as they are kept.
  constexpr size_t kBytesForChunk = 5 * kChunkBytes;
  return std::max<size_t>(AvailableMemory() / kBytesForChunk, 2);
}

void ForEachChunk(size_t count, ThreadPool& pool, absl::FunctionRef<void(size_t, Buffer&)> task) {
  std::vector<Buffer> scratch(std::min(pool.size(), ChunksAtOnce()));
  if (scratch.size() == pool.size())
    return pool.ForEach(count, [&](size_t index, size_t worker) { task(index, scratch[worker]); });
  for (size_t first = 0; first < count; first += scratch.size()) {
    pool.ForEach(std::min(scratch.size(), count - first),
                 [&](size_t index, size_t /*worker*/) { task(first + index, scratch[index]); });
  }
}

}  // namespace qe
