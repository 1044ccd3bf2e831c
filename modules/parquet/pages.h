// The pages of one column chunk, through Arrow's page reader, which parses their headers, verifies
// their checksums and decompresses them, unless their codec is Snappy.
#pragma once

#include <memory>

#include "arrow/buffer_builder.h"
#include "modules/parquet/chunk_stream.h"
#include "modules/parquet/metered_pool.h"
#include "parquet/column_page.h"
#include "parquet/column_reader.h"

#include "engine/io/parquet/abi.h"

// abi.h says what the methods do.
struct QeParquetPages {
 public:
  QeParquetPages(int descriptor, const QeParquetColumn& column, const QeParquetPlace& place,
                 QeParquetMeter meter);

  QeParquetPage Read(int64_t offset, int64_t skip);
  void MakePlain(int32_t present, QeParquetPage& page);

 private:
  // Decompresses `page.values`, unless Arrow has.
  void Inflate(QeParquetPage& page);
  // These two move the levels from the front of `page.values` to `page.levels`.
  void SplitLevels(const parquet::DataPageV1& stored, QeParquetPage& page);
  static void SplitLevels(const parquet::DataPageV2& stored, QeParquetPage& page);

  qe::parquet_module::MeteredPool pool_;
  parquet::ColumnDescriptor column_;
  std::shared_ptr<qe::parquet_module::ChunkStream> stream_;
  std::unique_ptr<parquet::PageReader> reader_;
  bool is_snappy_;
  bool is_always_compressed_;
  int64_t rows_to_skip_ = 0;
  std::shared_ptr<parquet::Page> page_;
  std::unique_ptr<arrow::Buffer> inflated_;
  std::shared_ptr<arrow::Buffer> dictionary_;
  arrow::BufferBuilder levels_{&pool_};
  arrow::BufferBuilder plain_{&pool_};
};
