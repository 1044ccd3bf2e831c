#include "engine/io/row_text.h"

#include "engine/base/watch.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kBlockRows = 4096;

// Most cells are such numbers, and FormatValue would take them through 128 bits.
std::string_view ScaledText(int64_t value, int scale, std::string& scratch) {
  scratch.resize(kMaxPrecision + 3);
  char* const end = scratch.data() + scratch.size();
  char* begin = end;
  uint64_t rest = value < 0 ? -static_cast<uint64_t>(value) : value;
  for (int digits = 0; rest != 0 || digits <= scale; ++digits, rest /= 10) {
    if (digits == scale && digits > 0) *--begin = '.';
    *--begin = static_cast<char>('0' + rest % 10);
  }
  if (value < 0) *--begin = '-';
  return {begin, end};
}

}  // namespace

std::string_view CellText(const FlatColumn& column, size_t row, DataType type,
                          std::string& scratch) {
  if (type.kind == TypeKind::kVarchar) return column.values<StringRef>()[row].view();
  if (IsNumeric(type) && column.representation() == Representation::kInt64)
    return ScaledText(column.values<int64_t>()[row], type.scale, scratch);
  return scratch = FormatValue(column.At(row), type);
}

void WriteRows(size_t rows, ThreadPool& pool, AppendRow append, WriteText write) {
  std::vector<std::string> blocks(4 * pool.size());
  for (size_t first = 0; first < rows; first += blocks.size() * kBlockRows) {
    const size_t count = std::min(blocks.size(), (rows - first + kBlockRows - 1) / kBlockRows);
    pool.ForEach(count, [&](size_t block, size_t /*worker*/) {
      // Neighbours in `blocks` share a cache line.
      std::string text = std::move(blocks[block]);
      text.clear();
      std::string scratch;
      const size_t begin = first + block * kBlockRows;
      for (size_t row = begin; row < std::min(rows, begin + kBlockRows); ++row)
        append(row, text, scratch);
      blocks[block] = std::move(text);
    });
    for (size_t block = 0; block < count; ++block) {
      Checkpoint();
      write(blocks[block]);
    }
  }
}

}  // namespace qe
