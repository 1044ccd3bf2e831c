// A string in 16 bytes. One of up to 12 bytes stands in place; a longer one keeps its first four
// and a pointer, so most comparisons never leave the vector.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace qe {

static_assert(std::endian::native == std::endian::little);

class alignas(8) StringRef {
 public:
  static constexpr size_t kInlineBytes = 12;

  StringRef() = default;
  // A long string is not copied, and must outlive the reference.
  explicit StringRef(std::string_view text) : size_(static_cast<uint32_t>(text.size())) {
    if (is_inline()) {
      for (size_t i = 0; i < text.size(); ++i) bytes_[i] = text[i];
    } else {
      const char* pointer = text.data();
      std::memcpy(bytes_.data(), pointer, kPrefixBytes);
      std::memcpy(&bytes_[kPrefixBytes], static_cast<const void*>(&pointer), sizeof pointer);
    }
  }

  uint32_t size() const { return size_; }
  bool is_inline() const { return size_ <= kInlineBytes; }
  // A short string's view points into this object, and must not outlive it.
  std::string_view view() const& {
    const char* pointer = bytes_.data();
    if (!is_inline()) {
      std::memcpy(static_cast<void*>(&pointer), &bytes_[kPrefixBytes], sizeof pointer);
    }
    return {pointer, size_};
  }
  std::string_view view() const&& = delete;

  // The two halves as words. The head holds the size and the first four bytes, and the other half
  // holds the remaining inline bytes, or the pointer.
  uint64_t head() const { return std::bit_cast<std::array<uint64_t, 2>>(*this)[0]; }
  uint64_t tail() const { return std::bit_cast<std::array<uint64_t, 2>>(*this)[1]; }

  friend bool operator==(const StringRef& a, const StringRef& b) {
    return a.head() == b.head() &&
           (a.tail() == b.tail() || (!a.is_inline() && a.view() == b.view()));
  }
  friend std::strong_ordering operator<=>(const StringRef& a, const StringRef& b) {
    if (a.ordered_prefix() != b.ordered_prefix()) return a.ordered_prefix() <=> b.ordered_prefix();
    return a.view() <=> b.view();
  }

 private:
  static constexpr size_t kPrefixBytes = 4;

  uint32_t ordered_prefix() const { return __builtin_bswap32(static_cast<uint32_t>(head() >> 32)); }

  uint32_t size_ = 0;
  std::array<char, kInlineBytes> bytes_{};  // Zero past the end of a short string.
};

}  // namespace qe
