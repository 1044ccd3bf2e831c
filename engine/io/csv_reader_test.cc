#include "engine/io/csv_reader.h"

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// The column types and every cell, or else the diagnostic's first line.
std::string Read(std::string_view text, size_t chunk_bytes) {
  ThreadPool pool(3);
  try {
    const Table table = ReadCsv("t.csv", text, {"t"}, pool, {chunk_bytes});
    std::string read;
    for (const ColumnDefinition& column : table.schema()->columns)
      read += NameOf(column.type) + ' ';
    for (const SegmentPtr& segment : table.segments()) {
      for (size_t row = 0; row < segment->rows; ++row) {
        for (size_t i = 0; i < segment->columns.size(); ++i) {
          const Value value = segment->columns[i].At(row);
          read += value.is_null() ? "[]"
                                  : '<' + FormatValue(value, table.schema()->columns[i].type) + '>';
        }
      }
    }
    return read;
  } catch (const Error& error) {
    return error.Diagnostic().substr(0, error.Diagnostic().find('\n'));
  }
}

void ExpectAtEveryChunkSize(std::string_view text, std::string_view expected) {
  for (size_t bytes = 1; bytes <= text.size(); ++bytes)
    ASSERT_EQ(Read(text, bytes), expected) << bytes;
}

TEST(CsvReader, LinesInsideQuotesAreNoRows) {
  ExpectAtEveryChunkSize("a,b\n1,\"x\n2,y\n\"\"z\"\",oops,3\n\"\r\n4,5\" disk\r\n,\"\"",
                         "BIGINT VARCHAR <1><x\n2,y\n\"z\",oops,3\n><4><5\" disk>[]<>");
}

TEST(CsvReader, TheLastRowCountsTowardsTheType) {
  ExpectAtEveryChunkSize("a,b\n1,1\n2,2\n2.5,007\n",
                         "DECIMAL(18,1) VARCHAR <1.0><1><2.0><2><2.5><007>");
}

TEST(CsvReader, TheHeaderShowsSpacedAndTrailingDelimiters) {
  ExpectAtEveryChunkSize("a, b\nx,  y\n", "VARCHAR VARCHAR <x>< y>");
  ExpectAtEveryChunkSize("a,b\nx, y\n", "VARCHAR VARCHAR <x>< y>");
  ExpectAtEveryChunkSize("a;b;\n1;;\n2;3\n", "BIGINT BIGINT <1>[]<2><3>");
  ExpectAtEveryChunkSize("a,b,\n1,2,3\n",
                         "t.csv:2:5: input error: this row has 3 fields, but the header has 2");
}

TEST(CsvReader, ATitleIsNotTakenForTheHeader) {
  ExpectAtEveryChunkSize("Sales,,\na,b,c\n",
                         "t.csv:1:1: input error: most of the header's names are empty");
}

TEST(CsvReader, TheFirstFaultIsReported) {
  ExpectAtEveryChunkSize("a,b\n1,\"x\ny\"\n2,3,4\n5\n6,\"",
                         "t.csv:4:5: input error: this row has 3 fields, but the header has 2");
}

}  // namespace
}  // namespace qe
