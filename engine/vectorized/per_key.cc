#include "engine/vectorized/per_key.h"

namespace qe::vectorized {

OuterKey OuterKeyAt(std::span<const Vector> correlation, size_t row) {
  OuterKey key;
  key.reserve(correlation.size());
  for (const Vector& column : correlation) key.push_back(column.At(row));
  return key;
}

ColumnarBatch SubplanRunner::Run(const OuterKey& key) const {
  ThreadPool this_thread(1);  // The others have morsels of their own.
  Execution inside{execution_.tables, this_thread, execution_.settings, execution_.subplans,
                   execution_.counts, shared_,     execution_.meters};
  for (size_t i = 0; i < key.size(); ++i)
    inside.outer[subplan_.correlation[i].column.id()] = key[i];
  return RunSubplan(subplan_, inside);
}

}  // namespace qe::vectorized
