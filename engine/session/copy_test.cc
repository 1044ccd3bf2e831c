#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "gtest/gtest.h"

#include "engine/base/text.h"
#include "engine/io/csv/exact.h"
#include "engine/session/session.h"

namespace qe {
namespace {

TEST(Copy, NeedsLeaveBothToNameFilesAndToWriteThem) {
  const std::string path = testing::TempDir() + "qe_copy_" + std::to_string(getpid()) + ".csv";
  for (const bool reads : {false, true}) {
    for (const bool writes : {false, true}) {
      Session session({.reads_files = reads, .writes_files = writes});
      EXPECT_EQ(session.Execute("COPY (VALUES (1), (2)) TO '" + path + "'").ok(), reads && writes);
      EXPECT_EQ(std::filesystem::remove(path), reads && writes);
      EXPECT_EQ(session.changed_rows(), reads && writes ? 2 : 0);
    }
  }
}

// Texts that could pass for totals, remarks, comments, names, numbers or another dialect.
constexpr auto kHostileTexts = std::to_array<std::string_view>({"a",
                                                                "b",
                                                                "name",
                                                                "Amount",
                                                                "Total",
                                                                "Grand total:",
                                                                "All regions",
                                                                "Closing balance",
                                                                "East Total",
                                                                "Note: x, y",
                                                                "Source: z",
                                                                "(3 rows)",
                                                                "Printed by",
                                                                "GIFT CARD",
                                                                "not known at this time.",
                                                                "#",
                                                                "##",
                                                                "# a",
                                                                "#1",
                                                                "// a",
                                                                "% a",
                                                                "sep=;",
                                                                "---",
                                                                "a,x",
                                                                "a;x",
                                                                "a|x",
                                                                "a\tx",
                                                                "a:x",
                                                                " a",
                                                                "a ",
                                                                "\"",
                                                                "\"a\" b",
                                                                "\\",
                                                                "a\\\"",
                                                                "a\nb",
                                                                "a\r\nb",
                                                                "\n\nTotal,3\n",
                                                                "1\t2\n3\t4",
                                                                "\uFEFFa",
                                                                "'a",
                                                                "1,5",
                                                                "80,443",
                                                                "(30)",
                                                                "03/04/2025",
                                                                "007",
                                                                "2024-03-09 10:00:00.1234567891"});

class RandomTable {
 public:
  explicit RandomTable(unsigned seed) : random_(seed) {}

  size_t Below(size_t limit) { return random_() % limit; }

  std::string Query() {
    std::vector<size_t> kinds(1 + Below(3));
    std::string names;
    for (size_t i = 0; i < kinds.size(); ++i) {
      kinds[i] = Below(4);
      std::string name = Below(6) == 0 ? std::to_string(2022 + Below(3)) : Text();
      if (names.find(Quote(name, '"')) != std::string::npos) name += std::to_string(i);
      names += (i > 0 ? ", " : "") + Quote(name, '"');
    }
    std::string rows;
    const size_t count = Below(20) == 0 ? 230 : 1 + Below(5);
    for (size_t row = 0; row < count; ++row) {
      rows += row > 0 ? ", (" : "(";
      for (size_t i = 0; i < kinds.size(); ++i)
        rows += (i > 0 ? ", " : "") + Cell(kinds[i], row, count);
      rows += ')';
    }
    return "SELECT * FROM (VALUES " + rows + ") AS t(" + names + ")";
  }

 private:
  std::string Text() { return std::string(kHostileTexts[Below(kHostileTexts.size())]); }

  std::string Cell(size_t kind, size_t row, size_t count) {
    if (Below(5) == 0) return "NULL";
    // The last number is the sum of those above.
    std::string number = std::to_string(row + 1 == count ? 10 * row : 10);
    if (kind == 0) return number;
    if (kind == 1) return number + ".125";
    return Quote(kind == 2 && row + 1 < count && Below(6) > 0 ? number : Text(), '\'');
  }

  std::mt19937 random_;
};

std::vector<std::string> CellsOf(const Result& result) {
  std::vector<std::string> cells;
  for (size_t row = 0; row < result.rows(); ++row) {
    for (size_t i = 0; i < result.columns.size(); ++i) {
      const Value value = result.At(row, i);
      cells.push_back(value.is_null() ? "NULL" : FormatValue(value, result.columns[i].type));
    }
  }
  return cells;
}

bool NeedsQuotesEverywhere(const Result& result, char delimiter) {
  const auto needs = [&](const std::string& text) {
    return text == "NULL" || MayNeedQuotes(text, delimiter);
  };
  return std::ranges::all_of(result.columns, needs, &ColumnDefinition::name) &&
         std::ranges::all_of(CellsOf(result), needs);
}

TEST(Copy, CsvReadsBackWholeWithDefaultOptions) {
  const std::string path =
      testing::TempDir() + "qe_round_trip_" + std::to_string(getpid()) + ".csv";
  constexpr std::string_view kDelimiters = ",,,,;;\t\t|: #a1.-\\";
  constexpr size_t kUsualDelimiters = 9;
  Session session({.threads = 2, .writes_files = true});
  for (unsigned seed = 0; seed < 600; ++seed) {
    RandomTable table(seed);
    const std::string query = table.Query();
    const absl::StatusOr<Result> written = session.Execute(query);
    ASSERT_TRUE(written.ok()) << written.status();
    // A file of one column does not show its delimiter, so there only the usual ones are known.
    const char delimiter = kDelimiters[table.Below(
        written->columns.size() == 1 ? kUsualDelimiters : kDelimiters.size())];
    const std::string copy =
        fmt::format("COPY ({}) TO '{}' (DELIMITER '{}')", query, path, delimiter);
    SCOPED_TRACE(copy.substr(0, 400));
    ASSERT_TRUE(session.Execute(copy).ok());
    const absl::StatusOr<Result> read = session.Execute("FROM '" + path + "'");
    // If every field needs quotes, none can bear the mark, and the reader may have to ask.
    if (!read.ok() && NeedsQuotesEverywhere(*written, delimiter)) continue;
    ASSERT_TRUE(read.ok()) << read.status();
    EXPECT_EQ(read->columns.size(), written->columns.size());
    EXPECT_EQ(CellsOf(*read), CellsOf(*written));
  }
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace qe
