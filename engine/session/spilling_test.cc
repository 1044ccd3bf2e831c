// What a session does when memory or disk runs out. That spilled answers are right is the
// verifier's concern, and goldens/limits/spilling.test has them at a real limit.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <numeric>

#include "engine/base/accountant.h"
#include "engine/session/session.h"

namespace qe {
namespace {

using testing::HasSubstr;

constexpr std::string_view kSpillTables = R"(
  CREATE TABLE t AS SELECT n, n % 5 AS k, 'a string that is long ' || n % 7 AS s,
    CAST(n AS DOUBLE) / 3 AS x FROM range(24) AS g(n);
  CREATE TABLE u AS SELECT n * 2 AS n, n % 3 AS k FROM range(14) AS g(n))";

// Between them, these hold rows in every way that there is.
constexpr auto kHoldingQueries = std::to_array<std::string_view>({
    "SELECT s, n FROM t ORDER BY s DESC, k",
    "SELECT s, SUM(x), MAX(s), COUNT(DISTINCT k) FROM t GROUP BY s",
    "SELECT k, median(x), string_agg(s, ',') FROM t GROUP BY k",
    "SELECT t.s, u.n FROM t FULL JOIN u ON t.k = u.k AND t.n < u.n - 20",
    "SELECT s FROM t WHERE n NOT IN (SELECT n FROM u)",
    "SELECT SUM(x) OVER (ORDER BY n), RANK() OVER (PARTITION BY k ORDER BY s) FROM t",
    "SELECT k FROM t EXCEPT ALL SELECT k FROM u",
    "WITH c AS (SELECT k, COUNT(*) AS c FROM t GROUP BY k) FROM c UNION ALL FROM c LIMIT 7",
});

class FailingSession {
 public:
  FailingSession(Resource resource, size_t threads)
      : session_({.threads = threads, .budget = {.grants = [this, resource](Resource asked) {
                                        return asked != resource || until_failure_-- != 0;
                                      }}}) {
    EXPECT_TRUE(session_.Execute(kSpillTables).ok());
  }

  // The result as CSV, or else the error.
  absl::StatusOr<std::string> Run(std::string_view sql, int64_t failing_request) {
    until_failure_ = failing_request;
    const RunOptions spilling{.vectors = {.morsel_size = 6, .vector_size = 4, .spills = true}};
    const absl::StatusOr<Result> result = session_.Execute(sql, spilling);
    has_failed_ = until_failure_.exchange(-1) < 0;
    if (!result.ok()) return result.status();
    std::string text;
    WriteResult(*result, ResultFormat::kCsv, [&](std::string_view piece) { text += piece; });
    return text;
  }

  bool has_failed() const { return has_failed_; }

  // The bytes in memory and on disk.
  std::pair<size_t, size_t> Held() {
    const WatchedWork watched = session_.Watch();
    return {Accountant::Current()->held(), Accountant::Current()->disk().size()};
  }

 private:
  std::atomic<int64_t> until_failure_ = -1;
  bool has_failed_ = false;
  Session session_;
};

// Makes request 0 fail, and then each `step`th after it, until the query has no more.
void FailEachRequest(Resource resource, size_t threads, int64_t step, std::string_view message) {
  FailingSession session(resource, threads);
  const auto held = session.Held();
  for (const std::string_view sql : kHoldingQueries) {
    SCOPED_TRACE(sql);
    const absl::StatusOr<std::string> expected = session.Run(sql, -1);
    ASSERT_TRUE(expected.ok()) << expected.status();
    int64_t request = 0;
    for (;; request += step) {
      const absl::StatusOr<std::string> answer = session.Run(sql, request);
      ASSERT_EQ(session.Held(), held) << "after request " << request;
      if (!session.has_failed()) {
        ASSERT_EQ(answer, expected);
        break;
      }
      ASSERT_TRUE(absl::IsResourceExhausted(answer.status())) << request << ": " << answer.status();
      ASSERT_THAT(std::string(answer.status().message()), HasSubstr(message));
    }
    EXPECT_GT(request, 0);
  }
}

TEST(Spilling, EachAllocationMayFail) {
  FailEachRequest(Resource::kMemory, 1, 1, "limit error: out of memory");
}

TEST(Spilling, EachWriteMayFail) {
  FailEachRequest(Resource::kDisk, 1, 1, "No space left on device");
}

TEST(Spilling, RequestsMayFailOnAnyThread) {
  FailEachRequest(Resource::kMemory, 3, 37, "limit error: out of memory");
  FailEachRequest(Resource::kDisk, 3, 5, "No space left on device");
}

TEST(Spilling, TheLimitIgnoresTheProgramsOwnMemory) {
  const std::vector<char> own(size_t{64} << 20, 1);
  Session session({.budget = {.memory = size_t{32} << 20}});
  const absl::StatusOr<Result> result = session.Execute("FROM range(1500000)");
  ASSERT_TRUE(result.ok()) << result.status();
  EXPECT_EQ(result->At(1499999, 0), Value::Integer(1499998 + own.back()));
}

class Streaming : public testing::Test {
 protected:
  // The values of the only column, and the status that the stream ends in.
  std::pair<std::vector<int64_t>, absl::Status> ValuesOf(const std::string& sql,
                                                         size_t* pieces = nullptr) {
    std::vector<int64_t> values;
    const Query query = session.BindOrApply({"", sql}).value().value();
    const absl::Status status =
        session.Stream(query,
                       [&](const Result& piece) {
                         EXPECT_EQ(piece.columns.size(), piece.data.columns.size());
                         for (size_t row = 0; row < piece.rows(); ++row)
                           values.push_back(static_cast<int64_t>(piece.At(row, 0).integer()));
                         if (pieces != nullptr) ++*pieces;
                       },
                       {.vectors = {.morsel_size = 100, .vector_size = 30}});
    return {values, status};
  }

  Session session{{.threads = 3}};
};

TEST_F(Streaming, GivesTheRowsBeforeAnErrorInOrder) {
  size_t pieces = 0;
  const auto [values, status] =
      ValuesOf("SELECT value + 0 / (value - 4321) FROM range(9000)", &pieces);
  EXPECT_THAT(std::string(status.message()), HasSubstr("division by zero"));
  std::vector<int64_t> expected(4321);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(values, expected);
  EXPECT_GT(pieces, 40U);
}

TEST_F(Streaming, GivesTheColumnsOfAnEmptyResult) {
  size_t pieces = 0;
  EXPECT_TRUE(ValuesOf("FROM range(10) WHERE value > 10", &pieces).second.ok());
  EXPECT_EQ(pieces, 1U);
}

TEST_F(Streaming, CanBeCancelledFromItsCallback) {
  const Query endless = session.BindOrApply({"", "FROM range(1000000000000)"}).value().value();
  EXPECT_TRUE(absl::IsCancelled(session.Stream(endless, [&](const Result&) { session.Cancel(); })));
}

}  // namespace
}  // namespace qe
