#include "modules/parquet/chunk_stream.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "modules/parquet/module.h"
#include "parquet/column_reader.h"

namespace qe::parquet_module {
namespace {

// Nearly every page header is shorter. Each read takes this much more, and so has the next header.
constexpr int64_t kUsualHeaderBytes = 2048;

}  // namespace

ChunkStream::ChunkStream(int descriptor, const QeParquetPlace& place, arrow::MemoryPool* pool)
    : descriptor_(descriptor),
      position_(place.begin),
      end_(place.begin + place.size),
      pool_(pool) {}

std::string_view ChunkStream::Ahead(int64_t size) {
  size = std::min(size, end_ - position_);
  if (size <= 0) return {};
  if (position_ < window_begin_ || position_ + size > window_end_) {
    const int64_t wanted = std::min(size + kUsualHeaderBytes, end_ - position_);
    window_begin_ = window_end_ = position_;
    if (window_ == nullptr || window_->size() < wanted) {
      window_.reset();
      window_ = Require(arrow::AllocateBuffer(wanted + wanted / 8, pool_));
    }
    for (int64_t done = 0; done < wanted; window_end_ = position_ + done) {
      const ssize_t read =
          pread(descriptor_, window_->mutable_data() + done, wanted - done, position_ + done);
      if (read == 0) break;
      if (read < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
      done += std::max<ssize_t>(read, 0);
    }
  }
  return {window_->data_as<char>() + (position_ - window_begin_),
          static_cast<size_t>(std::min(size, window_end_ - position_))};
}

arrow::Result<std::string_view> ChunkStream::Peek(int64_t size) {
  header_position_ = position_;
  // If the header turns out to be longer, the page reader asks again for more.
  return Ahead(size <= parquet::kDefaultPageHeaderSize ? std::min(size, kUsualHeaderBytes) : size);
}

arrow::Result<std::shared_ptr<arrow::Buffer>> ChunkStream::Read(int64_t size) {
  if (std::exchange(skips_, false)) {
    position_ += size;
    return std::make_shared<arrow::Buffer>(std::string_view());
  }
  const std::string_view bytes = Ahead(size);
  position_ += std::ssize(bytes);
  return std::make_shared<arrow::Buffer>(bytes);
}

arrow::Result<int64_t> ChunkStream::Read(int64_t size, void* out) {
  const std::shared_ptr<arrow::Buffer> bytes = Require(Read(size));
  std::copy_n(bytes->data(), bytes->size(), static_cast<uint8_t*>(out));
  return bytes->size();
}

}  // namespace qe::parquet_module
