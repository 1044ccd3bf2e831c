#include "engine/vectorized/vector.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/base/limits.h"
#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

using Positions [[gnu::vector_size(32)]] = uint32_t;

// For each byte, the positions of its set bits.
constexpr auto kBitPositions = [] {
  std::array<std::array<uint32_t, 8>, 256> table{};
  for (size_t bits = 0; bits < table.size(); ++bits) {
    for (uint32_t bit = 0, found = 0; bit < 8; ++bit) {
      if ((bits >> bit & 1) != 0) table[bits][found++] = bit;
    }
  }
  return table;
}();

template <typename From, typename To>
const To* Resized(const From* values, size_t count, Arena& arena) {
  To* resized = arena.Allocate<To>(count);
  for (size_t i = 0; i < count; ++i) resized[i] = static_cast<To>(values[i]);
  return resized;
}

}  // namespace

Value Vector::At(size_t row) const {
  if (IsNull(row)) return {};
  return Dispatch(representation, [&]<typename T>() { return ToValue(as<T>()[row]); });
}

void FailHoldingTooManyRows() {
  Fail(ErrorCategory::kLimit, std::nullopt,
       "one group or window partition may have at most {} rows", kMaxHeldRows);
}

Vector ViewOf(const FlatColumn& column, size_t begin) {
  return Sliced({column.representation(), column.values(), column.nulls()}, begin);
}

Vector Sliced(const Vector& vector, size_t begin) {
  return {vector.representation, vector.as<char>() + begin * SizeOf(vector.representation),
          vector.nulls == nullptr ? nullptr : vector.nulls + begin};
}

std::span<const Vector> Sliced(std::span<const Vector> vectors, size_t begin, Arena& arena) {
  auto* slices = arena.Allocate<Vector>(vectors.size());
  for (size_t i = 0; i < vectors.size(); ++i) slices[i] = Sliced(vectors[i], begin);
  return {slices, vectors.size()};
}

std::vector<Vector> ViewsOf(std::span<const FlatColumn> columns, size_t begin) {
  std::vector<Vector> views;
  views.reserve(columns.size());
  for (const FlatColumn& column : columns) views.push_back(ViewOf(column, begin));
  return views;
}

Vector Gathered(const Vector& vector, Selection selection, Arena& arena) {
  const void* values = Dispatch(vector.representation, [&]<typename T>() -> const void* {
    return Gathered(vector.as<T>(), selection, arena);
  });
  return {vector.representation, values, Gathered(vector.nulls, selection, arena),
          Gathered(vector.errors, selection, arena)};
}

Selection Composed(Selection outer, Selection inner, Arena& arena) {
  return {outer.rows == nullptr ? inner.rows : Gathered(outer.rows, inner, arena), inner.count};
}

Vector Flattened(const Vector& vector, size_t rows, Arena& arena) {
  if (!vector.constant) return vector;
  return Dispatch(vector.representation, [&]<typename T>() {
    return Vector{vector.representation, arena.Filled(rows, *vector.as<T>())};
  });
}

Vector Converted(const Vector& vector, Representation to, size_t rows, Arena& arena) {
  if (vector.representation == to) return vector;
  const size_t count = vector.constant ? 1 : rows;
  Vector converted = vector;
  converted.representation = to;
  if (to == Representation::kInt128) {
    converted.values = Resized<int64_t, Int128>(vector.as<int64_t>(), count, arena);
  } else {
    converted.values = Resized<Int128, int64_t>(vector.as<Int128>(), count, arena);
  }
  return converted;
}

Vector Canonical(Vector vector, size_t rows, Arena& arena) {
  if (vector.representation != Representation::kDouble) return vector;
  auto* values = arena.Allocate<double>(rows);
  std::transform(vector.as<double>(), vector.as<double>() + rows, values, CanonicalDouble);
  vector.values = values;
  return vector;
}

void InheritMarks(const Vector& operand, size_t rows, Arena& arena, Vector& result) {
  if (result.nulls == nullptr) {
    result.nulls = operand.nulls;
  } else if (operand.nulls != nullptr) {
    auto* either = arena.Allocate<uint8_t>(rows);
    WithSimd([=, a = result.nulls, b = operand.nulls] {
      for (size_t row = 0; row < rows; ++row) either[row] = a[row] | b[row];
    });
    result.nulls = either;
  }
  if (result.errors == nullptr) {
    result.errors = operand.errors;
  } else if (operand.errors != nullptr) {
    const auto** first = arena.Allocate<const RowError*>(rows);
    for (size_t row = 0; row < rows; ++row) {
      first[row] = result.errors[row] != nullptr ? result.errors[row] : operand.errors[row];
    }
    result.errors = first;
  }
}

size_t CountMarked(const uint8_t* mask, size_t rows) {
  return WithSimd([=] {
    uint32_t count = 0;
    for (size_t row = 0; row < rows; ++row) count += mask[row];
    return count;
  });
}

Selection SelectMarked(const uint8_t* mask, size_t rows, Arena& arena) {
  auto* selected = arena.Allocate<uint32_t>(rows);
  const size_t count = WithSimd([=] {
    size_t found = 0;
    uint32_t row = 0;
    // Eight rows at a time, without a branch: the product gathers their marks in its top byte.
    for (uint64_t marks = 0; row + sizeof marks <= rows; row += sizeof marks) {
      std::memcpy(&marks, mask + row, sizeof marks);
      const auto bits = static_cast<uint8_t>(marks * 0x0102040810204080 >> 56);
      Positions positions;
      std::memcpy(&positions, &kBitPositions[bits], sizeof positions);
      positions += row;
      std::memcpy(selected + found, &positions, sizeof positions);
      found += std::popcount(bits);
    }
    for (; row < rows; ++row) {
      selected[found] = row;
      found += mask[row];
    }
    return found;
  });
  return {count == rows ? nullptr : selected, count};
}

Selection SelectPresent(const Vector& vector, size_t rows, Arena& arena) {
  if (vector.nulls == nullptr) return {nullptr, rows};
  auto* present = arena.Allocate<uint8_t>(rows);
  std::transform(vector.nulls, vector.nulls + rows, present, std::logical_not());
  return SelectMarked(present, rows, arena);
}

std::pair<int64_t, int64_t> Extremes(std::span<const int64_t> values) {
  return WithSimd([=] {
    int64_t min = INT64_MAX;
    int64_t max = INT64_MIN;
    for (const int64_t value : values) {
      min = std::min(min, value);
      max = std::max(max, value);
    }
    return std::pair(min, max);
  });
}

void FirstError::Note(const Vector& vector) {
  if (vector.errors == nullptr) return;
  for (size_t row = 0; row < row_; ++row) {
    if (vector.errors[row] == nullptr) continue;
    row_ = row;
    error_ = vector.errors[row];
  }
}

}  // namespace qe::vectorized
