#include "engine/io/tsdb/log_segment.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "snappy.h"
#include "zstd.h"

#include "engine/base/buffer.h"
#include "engine/base/watch.h"
#include "engine/io/files/file.h"

namespace qe::tsdb {
namespace {

constexpr size_t kLogPageBytes = size_t{32} << 10;
constexpr size_t kFragmentHeaderBytes = 7;

enum Fragment : uint8_t { kPadding = 0, kWhole = 1, kFirst = 2, kMiddle = 3, kLast = 4 };
constexpr uint8_t kFragmentMask = 7;
constexpr uint8_t kSnappyFlag = 8;
constexpr uint8_t kZstdFlag = 16;

class RecordDecompressor {
 public:
  // The result is valid until the next call.
  std::string_view Undo(uint8_t flags, std::string_view stored) {
    if (flags == 0 || stored.empty()) return stored;
    if (flags == kSnappyFlag) return UndoSnappy(stored);
    if (flags == kZstdFlag) return UndoZstd(stored);
    throw Damage{fmt::format("a record has the unknown compression {}", flags)};
  }

 private:
  std::string_view UndoSnappy(std::string_view stored) {
    // At best, three bytes stand for 64.
    constexpr size_t kBestRatio = 22;
    size_t size = 0;
    if (snappy::GetUncompressedLength(stored.data(), stored.size(), &size) &&
        size <= stored.size() * kBestRatio) {
      plain_.resize(std::max(plain_.size(), size + 1));
      if (snappy::RawUncompress(stored.data(), stored.size(), plain_.data()))
        return {plain_.data(), size};
    }
    throw Damage{"a record is not valid snappy"};
  }

  // The buffer grows with what really comes out, whatever size the frame claims.
  std::string_view UndoZstd(std::string_view stored) {
    constexpr size_t kMostBytes = size_t{256} << 20;
    if (zstd_ == nullptr) zstd_.reset(ZSTD_createDCtx());
    if (zstd_ == nullptr) throw std::bad_alloc();
    ZSTD_inBuffer in{stored.data(), stored.size(), 0};
    for (size_t size = 0;;) {
      if (size >= kMostBytes) throw Damage{"a record expands to more than 256 MB"};
      if (size == plain_.size()) plain_.resize(std::min(2 * size + kLogPageBytes, kMostBytes));
      ZSTD_outBuffer out{plain_.data(), plain_.size(), size};
      const size_t status = ZSTD_decompressStream(zstd_.get(), &out, &in);
      size = out.pos;
      if (status == 0 && in.pos == in.size) return {plain_.data(), size};
      if (ZSTD_isError(status) != 0 || (in.pos == in.size && size < out.size))
        throw Damage{"a record is not valid zstd"};
    }
  }

  CountedVector<char> plain_;
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> zstd_{nullptr, ZSTD_freeDCtx};
};

}  // namespace

SegmentEnd ReadSegment(const NumberedFile& segment, size_t offset, Checksums checksums,
                       absl::FunctionRef<void(std::string_view)> visit) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(segment.path, unknown))
    throw Damage{"it is no plain file"};
  // It is read and not mapped, since Prometheus shortens a log when it repairs it.
  const InputFile file(segment.path);
  const auto size = static_cast<size_t>(segment.version.size);
  std::vector<char> page(kLogPageBytes);
  RecordDecompressor decompressor;
  CountedVector<char> record;
  bool is_in_record = false;
  size_t done = offset;
  while (offset < size) {
    Checkpoint();
    const size_t page_end = (offset / kLogPageBytes + 1) * kLogPageBytes;
    const size_t wanted = std::min(page_end, size) - offset;
    if (file.ReadAt(offset, std::span(page).first(wanted)) < wanted)
      throw Damage{"it has become shorter"};
    ByteReader reader(std::string_view(page.data(), wanted));
    const auto position = [&] { return offset + wanted - reader.rest().size(); };
    while (!reader.at_end()) {
      if (reader.rest()[0] == kPadding) {
        if (reader.rest().find_first_not_of('\0') != std::string_view::npos)
          throw Damage{"the empty end of a page is not empty"};
        break;
      }
      if (position() + kFragmentHeaderBytes > page_end)
        throw Damage{"a record crosses the end of a page"};
      if (reader.rest().size() < kFragmentHeaderBytes) return {done, true};
      const uint8_t kind = reader.Byte();
      const size_t length = reader.Fixed<uint16_t>();
      const auto checksum = reader.Fixed<uint32_t>();
      if (position() + length > page_end) throw Damage{"a record crosses the end of a page"};
      if (length > reader.rest().size()) return {done, true};
      const std::string_view bytes = reader.Take(length);
      VerifyChecksum(checksums, bytes, checksum, "a record");

      const uint8_t fragment = kind & kFragmentMask;
      if (fragment < kWhole || fragment > kLast ||
          is_in_record != (fragment == kMiddle || fragment == kLast)) {
        throw Damage{"the fragments of a record are out of order"};
      }
      record.insert(record.end(), bytes.begin(), bytes.end());
      is_in_record = fragment == kFirst || fragment == kMiddle;
      if (is_in_record) continue;
      visit(decompressor.Undo(kind - fragment, {record.data(), record.size()}));
      record.clear();
      done = position();
    }
    offset = page_end;
  }
  return {done, is_in_record};
}

}  // namespace qe::tsdb
