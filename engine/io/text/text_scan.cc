#include "engine/io/text/text_scan.h"

#include <algorithm>
#include <numeric>

#include "engine/base/watch.h"

namespace qe {

void ForEachFile(std::span<const size_t> chunks, ThreadPool& pool,
                 absl::FunctionRef<void(size_t, ThreadPool&)> work) {
  const size_t most_for_one_thread =
      std::max<size_t>(std::reduce(chunks.begin(), chunks.end()) / (4 * pool.size()), 1);
  for (size_t begin = 0; begin < chunks.size();) {
    size_t end = begin;
    while (end < chunks.size() && chunks[end] <= most_for_one_thread) ++end;
    ForEachChunk(end - begin, pool, [&](size_t index, Buffer& /*scratch*/) {
      ThreadPool alone(1);
      work(begin + index, alone);
    });
    if (end < chunks.size()) work(end, pool);
    begin = end + 1;
  }
}

void ScanFiles(const TextColumns& columns, ThreadPool& pool,
               absl::FunctionRef<void(size_t, size_t, const TextChunk&)> read) {
  std::vector<size_t> chunks;
  chunks.reserve(columns.files.size());
  for (const MatchedFile& matched : columns.files) chunks.push_back(matched.file->layout().chunks);
  ExpectReading(columns.chunks);
  ForEachFile(chunks, pool, [&](size_t file, ThreadPool& own) {
    const MatchedFile& matched = columns.files[file];
    matched.file->Scan(
        own, [&](const TextChunk& chunk) { read(file, matched.first_chunk + chunk.index, chunk); });
  });
}

void ForEachColumnBatch(const MatchedFile& file, const TextChunk& chunk,
                        std::span<const size_t> columns,
                        absl::FunctionRef<void(size_t, std::span<const TextField>)> visit) {
  const FoundFields found = file.FieldsOf(columns);
  chunk.for_each_batch(found.fields, [&](const FieldBatch& batch) {
    for (size_t i = 0; i < found.fields.size(); ++i) visit(found.indexes[i], batch.column(i));
  });
}

}  // namespace qe
