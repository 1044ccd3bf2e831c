#include "parquet/arrow/writer.h"

#include "arrow/c/bridge.h"
#include "arrow/io/interfaces.h"
#include "arrow/record_batch.h"
#include "arrow/util/compression.h"
#include "modules/parquet/module.h"

struct QeParquetWriter {
  std::unique_ptr<parquet::arrow::FileWriter> file;
};

namespace qe::parquet_module {
namespace {

class Sink final : public arrow::io::OutputStream {
 public:
  explicit Sink(const QeParquetOutput& output) : output_(output) {}

  using OutputStream::Write;
  arrow::Status Write(const void* bytes, int64_t size) override {
    position_ += size;
    return output_.write(output_.context, static_cast<const char*>(bytes), size)
               ? arrow::Status::OK()
               : arrow::Status::IOError("the output failed");
  }
  arrow::Result<int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  const QeParquetOutput& output_;
  int64_t position_ = 0;
};

}  // namespace

QeParquetWriter* StartWriting(ArrowArrayStream* rows, const QeParquetOutput& output) {
  RequireHeadroom();
  const std::shared_ptr<arrow::RecordBatchReader> batches =
      Require(arrow::ImportRecordBatchReader(rows));
  arrow::MemoryPool* pool = arrow::system_memory_pool();
  parquet::WriterProperties::Builder pages;
  pages.memory_pool(pool)
      ->compression(Require(arrow::util::Codec::GetCompressionType(output.codec)))
      ->max_row_group_length(output.row_group_rows)
      ->enable_store_decimal_as_integer()
      ->enable_page_checksum();
  // Only Arrow's schema tells a duration from an integer.
  return new QeParquetWriter{Require(parquet::arrow::FileWriter::Open(
      *batches->schema(), pool, std::make_shared<Sink>(output), pages.build(),
      parquet::ArrowWriterProperties::Builder().store_schema()->build()))};
}

void Write(QeParquetWriter& writer, ArrowArrayStream* rows) {
  RequireHeadroom();
  const std::shared_ptr<arrow::RecordBatchReader> batches =
      Require(arrow::ImportRecordBatchReader(rows));
  while (const std::shared_ptr<arrow::RecordBatch> batch = Require(batches->Next()))
    Require(writer.file->WriteRecordBatch(*batch));
}

void EndRowGroup(QeParquetWriter& writer) { Require(writer.file->NewBufferedRowGroup()); }

void FinishWriting(QeParquetWriter& writer) { Require(writer.file->Close()); }

void DropWriter(QeParquetWriter* writer) { delete writer; }

}  // namespace qe::parquet_module
