#include "engine/io/text/text_table.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/csv/reader.h"
#include "engine/io/text/partitioned_text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

struct Readings {
  int passes = 0;
  int chunks_again = 0;
};

class CountedFile final : public TextFile {
 public:
  CountedFile(std::unique_ptr<TextFile> file, Readings& readings)
      : file_(std::move(file)), readings_(readings) {}

  const Layout& layout() const override { return file_->layout(); }
  void Scan(ThreadPool& pool, ReadChunk read) override {
    ++readings_.passes;
    file_->Scan(pool, read);
  }
  void ReadAgain(size_t chunk, ReadChunk read) const override {
    ++readings_.chunks_again;
    file_->ReadAgain(chunk, read);
  }
  void Sample(VisitTextRow visit) const override { file_->Sample(visit); }
  void FailAtName(size_t index, std::string message, std::string hint) override {
    file_->FailAtName(index, std::move(message), std::move(hint));
  }
  void Fail(const TextFault& fault) override { file_->Fail(fault); }
  Note NoteAt(size_t offset, std::string message) const override {
    return file_->NoteAt(offset, std::move(message));
  }
  std::vector<Note> Notes() const override { return file_->Notes(); }

 private:
  std::unique_ptr<TextFile> file_;
  Readings& readings_;
};

class TextTableTest : public testing::Test {
 protected:
  static constexpr size_t kRows = 6000;  // More than the sample has.

  // A file whose rows are `row` with their number for {0}, and then `last`.
  static std::string Rows(std::string_view header, std::string_view row, std::string_view last) {
    std::string text = fmt::format("{}\n", header);
    for (size_t i = 1; i < kRows; ++i) text += fmt::format(fmt::runtime(row), i) + '\n';
    return fmt::format("{}{}\n", text, last);
  }

