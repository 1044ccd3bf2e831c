#include "engine/storage/stored_column.h"

#include <bit>
#include <cstring>

#include "engine/base/error.h"
#include "engine/base/simd.h"
#include "engine/storage/element_hash.h"

namespace qe {
namespace {

// Zero if no code is wide enough.
int CodeBytesFor(UInt128 largest) {
  return largest <= UINT8_MAX ? 1 : largest <= UINT16_MAX ? 2 : largest <= UINT32_MAX ? 4 : 0;
}

template <typename T, typename Stored, typename Decode>
const T* Decoded(const Stored* stored, const uint32_t* rows, size_t count, Arena& arena,
                 Decode decode) {
  T* values = arena.Allocate<T>(count);
  if (rows != nullptr) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) values[i] = decode(stored[rows[i]]);
  } else {
    WithSimd([=] {
      for (size_t i = 0; i < count; ++i) values[i] = decode(stored[i]);
    });
  }
  return values;
}

}  // namespace

StoredColumn::StoredColumn(FlatColumn values) : size_(values.size()), flat_(std::move(values)) {
  const Representation held_as = flat_.representation();
  if (held_as == Representation::kString) {
    // A tiny column gains nothing, but lets the fuzzer's tables reach the code for dictionaries.
    const size_t most_entries = std::max(size_ / 4, std::min<size_t>(size_ / 2, 8));
    if (auto coded =
            AsDictionary({flat_.values<StringRef>(), size_}, flat_.nulls(), most_entries)) {
      *this = *std::move(coded);
      return;
    }
  }
  summary_ = ColumnSummary(flat_);
  if (held_as == Representation::kInt64) EncodeAsOffsets<int64_t>(summary_.range());
  if (held_as == Representation::kInt128) EncodeAsOffsets<Int128>(summary_.range());
}

void StoredColumn::KeepNulls(const uint8_t* nulls) {
  if (nulls == nullptr) return;
  nulls_ = Buffer(size_);
  std::memcpy(nulls_.as<char>(), nulls, size_);
}

template <typename T>
void StoredColumn::EncodeAsOffsets(Range range) {
  code_bytes_ = CodeBytesFor(static_cast<UInt128>(range.max) - range.min);
  if (code_bytes_ == 0) return;
  base_ = range.min;
  codes_ = Buffer(size_ * code_bytes_);
  WithCodes([&]<typename Code>(Code* codes) {
    WithSimd([codes, values = flat_.values<T>(), nulls = flat_.nulls(), rows = size_,
              base = static_cast<Code>(base_)] {
      for (size_t row = 0; row < rows; ++row) codes[row] = static_cast<Code>(values[row]) - base;
      for (size_t row = 0; nulls != nullptr && row < rows; ++row) {
        if (nulls[row] != 0) codes[row] = 0;
      }
    });
  });
  KeepNulls(flat_.nulls());
  flat_ = FlatColumn(flat_.representation());
}

std::optional<StoredColumn> StoredColumn::AsDictionary(std::span<const StringRef> texts,
                                                       const uint8_t* nulls, size_t most_entries) {
  FlatColumn dictionary(Representation::kString);
  CountedVector<uint32_t> slots(std::bit_ceil(2 * most_entries + 1));  // An entry's index, plus 1.
  CountedVector<uint32_t> entries(texts.size());
  for (size_t row = 0; row < texts.size(); ++row) {
    const StringRef& text = texts[row];
    size_t slot = HashElement(text) & (slots.size() - 1);
    while (slots[slot] != 0 && dictionary.values<StringRef>()[slots[slot] - 1] != text) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] == 0) {
      if (dictionary.size() == most_entries) return std::nullopt;
      dictionary.Push(text);
      slots[slot] = dictionary.size();
    }
    entries[row] = slots[slot] - 1;
  }

  // What lies under a NULL has an entry too, which the summary must leave out.
  CountedVector<uint8_t> is_unused(dictionary.size(), nulls != nullptr ? 1 : 0);
  size_t null_count = 0;
  for (size_t row = 0; nulls != nullptr && row < texts.size(); ++row) {
    if (nulls[row] == 0) is_unused[entries[row]] = 0;
    null_count += nulls[row] != 0 ? 1 : 0;
  }
  const ColumnSummary distinct(Representation::kString, dictionary.values(), is_unused.data(),
                               dictionary.size());

  StoredColumn column(texts.size(), std::move(dictionary));
  column.summary_ = ColumnSummary::OfRepeated(distinct, texts.size(), null_count);
  column.code_bytes_ = CodeBytesFor(column.flat_.size());
  column.codes_ = Buffer(texts.size() * column.code_bytes_);
  column.WithCodes([&](auto* codes) { std::ranges::copy(entries, codes); });
  column.KeepNulls(nulls);
  return column;
}

Value StoredColumn::At(size_t row) const {
  if (code_bytes_ == 0) return flat_.At(row);
  if (!nulls_.empty() && nulls()[row] != 0) return {};
  uint32_t code = 0;
  WithCodes([&](const auto* codes) { code = codes[row]; });
  return flat_.representation() == Representation::kString ? flat_.At(code)
                                                           : Value::Integer(base_ + code);
}

template <typename T>
const T* StoredColumn::ReadAs(size_t begin, const uint32_t* rows, size_t count,
                              Arena& arena) const {
  const T* values = nullptr;
  const auto decode = [&](const auto* stored, auto function) {
    values = Decoded<T>(stored + begin, rows, count, arena, function);
  };
  if (code_bytes_ != 0) {
    WithCodes([&](const auto* codes) {
      if constexpr (std::is_same_v<T, StringRef>) {
        decode(codes, [dictionary = flat_.values<T>()](uint32_t code) { return dictionary[code]; });
      } else if constexpr (std::is_same_v<T, int64_t> || std::is_same_v<T, Int128>) {
        decode(codes, [base = static_cast<T>(base_)](uint32_t code) { return base + code; });
      }
    });
  } else if (flat_.representation() == kRepresentationOf<T>) {
    if (rows == nullptr) return flat_.values<T>() + begin;
    decode(flat_.values<T>(), [](T value) { return value; });
  } else if constexpr (std::is_same_v<T, int64_t>) {
    decode(flat_.values<Int128>(), [](Int128 value) { return static_cast<T>(value); });
  }
  Check(values != nullptr, "a column is read as it is held, or narrower");
  return values;
}

const void* StoredColumn::Read(Representation as, size_t begin, const uint32_t* rows, size_t count,
                               Arena& arena) const {
  return Dispatch(
      as, [&]<typename T>() -> const void* { return ReadAs<T>(begin, rows, count, arena); });
}

void StoredColumn::DecodeInto(FlatColumn& column) const {
  Arena arena;
  column.Append(Read(column.representation(), 0, nullptr, size_, arena), nulls(), size_);
}

}  // namespace qe
