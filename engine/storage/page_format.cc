#include "engine/storage/page_format.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/base/simd.h"

namespace qe {
namespace {

// Each part of a page starts at a multiple of this, so that any array can be read in place.
constexpr size_t kPartAlignment = alignof(Int128);

struct PageHeader {
  size_t rows;
  size_t columns;
};

struct ColumnHeader {
  Representation representation;
  bool has_nulls;
};

struct OffsetsHeader {
  uint64_t base;
  uint64_t largest;
};

// Hands out the consecutive parts of a page.
template <typename Byte>
class PageCursor {
 public:
  explicit PageCursor(Byte* begin) : at_(begin) {}

  Byte* at() const { return at_; }

  template <typename T>
  T* Next(size_t count = 1) {
    const size_t bytes = (count * sizeof(T) + kPartAlignment - 1) / kPartAlignment * kPartAlignment;
    // Padding is cleared, so that no stray bytes of the heap reach the disk.
    if constexpr (!std::is_const_v<Byte>) {
      if (bytes > 0) std::memset(at_ + bytes - kPartAlignment, 0, kPartAlignment);
    }
    return reinterpret_cast<T*>(std::exchange(at_, at_ + bytes));
  }

 private:
  Byte* at_;
};

template <typename Visit>
void WithOffsetType(uint64_t largest, Visit visit) {
  if (largest <= UINT8_MAX) return visit(uint8_t{});
  if (largest <= UINT16_MAX) return visit(uint16_t{});
  if (largest <= UINT32_MAX) return visit(uint32_t{});
  return visit(uint64_t{});
}

template <typename NumberAt>
void EncodeOffsets(NumberAt number_at, size_t rows, PageCursor<char>& cursor) {
  const OffsetsHeader header = WithSimd([=] {
    int64_t min = INT64_MAX;
    int64_t max = INT64_MIN;
    for (size_t row = 0; row < rows; ++row) {
      min = std::min(min, number_at(row));
      max = std::max(max, number_at(row));
    }
    return OffsetsHeader{static_cast<uint64_t>(min), static_cast<uint64_t>(max) - min};
  });
  *cursor.Next<OffsetsHeader>() = header;
  WithOffsetType(header.largest, [&]<typename Offset>(Offset) {
    WithSimd([=, offsets = cursor.Next<Offset>(rows)] {
      for (size_t row = 0; row < rows; ++row) offsets[row] = number_at(row) - header.base;
    });
  });
}

void DecodeOffsets(PageCursor<const char>& cursor, size_t rows, uint64_t* numbers) {
  const OffsetsHeader header = *cursor.Next<const OffsetsHeader>();
  WithOffsetType(header.largest, [&]<typename Offset>(Offset) {
    WithSimd([=, offsets = cursor.Next<const Offset>(rows)] {
      for (size_t row = 0; row < rows; ++row) numbers[row] = header.base + offsets[row];
    });
  });
}

size_t TextBytesOf(const FlatColumn& column, size_t rows) {
  if (column.representation() != Representation::kString) return 0;
  size_t bytes = 0;
  for (const StringRef& text : std::span(column.values<StringRef>(), rows)) bytes += text.size();
  return bytes;
}

void EncodeValues(const FlatColumn& column, size_t rows, PageCursor<char>& cursor) {
  if (column.representation() == Representation::kInt64) {
    EncodeOffsets([values = column.values<int64_t>()](size_t row) { return values[row]; }, rows,
                  cursor);
  } else if (column.representation() == Representation::kString) {
    const std::span texts(column.values<StringRef>(), rows);
    EncodeOffsets([texts](size_t row) { return int64_t{texts[row].size()}; }, rows, cursor);
    char* bytes = cursor.Next<char>(TextBytesOf(column, rows));
    for (const StringRef& text : texts) bytes = std::ranges::copy(text.view(), bytes).out;
  } else {
    const size_t bytes = rows * SizeOf(column.representation());
    std::copy_n(column.values<char>(), bytes, cursor.Next<char>(bytes));
  }
}

// Long strings point into the page.
const void* DecodeValues(Representation representation, size_t rows, PageCursor<const char>& cursor,
                         Arena& arena) {
  if (representation != Representation::kInt64 && representation != Representation::kString)
    return cursor.Next<const char>(rows * SizeOf(representation));
  auto* numbers = arena.Allocate<uint64_t>(rows);
  DecodeOffsets(cursor, rows, numbers);
  if (representation == Representation::kInt64) return numbers;
  auto* texts = arena.Allocate<StringRef>(rows);
  size_t bytes = 0;
  for (size_t row = 0; row < rows; bytes += numbers[row++])
    texts[row] = StringRef({cursor.at() + bytes, numbers[row]});
  cursor.Next<const char>(bytes);
  return texts;
}

}  // namespace

EncodedPage EncodePage(const ColumnarBatch& rows) {
  constexpr size_t kMostOverhead = 8 * kPartAlignment;  // Of one column's headers and padding.
  size_t most = sizeof(PageHeader);
  for (const FlatColumn& column : rows.columns) {
    most += kMostOverhead + rows.rows * (1 + SizeOf(column.representation())) +
            TextBytesOf(column, rows.rows);
  }
  auto bytes = std::make_unique_for_overwrite<char[]>(most);
  PageCursor cursor(bytes.get());
  *cursor.Next<PageHeader>() = {rows.rows, rows.columns.size()};
  for (const FlatColumn& column : rows.columns) {
    *cursor.Next<ColumnHeader>() = {column.representation(), column.nulls() != nullptr};
    if (column.nulls() != nullptr)
      std::copy_n(column.nulls(), rows.rows, cursor.Next<uint8_t>(rows.rows));
    EncodeValues(column, rows.rows, cursor);
  }
  const size_t size = cursor.at() - bytes.get();
  return {std::move(bytes), size};
}

ColumnarBatch DecodePage(const char* bytes) {
  PageCursor cursor(bytes);
  const auto [rows, columns] = *cursor.Next<const PageHeader>();
  ColumnarBatch batch;
  batch.rows = rows;
  batch.columns.reserve(columns);
  Arena arena;
  for (size_t i = 0; i < columns; ++i) {
    const Arena::Scope scope(arena);
    const auto [representation, has_nulls] = *cursor.Next<const ColumnHeader>();
    const uint8_t* nulls = has_nulls ? cursor.Next<const uint8_t>(rows) : nullptr;
    const void* values = DecodeValues(representation, rows, cursor, arena);
    batch.columns.emplace_back(representation).Append(values, nulls, rows);
  }
  return batch;
}

}  // namespace qe
