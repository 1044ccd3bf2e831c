#include "engine/storage/table.h"

#include <random>

#include "gtest/gtest.h"

#include "engine/types/decimal.h"

namespace qe {
namespace {

using Rows = std::vector<std::vector<Value>>;

const TableSchema kSchema{"t", {{"n", kBigint}, {"d", DataType::Decimal(38, 0)}, {"s", kVarchar}}};

Table Filled(const Rows& rows, size_t rows_per_insert) {
  Table table(kSchema);
  for (size_t begin = 0; begin < rows.size(); begin += rows_per_insert) {
    ColumnarBatch batch = EmptyBatchFor(kSchema);
    for (size_t row = begin; row < std::min(begin + rows_per_insert, rows.size()); ++row)
      batch.PushRow(rows[row]);
    table = table.WithRows(std::move(batch));
  }
  return table;
}

Rows RowsOf(const Table& table) {
  Rows rows;
  for (const SegmentPtr& segment : table.segments()) {
    for (size_t row = 0; row < segment->rows; ++row) {
      rows.emplace_back();
      for (const StoredColumn& column : segment->columns) rows.back().push_back(column.At(row));
    }
  }
  return rows;
}

// Values that span exactly `span`, with some NULLs.
Rows Spanning(uint64_t span) {
  std::mt19937_64 random(span);
  Rows rows;
  for (uint64_t i = 0; i < 1500; ++i) {
    const uint64_t offset = i < 2 ? i * span : random() % span;
    rows.push_back({Value::Integer(Int128{INT64_MIN} + offset),
                    Value::Integer(PowerOfTen(37) + offset),
                    Value::String(std::string(offset % 20, 'x') + std::to_string(offset))});
    if (i % 7 == 6) rows.back()[i % 3] = Value();
  }
  return rows;
}

TEST(Table, EveryEncodingGivesItsValuesBack) {
  for (const uint64_t span :
       {1UL, 255UL, 256UL, 65535UL, 65536UL, (1UL << 32) - 1, 1UL << 32, UINT64_MAX}) {
    const Rows rows = Spanning(span);
    EXPECT_TRUE(RowsOf(Filled(rows, rows.size())) == rows) << span;
    EXPECT_TRUE(RowsOf(Filled(rows, 3)) == rows) << span;
  }
}

TEST(Table, StatisticsDoNotDependOnSegments) {
  const Rows rows = Spanning(300);
  const Table whole = Filled(rows, rows.size());
  const Table pieces = Filled(rows, 1);
  EXPECT_GT(pieces.segments().size(), 1U);
  EXPECT_LT(pieces.segments().size(), 12U);
  for (size_t i = 0; i < kSchema.columns.size(); ++i) {
    const ColumnStatistics& a = whole.schema()->statistics->columns[i];
    const ColumnStatistics& b = pieces.schema()->statistics->columns[i];
    EXPECT_TRUE(a.range == b.range && a.nulls == b.nulls && a.distinct == b.distinct);
    EXPECT_NEAR(a.distinct, 300, 30);
  }
}

TEST(Table, ARepeatAcrossSegmentsIsNotUnique) {
  const auto is_unique = [](std::initializer_list<int> numbers) {
    Rows rows;
    for (const int number : numbers) rows.push_back({Value::Integer(number), Value(), Value()});
    return Filled(rows, 2).schema()->statistics->columns[0].unique;
  };
  EXPECT_TRUE(is_unique({1, 2, 3}));
  EXPECT_FALSE(is_unique({1, 2, 2}));
}

}  // namespace
}  // namespace qe
