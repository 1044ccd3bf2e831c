#include "engine/io/csv/reader.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/io/csv/records.h"
#include "engine/io/csv/text.h"
#include "engine/io/json/reader.h"
#include "engine/io/text/text_table.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

struct TemporaryFile {
  explicit TemporaryFile(std::string_view text) { std::ofstream(path) << text; }
  ~TemporaryFile() { std::filesystem::remove(path); }

  std::string path = testing::TempDir() + "csv_reader_test." + std::to_string(getpid());
};

// The column types and every cell, or else the diagnostic's first line.
std::string Describe(absl::FunctionRef<Table()> load) {
  try {
    const Table table = load();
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

Table Load(std::unique_ptr<TextFile> file, ThreadPool& pool) {
  std::vector<std::unique_ptr<TextFile>> files;
  files.push_back(std::move(file));
  FileOptions options;
  std::vector<Note> notes;
  return ReadTextTable(std::move(files), {"t"}, options, pool, notes);
}

void ExpectAtEveryChunkSize(std::string_view text, std::string_view expected) {
  ThreadPool pool(3);
  const TemporaryFile copy(text);
  for (size_t bytes = 1; bytes <= text.size(); ++bytes) {
    ASSERT_EQ(Describe([&] { return Load(OpenCsv(FileText("t.csv", text), {}, bytes), pool); }),
              expected)
        << bytes;
    std::string read =
        Describe([&] { return Load(OpenCsv(InputFile(copy.path), {}, bytes), pool); });
    if (read.starts_with(copy.path)) read.replace(0, copy.path.size(), "t.csv");
    ASSERT_EQ(read, expected) << bytes;
  }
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
  ExpectAtEveryChunkSize("a, b\nx,  y\n", "VARCHAR VARCHAR <x><y>");
  ExpectAtEveryChunkSize("a,b\nx, y\n\" x\",z", "VARCHAR VARCHAR <x><y>< x><z>");
  ExpectAtEveryChunkSize("a;b;\n1;;\n2;3\n", "BIGINT BIGINT <1>[]<2><3>");
  ExpectAtEveryChunkSize("a,b,\n1,2,3\n", "BIGINT BIGINT BIGINT <1><2><3>");
  ExpectAtEveryChunkSize("a,b,\n1,2,,4\n",
                         "t.csv:2:5: input error: this row has 4 fields, but the header has 2");
}

TEST(CsvReader, ATitleIsNotTakenForTheHeader) {
  ExpectAtEveryChunkSize("Sales,,\na,b,c\n",
                         "t.csv:1:1: input error: most of the header's names are empty");
}

TEST(CsvReader, TheLastRowCanSettleASpelling) {
  ExpectAtEveryChunkSize("n;d\n1.234;1/2/2024\nNA;\n2,5;13/2/2024\n",
                         "DECIMAL(18,1) DATE <1234.0><2024-02-01>[][]<2.5><2024-02-13>");
  ExpectAtEveryChunkSize(
      "n\n1/1/2024\n1/2/2024\n1/3/2024\n",
      "t.csv:3:1: input error: '1/2/2024' in column 'n' could be 2024-02-01 or 2024-01-02");
}

TEST(CsvReader, CommentsAndFootersAreFoundInAnyChunk) {
  ExpectAtEveryChunkSize("# top\nk,n\na,1\n# x, \"y\nb,2\nTotal,3\n\nThat is all, folks, bye.\n",
                         "VARCHAR BIGINT <a><1><b><2>");
}

TEST(CsvReader, LinesInsideQuotesAreNoFooter) {
  ExpectAtEveryChunkSize("n,s\n1,a\n2,\"b\n\nTotal,3\n# c\nSource: d\"\n",
                         "BIGINT VARCHAR <1><a><2><b\n\nTotal,3\n# c\nSource: d>");
}

TEST(CsvReader, TheLastRowCanSettleTheQuoting) {
  ExpectAtEveryChunkSize("n,s\n1,\"a\\\\b\"\n2,\"c\\\"d\"\n", "BIGINT VARCHAR <1><a\\b><2><c\"d>");
  ExpectAtEveryChunkSize("n\ts\n1\t\"a\"\n2\t\"b\" c\n", "BIGINT VARCHAR <1><\"a\"><2><\"b\" c>");
}

TEST(JsonReader, KeysAndTypesComeFromEveryChunk) {
  constexpr std::string_view kText = R"({"a": 1} {"b": "}"} {"c": [{}], "a": 2.5})";
  ThreadPool pool(3);
  for (size_t bytes = 1; bytes <= kText.size(); ++bytes) {
    ASSERT_EQ(
        Describe([&] { return Load(OpenJson(FileText("t.json", kText), {}, pool, bytes), pool); }),
        "DECIMAL(18,1) VARCHAR VARCHAR <1.0>[][][]<}>[]<2.5>[]<[{}]>")
        << bytes;
  }
}

TEST(CsvReader, TheFirstFaultIsReported) {
  ExpectAtEveryChunkSize("a,b\n1,\"x\ny\"\n2,3,4\n5\n6,\"",
                         "t.csv:4:5: input error: this row has 3 fields, but the header has 2");
}

TEST(CsvReader, BadUtf8ComesBeforeOtherFaults) {
  ExpectAtEveryChunkSize("a,b\n1\n2,é\n3,\xff\n",
                         "t.csv:4:3: input error: the file is not UTF-8 text");
  ExpectAtEveryChunkSize("a,\xff\n1,2\n", "t.csv:1:3: input error: the file is not UTF-8 text");
}

TEST(CsvReader, AByteOrderMarkIsNoText) {
  ExpectAtEveryChunkSize("\xEF\xBB\xBF\"a,b\"\r1\r2", "BIGINT <1><2>");
}

TEST(CsvReader, AQuoteBeyondTheTextEscapesNothing) {
  std::string_view text = "a\n\"x\"\"";
  text.remove_suffix(1);
  ExpectAtEveryChunkSize(text, "VARCHAR <x>");
}

TEST(CsvReader, AFileThatShrinksIsAFault) {
  const TemporaryFile copy("a\n1\n2\n");
  const InputFile file(copy.path);
  const CsvText text(file, *file.PlainSize());
  std::filesystem::resize_file(copy.path, 3);
  CsvText::Scratch scratch;
  EXPECT_THROW(text.Read(2, text.size(), scratch), TextFault);
}

}  // namespace
}  // namespace qe
