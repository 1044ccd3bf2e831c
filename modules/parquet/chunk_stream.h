// The bytes of one column chunk, for Arrow's page reader. Arrow's own streams either hold the whole
// chunk, or read the pages that they skip.
#pragma once

#include <memory>

#include "arrow/buffer.h"
#include "arrow/io/interfaces.h"

#include "engine/io/parquet/abi.h"

namespace qe::parquet_module {

// It holds one window of the file, about as large as a page. What Peek and Read return points into
// that window, and lasts until the next call.
class ChunkStream final : public arrow::io::InputStream {
 public:
  ChunkStream(int descriptor, const QeParquetPlace& place, arrow::MemoryPool* pool);

  int64_t position() const { return position_; }
  // Where the last Peek was. The page reader peeks only at headers.
  int64_t header_position() const { return header_position_; }
  void Seek(int64_t position) { position_ = position; }
  // The page reader skips a page by reading it and dropping the result. This makes that read free.
  void SkipNextRead() { skips_ = true; }

  arrow::Result<std::string_view> Peek(int64_t size) override;
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t size) override;
  arrow::Result<int64_t> Read(int64_t size, void* out) override;
  arrow::Result<int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  // The next `size` bytes, or fewer if the chunk or the file ends first.
  std::string_view Ahead(int64_t size);

  int descriptor_;
  int64_t position_;
  int64_t end_;
  int64_t header_position_ = 0;
  bool skips_ = false;
  arrow::MemoryPool* pool_;
  std::unique_ptr<arrow::Buffer> window_;
  int64_t window_begin_ = 0;
  int64_t window_end_ = 0;
};

}  // namespace qe::parquet_module
