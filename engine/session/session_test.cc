#include "engine/session/session.h"

#include <random>

#include "fmt/core.h"
#include "gtest/gtest.h"

#include "engine/session/script.h"

namespace qe {
namespace {

std::string CsvOf(const absl::StatusOr<Result>& result) {
  if (!result.ok()) return std::string(result.status().message());
  std::string text;
  WriteResult(*result, ResultFormat::kCsv, [&](std::string_view line) { text += line; });
  return text;
}

// Enough rows for dictionaries, full SIMD lanes, hash table growth and many morsels, which the
// goldens' tables are too small for.
std::string GeneratedTables() {
  std::mt19937_64 random(5);
  std::string script;
  for (const auto& [name, rows] : {std::pair("t", 1500), std::pair("u", 120)}) {
    script += fmt::format(
        "CREATE TABLE {0} (id BIGINT, k BIGINT, w BIGINT, d DECIMAL(30,2), f DOUBLE, s VARCHAR);"
        "INSERT INTO {0} VALUES ",
        name);
    for (int id = 0; id < rows; ++id) {
      const auto cell = [&](const std::string& text) {
        return ", " + (random() % 9 == 0 ? "NULL" : text);
      };
      const auto n = static_cast<int64_t>(random() % 101) - 50;
      script += fmt::format("{}({}", id == 0 ? "" : ", ", id);
      script += cell(std::to_string(n % 7));
      script += cell(std::to_string(n * 100'000'000'000'000'003));
      script += cell(fmt::format("{}000000000000000000.25", n));
      script += cell(fmt::format("{}e{}", n, id % 40 - 20));
      script += cell(fmt::format("'{}{}'", n % 3 == 0 ? "a long shared prefix " : "", n)) + ')';
    }
    script += ';';
  }
  return script;
}

struct Case {
  const char* query;
  bool succeeds = true;
};

constexpr auto kCases = std::to_array<Case>({
    {"SELECT id, k * id + 1, d * 3, s || 'x' FROM t WHERE k > -2 AND id % 3 <> 0 AND s LIKE '%1%'"},
    {"SELECT id FROM t WHERE k IN (1, 2, 3, 5, 8, NULL) OR s NOT IN ('1', '2', '4', '5', '7') AND "
     "f < 0"},
    {"SELECT CASE WHEN k = 0 THEN NULL WHEN 6 / k > 1 THEN d ELSE 1 END, COALESCE(k, w, id) FROM "
     "t"},
    {"SELECT s, k, COUNT(*), COUNT(f), SUM(d), SUM(f), AVG(w), MIN(s), MAX(f) FROM t GROUP BY s, "
     "k"},
    {"SELECT DISTINCT d, f > 0 FROM t"},
    {"SELECT id, s FROM t ORDER BY k DESC, s NULLS FIRST"},
    {"SELECT id FROM t ORDER BY k, d DESC LIMIT 17 OFFSET 5"},
    {"SELECT t.id, u.id FROM t JOIN u ON t.s = u.s AND t.f < u.f"},
    {"SELECT t.id, u.s FROM t JOIN u ON t.id = u.id * 11"},
    {"SELECT t.id, u.s FROM t LEFT JOIN u ON t.w = u.w AND t.id < u.id * 9"},
    {"SELECT t.id, u.id FROM u RIGHT JOIN t ON t.k <> 0 AND 100 / t.k = u.id"},
    {"SELECT t.id, u.id FROM t, u WHERE t.id < u.id LIMIT 300"},
    {"SELECT 1 / (id - 900) FROM t LIMIT 900"},
    {"SELECT 1 / (id - 900) FROM t LIMIT 901", false},
    {"SELECT CAST(s AS BIGINT) FROM t WHERE id > 700", false},
    {"SELECT t.id FROM t JOIN u ON t.id = 100 / u.k", false},
    {"SELECT SUM(w) FROM t", false},
});

TEST(Session, TheEnginesAgreeAtAnySizeOfMorselAndVector) {
  Session session({.threads = 4});
  ASSERT_EQ(CsvOf(session.Execute(GeneratedTables())), "\n");
  for (const auto& [query, succeeds] : kCases) {
    const absl::StatusOr<Result> expected =
        session.Execute(query, {.engine = Engine::kInterpreted});
    ASSERT_EQ(expected.ok(), succeeds) << query << '\n' << CsvOf(expected);
    ASSERT_TRUE(!succeeds || expected->rows() > 0) << query;
    for (const VectorSettings vectors : {VectorSettings{}, {100, 37}, {7, 64}, {1, 1}}) {
      EXPECT_EQ(CsvOf(session.Execute(query, {.engine = Engine::kVectorized, .vectors = vectors})),
                CsvOf(expected))
          << query;
    }
  }
}

TEST(Session, AQueryKeepsTheRowsThatItWasPlannedOn) {
  Session session;
  ASSERT_TRUE(session.Execute("CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (1)").ok());
  const auto query = session.BindOrApply(Source("test", "SELECT a + 1 AS b FROM t"));
  ASSERT_TRUE(query.ok() && session.Execute("INSERT INTO t VALUES (9223372036854775807)").ok());
  EXPECT_EQ(CsvOf(session.Run(**query)), "b\n2\n");
  EXPECT_TRUE(absl::IsOutOfRange(session.Execute("SELECT a + 1 FROM t").status()));
}

TEST(Session, PlanTextReadsBackAtEveryStage) {
  Session session;
  ASSERT_TRUE(session.Execute(GeneratedTables()).ok());
  for (const Case& test : kCases) {
    const auto bound = session.BindOrApply(Source("test", test.query));
    ASSERT_TRUE(bound.ok());
    for (const Stage stage : {Stage::kBound, Stage::kBest}) {
      const std::string text = PrintQuery(*Optimize(**bound, {stage}));
      const absl::StatusOr<Query> read = session.ReadPlan(Source("test", text));
      ASSERT_TRUE(read.ok()) << read.status();
      EXPECT_EQ(PrintQuery(*read), text);
    }
  }
}

TEST(Session, MayBeKeptFromFiles) {
  Session session({.reads_files = false});
  for (const char* statement : {"SELECT * FROM 'sales.csv'", "FROM 'nowhere/*.csv'",
                                "FROM read_json('sales.jsonl')", "DESCRIBE 'sales.csv'"}) {
    EXPECT_NE(CsvOf(session.Execute(statement)).find("may not read"), std::string::npos)
        << statement;
  }
}

}  // namespace
}  // namespace qe