  void Open(FileText text, TableSchema schema = {"t"}, const FileOptions& options = {}) {
    std::vector<std::unique_ptr<TextFile>> files;
    files.push_back(
        std::make_unique<CountedFile>(OpenCsv(std::move(text), options, 20'000), readings = {}));
    file_table = OpenTextTable(std::move(files), std::move(schema), {"t.csv", options}, true);
  }

  Table Settle(const WantedColumns& wanted) { return file_table->Settle(wanted, pool).table; }

  // Types, statistics, splits, bounds and rows.
  static std::string All(const Table& table) {
    std::string all;
    const TableSchema& schema = *table.schema();
    const TableSource& source = *table.source();
    for (size_t i = 0; i < schema.columns.size(); ++i) {
      const ColumnStatistics& of = schema.statistics->columns[i];
      all += fmt::format("{} {} {} {} {} {}:", NameOf(schema.columns[i].type), of.nulls,
                         of.range.min, of.range.max, of.unique, of.distinct);
      for (size_t split = 0; split < source.splits(); ++split) {
        const Value min = source.BoundsOf(split, i).min;
        all += fmt::format(" {} {}", source.RowsIn(split), min.is_null() ? 0 : min.integer());
      }
    }
    table.ForEachRow([&](const std::vector<Value>& row) {
      for (size_t i = 0; i < row.size(); ++i)
        all += (row[i].is_null() ? "NULL" : FormatValue(row[i], schema.columns[i].type)) + ' ';
      return true;
    });
    return all;
  }

  static std::string Types(const Table& table) {
    return Joined(table.schema()->columns, " ",
                  [](const ColumnDefinition& column) { return NameOf(column.type); });
  }

  void EvictAll() const { const Charge all(*budget.memory / 20 * 17); }

  Budget budget{.memory = size_t{64} << 20};
  std::shared_ptr<Accountant> accountant = std::make_shared<Accountant>(budget);
  std::atomic<bool> cancelled = false;
  WatchedWork work{budget, cancelled, accountant.get()};
  ThreadPool pool{3, ThreadPool::Dealing::kSimulated};
  Readings readings;
  std::unique_ptr<FileTable> file_table;
};

TEST_F(TextTableTest, ARightGuessTakesOnePassForEachSetOfNewColumns) {
  Open({"t.csv", Rows("id,price,day", "{0},{0}.25,2025-01-02", "0,1,2025-01-03")});
  EXPECT_EQ(file_table->Guess(pool).value()[1].type, DataType::Decimal(18, 2));
  EXPECT_EQ(Types(Settle(std::set<size_t>{1})), "VARCHAR DECIMAL(18,2) VARCHAR");
  EXPECT_EQ(Settle(std::set<size_t>()).rows(), kRows);
  EXPECT_EQ(readings.passes, 1);
  All(Settle(std::nullopt));
  Settle(std::set<size_t>{0, 2});
  EXPECT_EQ(readings.passes, 2);
  EXPECT_EQ(readings.chunks_again, 0);
}

TEST_F(TextTableTest, AWrongGuessLeavesNoTrace) {
  for (const auto& [last, type] : {std::pair{"0.125", DataType::Decimal(18, 3)},
                                   {"1e3", kDouble},
                                   {"007", kVarchar},
                                   {"\"1,234.5\"", DataType::Decimal(18, 1)}}) {
    const std::string text = Rows("n,pad", "{0}.5,padding", fmt::format("{},x", last));
    Open({"t.csv", text});
    const std::string guessed = All(Settle(std::nullopt));
    Open({"t.csv", text}, {"t", {{"n", type}, {"pad", kVarchar}}});
    EXPECT_EQ(guessed, All(Settle(std::nullopt))) << last;
  }
}

TEST_F(TextTableTest, EarlierQueriesAndEvictionChangeNothing) {
  const std::string text =
      Rows("id;n;m;day;note", "{0};1.234;{0};01/02/2025;\"a\n{0}\"", "0;5;2,5;03/04/2025;b");
  const std::vector<std::set<size_t>> queries = {{0}, {1}, {}, {2, 4}, {0, 1, 2}};
  std::vector<std::string> alone;
  for (const std::set<size_t>& wanted : queries) {
    Open({"t.csv", text});
    alone.push_back(All(Settle(wanted)));
  }
  Open({"t.csv", text});
  EXPECT_THROW(Settle(std::set<size_t>{3}), Error);
  for (size_t i = queries.size(); i-- > 0;) {
    const Table table = Settle(queries[i]);
    EXPECT_EQ(All(table), alone[i]);
    const Readings before = readings;
    EvictAll();
    EXPECT_EQ(All(Settle(queries[i])), alone[i]);
    EXPECT_EQ(All(table), alone[i]);
    EXPECT_EQ(readings.passes, before.passes);
    EXPECT_EQ(readings.chunks_again - before.chunks_again, table.source()->splits());
  }
}

TEST_F(TextTableTest, OtherColumnsAreLookedAtOnlyIfTheyMatter) {
  const std::string text = Rows("n,sure,m", "1.234,0.125,{0}", "5,1.234,\"1.000,5\"");
  Open({"t.csv", text});
  EXPECT_EQ(Types(Settle(std::set<size_t>{1})), "VARCHAR DECIMAL(18,3) VARCHAR");
  EXPECT_EQ(readings.passes, 1);
  // One column has decimal points and another commas, so 1.234 could be either.
  EXPECT_THROW(Settle(std::set<size_t>{0}), Error);
  EXPECT_EQ(file_table->ClearColumns(pool), (std::set<size_t>{1, 2}));

  Open({"t.csv", Rows("n,id,m", "1.234,{0},{0}", "5,0,\"1.000,5\"")});
  EXPECT_EQ(Types(Settle(std::set<size_t>{0})), "BIGINT VARCHAR DECIMAL(18,1)");
}

TEST_F(TextTableTest, RowsThatAreSetAsideStaySoAfterEviction) {
  Open({"t.csv", Rows("id,n", "{0},{0}", "0,x")}, {"t"},
       {.skip_malformed = true, .types = {{"n", kBigint}}});
  const Table table = Settle(std::set<size_t>{0});
  EXPECT_EQ(table.rows(), kRows - 1);
  const std::string cached = All(table);
  EvictAll();
  EXPECT_EQ(All(table), cached);
}

TEST_F(TextTableTest, AFolderBoundsItsSplits) {
  const std::vector<PartitionColumn> partitions = {{"city", kVarchar, {"Bern", "Oslo"}}};
  std::vector<std::unique_ptr<TextFile>> files;
  for (const size_t i : {0, 1})
    files.push_back(WithPartitionFields(OpenCsv({"t.csv", "n\n1\n"}, {}), i, partitions, {}));
  file_table = OpenTextTable(std::move(files), {"t"}, {"t"}, /*can_be_read_again=*/true);
  const ColumnBounds bounds = Settle(std::set<size_t>{1}).source()->BoundsOf(1, 1);
  EXPECT_TRUE(bounds.min == Value::String("Oslo") && bounds.max == bounds.min);
}

TEST_F(TextTableTest, AFileThatWasWrittenAnewIsNotTrusted) {
  const std::string path = testing::TempDir() + "text_table_test." + std::to_string(getpid());
  std::ofstream(path) << "n\n1\n2\n";
  Open(FileText::Open(path, std::nullopt));
  const Table table = Settle(std::nullopt);
  EvictAll();
  std::ofstream(path) << "n\n7\n8\n9\n";
  EXPECT_THROW(All(table), Error);
  std::filesystem::remove(path);
}

TEST_F(TextTableTest, AnAllocationThatFailsSpoilsNothing) {
  const std::string text = "id;n;day\n1;1.234;01/02/2025\n2;2,5;13/02/2025\n# c\n3;\"4\";\n";
  Open({"t.csv", text});
  const std::string expected = All(Settle(std::nullopt));
  for (int granted = 0;; ++granted) {
    Open({"t.csv", text});
    int left = granted;
    const Budget stingy{.grants = [&](Resource) { return left-- != 0; }};
    const auto accountant = std::make_shared<Accountant>(stingy);
    try {
      Watch watch(stingy, cancelled, accountant.get());
      const Watch::Scope scope(&watch);
      Settle(std::nullopt);
      break;
    } catch (const std::bad_alloc&) {
      ASSERT_EQ(All(Settle(std::nullopt)), expected) << granted;
    }
    file_table.reset();
    ASSERT_EQ(accountant->held(), 0) << granted;
  }
}

}  // namespace
}  // namespace qe
