// Takes numbers and strings from the bytes of Prometheus's files, and trusts none of them.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.h"
#include "engine/types/labels.h"

namespace qe::tsdb {

// What is wrong with some bytes. InFile turns it into an error that names their file.
struct Damage {
  std::string message;
};

[[noreturn]] void FailInFile(std::string_view path, std::string_view message);

template <typename Read>
auto InFile(std::string_view path, Read read) {
  try {
    return read();
  } catch (const Damage& damage) {
    FailInFile(path, damage.message);
  }
}

// Only a fuzzer ignores checksums, since it could never get past one.
enum class Checksums : uint8_t { kVerified, kIgnored };

// `expected` is a CRC-32C, and `what` names the bytes in the message, as in "a chunk".
void VerifyChecksum(Checksums checksums, std::string_view bytes, uint32_t expected,
                    std::string_view what);

// These throw Damage for what no series may have.
Label CheckedLabel(Label label);
Labels CheckedLabels(std::vector<Label> labels);
int64_t CheckedTime(int64_t millis);

// Differences in a file are meant to wrap around, and signed numbers may not.
inline int64_t WrappingSum(int64_t a, uint64_t b) { return static_cast<int64_t>(a + b); }

// Every method throws Damage if the bytes end too soon. Numbers of a fixed width are big-endian.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes, uint64_t offset = 0) : rest_(bytes) { Take(offset); }

  bool at_end() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  std::string_view Take(uint64_t size) {
    if (size > rest_.size()) FailAtEnd();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  template <typename Number>
  Number Fixed() {
    uint64_t number = 0;
    for (const char byte : Take(sizeof(Number))) number = number << 8 | static_cast<uint8_t>(byte);
    return static_cast<Number>(number);
  }
  uint8_t Byte() { return Fixed<uint8_t>(); }
  double Double() { return std::bit_cast<double>(Fixed<uint64_t>()); }

  uint64_t Uvarint() {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint8_t byte = Byte();
      number |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
    throw Damage{"a number has more than 64 bits"};
  }
  int64_t Varint() {
    const uint64_t zigzag = Uvarint();
    return static_cast<int64_t>(zigzag >> 1 ^ -(zigzag & 1));
  }
  // The number of items that follow. Each takes a byte at least, which bounds what is allocated.
  size_t Count() {
    const uint64_t count = Uvarint();
    if (count > rest_.size()) FailAtEnd();
    return count;
  }
  std::string_view String() { return Take(Uvarint()); }
  // Takes `size` bytes, and the checksum after them.
  std::string_view Checked(uint64_t size, Checksums checksums, std::string_view what) {
    const std::string_view bytes = Take(size);
    VerifyChecksum(checksums, bytes, Fixed<uint32_t>(), what);
    return bytes;
  }
  // Takes the magic number and the version that a file starts with. `kind` is such as "index".
  void ExpectHeader(uint32_t magic, uint8_t version, std::string_view kind);

 private:
  [[noreturn]] static void FailAtEnd();

  std::string_view rest_;
};

}  // namespace qe::tsdb
