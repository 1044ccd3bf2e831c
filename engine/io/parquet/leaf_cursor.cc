#include "engine/io/parquet/leaf_cursor.h"

#include <span>

#include "engine/base/watch.h"
#include "engine/io/parquet/module.h"

namespace qe::parquet {

LeafCursor::LeafCursor(const OpenChunk& chunk, const QeParquetNode& leaf)
    : ModuleReader(chunk), column_(leaf.column), leaf_(nullptr, ParquetModule().close_leaf) {
  const QeParquetPlace place = Readable(chunk.group().leaves[leaf.leaf]);
  QeParquetLeaf* opened = nullptr;
  const char* message =
      ParquetModule().open_leaf(chunk.descriptor.number(), &column_, &place, meter(), &opened);
  leaf_.reset(opened);
  Require(message);
}

const LeafBatch& LeafCursor::Read(uint64_t begin, size_t count) {
  batch_scope_.emplace(bytes_);
  batch_.definitions.clear();
  batch_.repetitions.clear();
  batch_.starts.clear();
  values_.clear();
  batch_.values = {.width = column_.type == QeParquetColumn::kBytes
                                ? sizeof(std::string_view)
                                : static_cast<size_t>(column_.width)};
  AdvanceTo(begin, /*keeps=*/false);
  AdvanceTo(begin + count, /*keeps=*/true);
  if (rows_begun_ == chunk().group().rows && next_.level < block_.count)
    FailCorrupt("it has more rows than the footer says");
  batch_.starts.push_back({batch_.definitions.size(), batch_.values.count});
  batch_.values.bytes = values_.data();
  return batch_;
}

// A row is known to have ended only once the next has begun, or the chunk has no more.
void LeafCursor::AdvanceTo(uint64_t row, bool keeps) {
  while (true) {
    if (next_.level == block_.count) {
      Checkpoint();
      next_ = {};
      Require(ParquetModule().read_block(leaf_.get(), &block_));
      if (block_.count == 0) break;
      if (rows_begun_ == 0 && block_.repetitions[0] != 0)
        FailCorrupt("a column starts in the middle of a row");
    }
    const LeafBatch::Start first = next_;
    for (; next_.level < block_.count; ++next_.level) {
      if (block_.repetitions[next_.level] == 0) {
        if (rows_begun_ == row) break;
        ++rows_begun_;
        if (keeps) {
          batch_.starts.push_back({batch_.definitions.size() + next_.level - first.level,
                                   batch_.values.count + next_.value - first.value});
        }
      }
      next_.value += block_.definitions[next_.level] == column_.definition ? 1 : 0;
    }
    if (keeps) {
      const auto keep = [&](const int16_t* levels, CountedVector<int16_t>& kept) {
        kept.insert(kept.end(), levels + first.level, levels + next_.level);
      };
      keep(block_.definitions, batch_.definitions);
      keep(block_.repetitions, batch_.repetitions);
      KeepValues(first.value, next_.value - first.value);
    }
    if (next_.level < block_.count) break;
  }
  if (rows_begun_ < row) FailCorrupt("it has fewer rows than the footer says");
}

void LeafCursor::KeepValues(size_t first, size_t count) {
  const size_t width = batch_.values.width;
  const auto keep = [&](const void* values, size_t size) {
    const auto* bytes = static_cast<const char*>(values);
    values_.insert(values_.end(), bytes, bytes + size);
  };
  batch_.values.count += count;
  if (column_.type != QeParquetColumn::kBytes)
    return keep(static_cast<const char*>(block_.values) + first * width, count * width);
  for (const QeParquetBytes& value :
       std::span(static_cast<const QeParquetBytes*>(block_.values) + first, count)) {
    const std::string_view copy = bytes_.Copy({value.bytes, value.size});
    keep(&copy, width);
  }
}

}  // namespace qe::parquet
