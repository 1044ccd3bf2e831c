// One leaf of a nested column in one row group, through Arrow's column reader.
#pragma once

#include <memory>

#include "arrow/buffer_builder.h"
#include "modules/parquet/metered_pool.h"
#include "parquet/column_reader.h"

#include "engine/io/parquet/abi.h"

// abi.h says what the methods do.
struct QeParquetLeaf {
 public:
  QeParquetLeaf(int descriptor, const QeParquetColumn& column, const QeParquetPlace& place,
                QeParquetMeter meter);

  QeParquetBlock Read();

 private:
  template <typename Type>
  QeParquetBlock ReadAs(Type type);

  qe::parquet_module::MeteredPool pool_;
  parquet::ColumnDescriptor column_;
  std::shared_ptr<parquet::ColumnReader> reader_;
  arrow::TypedBufferBuilder<int16_t> levels_{&pool_};
  arrow::BufferBuilder decoded_{&pool_};
  arrow::BufferBuilder values_{&pool_};
};
