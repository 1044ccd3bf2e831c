#include "engine/io/tsdb/bytes.h"

#include <algorithm>

#include "isa-l/crc.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::tsdb {

void FailInFile(std::string_view path, std::string_view message) {
  Fail(ErrorCategory::kInput, std::nullopt, "cannot read '{}': {}", path, message);
}

void VerifyChecksum(Checksums checksums, std::string_view bytes, uint32_t expected,
                    std::string_view what) {
  if (checksums == Checksums::kIgnored) return;
  constexpr size_t kMostAtOnce = size_t{1} << 30;
  uint32_t crc = UINT32_MAX;
  while (!bytes.empty()) {
    const size_t size = std::min(bytes.size(), kMostAtOnce);
    // The library only reads the bytes, though it does not declare them const.
    auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    crc = crc32_iscsi(data, static_cast<int>(size), crc);
    bytes.remove_prefix(size);
  }
  if (~crc != expected) throw Damage{fmt::format("the checksum of {} is wrong", what)};
}

Label CheckedLabel(Label label) {
  if (label.name.empty()) throw Damage{"a label has no name"};
  if (FitsInLabel(label.name) && FitsInLabel(label.value)) return label;
  throw Damage{fmt::format("the label {} is not UTF-8, or holds a NUL", QuoteBriefly(label.name))};
}

Labels CheckedLabels(std::vector<Label> labels) {
  if (!std::ranges::is_sorted(labels, {}, &Label::name))
    std::ranges::sort(labels, {}, &Label::name);
  for (size_t i = 0; i < labels.size(); ++i) {
    const std::string_view name = CheckedLabel(labels[i]).name;
    if (i > 0 && name == labels[i - 1].name)
      throw Damage{fmt::format("a series has the label {} twice", QuoteBriefly(name))};
  }
  return Labels(std::move(labels));
}

int64_t CheckedTime(int64_t millis) {
  if (millis < -kMaxMillis || millis > kMaxMillis)
    throw Damage{fmt::format("the time {} is more than 10^15 milliseconds from 1970", millis)};
  return millis;
}

void ByteReader::ExpectHeader(uint32_t magic, uint8_t version, std::string_view kind) {
  if (Fixed<uint32_t>() != magic) throw Damage{fmt::format("it is no {} file", kind)};
  if (const uint8_t found = Byte(); found != version) {
    throw Damage{fmt::format("it has version {} of the {} format, and qe reads only version {}",
                             found, kind, version)};
  }
}

void ByteReader::FailAtEnd() { throw Damage{"a size or an offset leads past the end of the data"}; }

}  // namespace qe::tsdb
