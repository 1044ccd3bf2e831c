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

StoredColumn::StoredColumn(FlatColumn values)
    : size_(values.size()), summary_(values), flat_(std::move(values)) {
  switch (flat_.representation()) {
    case Representation::kInt64: EncodeAsOffsets<int64_t>(summary_.range()); break;
    case Representation::kInt128: EncodeAsOffsets<Int128>(summary_.range()); break;
    case Representation::kString: EncodeAsDictionary(); break;
    case Representation::kByte:
    case Representation::kDouble: break;
  }
}

void StoredColumn::KeepNulls() {
  if (flat_.nulls() == nullptr) return;
  nulls_ = Buffer(size_);
  std::memcpy(nulls_.as<char>(), flat_.nulls(), size_);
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
  KeepNulls();
  flat_ = FlatColumn(flat_.representation());
}

void StoredColumn::EncodeAsDictionary() {
  // A tiny column gains nothing, but lets the fuzzer's tables reach the code for dictionaries.
  const size_t most_entries = std::max(size_ / 4, std::min<size_t>(size_ / 2, 8));
  FlatColumn dictionary(Representation::kString);
  CountedVector<uint32_t> slots(std::bit_ceil(2 * most_entries + 1));  // An entry's index, plus 1.
  CountedVector<uint32_t> entries(size_);
  for (size_t row = 0; row < size_; ++row) {
    const StringRef& text = flat_.values<StringRef>()[row];
    size_t slot = HashElement(text) & (slots.size() - 1);
    while (slots[slot] != 0 && dictionary.values<StringRef>()[slots[slot] - 1] != text) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] == 0) {
      if (dictionary.size() == most_entries) return;
      dictionary.Push(text);
      slots[slot] = dictionary.size();
    }
    entries[row] = slots[slot] - 1;
  }
  code_bytes_ = CodeBytesFor(dictionary.size());
  codes_ = Buffer(size_ * code_bytes_);
  WithCodes([&](auto* codes) { std::ranges::copy(entries, codes); });
  KeepNulls();
  flat_ = std::move(dictionary);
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
