#include "engine/vectorized/threads.h"

#include "engine/base/watch.h"

namespace qe::vectorized {

size_t Threads::MorselSizeFor(size_t rows) const {
  constexpr size_t kMorselsPerThread = 8;
  if (size() == 1) return settings.morsel_size;
  const size_t vectors = rows / (kMorselsPerThread * size()) / settings.vector_size;
  return std::min(settings.morsel_size, (vectors + 1) * settings.vector_size);
}

void Threads::ForEach(size_t count, absl::FunctionRef<void(size_t, Arena&)> task) const {
  std::vector<PerWorker<Arena>> arenas(size());
  const auto run = [&](size_t index, size_t worker) {
    const Arena::Scope scope(arenas[worker].value);
    task(index, arenas[worker].value);
  };
  if (pool != nullptr) return pool->ForEach(count, run);
  for (size_t index = 0; index < count; ++index) run(index, 0);
}

void Threads::ForEachVector(size_t rows,
                            absl::FunctionRef<void(size_t, size_t, Arena&)> visit) const {
  const size_t morsel = std::min(MorselSizeFor(rows), rows + 1);
  ForEach((rows + morsel - 1) / morsel, [&](size_t index, Arena& scratch) {
    const size_t end = std::min(rows, (index + 1) * morsel);
    for (size_t begin = index * morsel, count = 0; begin < end; begin += count) {
      Checkpoint();
      const Arena::Scope scope(scratch);
      count = std::min(settings.vector_size, end - begin);
      visit(begin, count, scratch);
    }
  });
}

}  // namespace qe::vectorized
