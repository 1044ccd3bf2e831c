// Replays the checked-in inputs, in a build that needs no libFuzzer.
#include <filesystem>

#include "gtest/gtest.h"

#include "engine/io/files/file.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {
namespace {

void Replay(const char* name, Target target) {
  size_t inputs = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(QE_CORPUS) / name)) {
    EXPECT_EQ(target(InputFile(entry.path()).ReadAll()).value_or(""), "") << entry.path();
    ++inputs;
  }
  EXPECT_GT(inputs, 0);
}

TEST(Corpus, Sql) { Replay("sql", FuzzSql); }
TEST(Corpus, Promql) { Replay("promql", FuzzPromql); }
TEST(Corpus, Plan) { Replay("plan", FuzzPlan); }
TEST(Corpus, Csv) { Replay("csv", FuzzCsv); }
TEST(Corpus, Series) { Replay("series", FuzzSeries); }
TEST(Corpus, Tsdb) { Replay("tsdb", FuzzTsdb); }
TEST(Corpus, Generator) { Replay("generator", FuzzGenerator); }

}  // namespace
}  // namespace qe::fuzz
