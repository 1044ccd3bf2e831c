#include "engine/io/csv/reader.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/io/csv/records.h"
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
    table.ForEachRow([&](const std::vector<Value>& row) {
      for (size_t i = 0; i < row.size(); ++i) {
        read += row[i].is_null() ? "[]"
                                 : '<' + FormatValue(row[i], table.schema()->columns[i].type) + '>';
      }
      return true;
    });
    return read;
  } catch (const Error& error) {
    return error.Diagnostic().substr(0, error.Diagnostic().find('\n'));
  }
}

Table Load(std::unique_ptr<TextFile> file, const FileOptions& options, ThreadPool& pool) {
  std::vector<std::unique_ptr<TextFile>> files;
  files.push_back(std::move(file));
  return OpenTextTable(std::move(files), {"t"}, {"t", options}, /*can_be_read_again=*/false)
      ->Settle(std::nullopt, pool)
      .table;
}

void ExpectAtEveryChunkSize(std::string_view text, std::string_view expected,
                            const FileOptions& options = {}) {
  ThreadPool pool(3);
  const TemporaryFile copy(text);
  for (size_t bytes = 1; bytes <= text.size(); ++bytes) {
    const auto describe = [&](FileText file) {
      return Describe([&] {
        return Load(options.format == FileFormat::kJson
                        ? OpenJson(std::move(file), options, pool, bytes)
                        : OpenCsv(std::move(file), options, bytes),
                    options, pool);
      });
    };
    ASSERT_EQ(describe(FileText("t.csv", text)), expected) << bytes;
    std::string read = describe(FileText::Open(copy.path, std::nullopt));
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

TEST(CsvReader, AQuoteIsFollowedPastItsChunk) {
  ExpectAtEveryChunkSize("a,b\n1,\"x\n2,y\n3,z\n4,w\n",
                         "t.csv:2:3: input error: this quote is never closed");
  ExpectAtEveryChunkSize("a,b\n1,\"x\n2,y\n3,z\n4,\"w\"\n",
                         "t.csv:5:4: input error: text follows a closing quote");
  ExpectAtEveryChunkSize("a,b\n\"1\n\n\"\"\n\" ,\"\n\n\nx\"\n2,y\n",
                         "VARCHAR VARCHAR <1\n\n\"\n><\n\n\nx><2><y>");
  ExpectAtEveryChunkSize("a,b\n0,v\n1,\"x\n2,y\n3,\"z\"\n4,\"w\n5,u\n",
                         "BIGINT VARCHAR <0><v><2><y><3><z><5><u>", {.skip_malformed = true});
}

TEST(JsonReader, KeysAndTypesComeFromEveryChunk) {
  const FileOptions json{.format = FileFormat::kJson};
  for (const char* text : {R"({"a": 1} {"b": "}"} {"c": [{}], "a": 2.5})",
                           "{\"a\": 1}\n\n  {\"b\": \"}\"}\r\n{\"c\": [{}], \"a\": 2.5}\n",
                           "[\n{\"a\":\n1},\n{\"b\": \"}\"},\n{\"c\": [{}], \"a\": 2.5}\n]\n"}) {
    ExpectAtEveryChunkSize(text, "DECIMAL(18,1) VARCHAR VARCHAR[] <1.0>[][][]<}>[]<2.5>[]<['{}']>",
                           json);
  }
  ExpectAtEveryChunkSize("{\"a\": [\n{\"b\": 1},\n{\"c\": 2}\n]}\n{\"a\": \"x\\ty\"}",
                         "VARCHAR <[\n{\"b\": 1},\n{\"c\": 2}\n]><x\ty>", json);
}

TEST(JsonReader, FaultsHaveOnePlaceInAnyChunk) {
  FileOptions json{.format = FileFormat::kJson};
  constexpr std::string_view kUnclosed = "{\"a\": 1}\n{\"a\": 2\n{\"a\": 3}\n";
  ExpectAtEveryChunkSize(kUnclosed, "t.csv:2:1: input error: this object is never closed", json);
  ExpectAtEveryChunkSize("[{\"a\": 1},\n{\"a\": 2}\n{\"a\": 3}]",
                         "t.csv:3:1: input error: expected a JSON object for the next row", json);
  ExpectAtEveryChunkSize("[{\"a\": 1},\n{\"a\": 2}",
                         "t.csv:2:9: input error: the file ends before its array does", json);
  json.skip_malformed = true;
  ExpectAtEveryChunkSize(kUnclosed, "BIGINT <1><3>", json);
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

TEST(CsvReader, AFileMayGrowButNotShrink) {
  const TemporaryFile copy("a\n1\n2\n");
  const FileText text = FileText::Open(copy.path, std::nullopt);
  Buffer scratch;
  std::ofstream(copy.path, std::ios::app) << "3\n";
  EXPECT_EQ(text.Read(2, text.size(), scratch), "1\n2\n");
  std::filesystem::resize_file(copy.path, 3);
  EXPECT_THROW(text.Read(0, 2, scratch), Error);
}

TEST(CsvReader, AFaultHasItsPlaceInALongLine) {
  std::string text = "a,b\n1,2\n";
  for (int i = 0; i < 200'000; ++i) text += "é";
  text += ",x,y\n";
  const size_t at = text.size() - 2;
  const Error expected(ErrorCategory::kInput, "m", Locate("t.csv", text, at, at + 1));
  try {
    FileText("t.csv", text).Fail({at, at + 1, "m"});
  } catch (const Error& error) {
    EXPECT_EQ(error.Diagnostic(), expected.Diagnostic());
  }
}

}  // namespace
}  // namespace qe
