#include "engine/io/parquet/int96_unit.h"

#include <algorithm>
#include <cstring>

#include "engine/io/parquet/leaf_cursor.h"

namespace qe::parquet {
namespace {

bool StartsWithNanoseconds(const OpenChunk& chunk, const StoredNode& leaf) try {
  constexpr uint64_t kRowsLookedAt = 1000;
  LeafCursor cursor(chunk, leaf);
  const StoredValues values = cursor.Read(0, std::min(kRowsLookedAt, chunk.group().rows)).values;
  for (size_t i = 0; i < values.count; ++i) {
    uint64_t nanos_of_day = 0;
    std::memcpy(&nanos_of_day, values.bytes + i * values.width, sizeof nanos_of_day);
    if (nanos_of_day % kNanosPerMicro != 0) return true;
  }
  return false;
} catch (const Error& error) {
  if (error.category() != ErrorCategory::kInput) throw;
  return false;  // The scan reports it, if it needs this column.
}

}  // namespace

void ChooseInt96Units(const OpenChunk& chunk, const StoredNode& node, ArrowType& type) {
  for (size_t i = 0; i < node.children.size(); ++i)
    ChooseInt96Units(chunk, node.children[i], type.children[i]);
  type.TakeTypesOfChildren();
  if (type.type == kTimestamp && node.column.type == QeParquetColumn::kInt96 &&
      StartsWithNanoseconds(chunk, node))
    type.type = kTimestampNs;
}

}  // namespace qe::parquet
