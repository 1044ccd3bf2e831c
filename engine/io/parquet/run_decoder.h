// Parquet's hybrid of run-length encoding and bit packing, in which pages hold their NULLs and
// their dictionary codes.
//
// Each run starts with a varint. If its lowest bit is 0, the rest is a count, and one value follows
// in whole bytes. If it is 1, the rest is a number of groups of eight values, which follow packed
// from the lowest bit up. With a width of 2:
//
//   0a 03       five times 3
//   03 e4 1b    one group: 0 1 2 3, 3 2 1 0
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace qe::parquet {

// It reads nothing outside `bytes`, and throws an `input` error if they run out.
class RunDecoder {
 public:
  // Read may write this many values past those that were asked for.
  static constexpr size_t kSlack = 8;

  RunDecoder() = default;
  // A value has `width` bits, from 0 to 32.
  RunDecoder(std::string_view bytes, int width);

  void Read(uint32_t* out, size_t count);
  void Skip(size_t count);

  // These two are for a width of 1, where 0 means NULL. They return how many of the rows are not
  // NULL. The first writes a byte for each row, which is 1 for NULL.
  size_t ReadNulls(uint8_t* nulls, size_t count);
  size_t SkipNulls(size_t count);

 private:
  // Calls `repeated(done, n)` or `packed(done, n)` for each stretch of the next `count` values.
  template <typename Repeated, typename Packed>
  void ForEachStretch(size_t count, Repeated repeated, Packed packed);
  void StartRun();
  uint32_t PackedAt(size_t index) const;
  void Unpack(uint32_t* out, size_t count) const;

  const uint8_t* next_run_ = nullptr;
  const uint8_t* end_ = nullptr;
  size_t width_ = 0;
  size_t left_ = 0;                  // How many values the current run still has.
  const uint8_t* packed_ = nullptr;  // Its bytes, or null if it repeats `value_`.
  size_t index_ = 0;                 // That of its next value.
  uint32_t value_ = 0;
};

}  // namespace qe::parquet
