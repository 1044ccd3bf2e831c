// What the verifier holds a PromQL range query to.
#include "gtest/gtest.h"

#include "engine/session/session.h"
#include "engine/verify/paths.h"
#include "engine/verify/steps.h"
#include "engine/verify/verifier.h"

namespace qe {
namespace {

class PromqlSteps : public testing::Test {
 protected:
  // `a` ends before `b` begins, and `c` meets `b` only at 3m.
  void SetUp() override {
    ASSERT_TRUE(session.Execute("load 1m\n a 1 stale\n b _ _ 2 3 4\n c _ _ _ 5 stale\n").ok());
  }

  Query Bind(const std::string& text) { return *session.BindOrApply({"<test>", text}).value(); }

  Verdict Verify(const std::string& text) {
    const Query query = Bind(text);
    return Verifier().Verify(query.plan.root, query.tables, {});
  }

  Session session{{.threads = 1, .language = Language::kPromql}};
};

TEST_F(PromqlSteps, OnlyARangeQueryHasSteps) {
  const Query range = Bind("eval range from 1m to 4m step 80s b");
  const std::vector<Step> steps = StepsOf(range.plan.root, range.tables);
  ASSERT_EQ(steps.size(), 3);
  EXPECT_EQ(steps[2].time, 220'000);
  EXPECT_TRUE(StepsOf(steps[2].plan, range.tables).empty());
}

TEST_F(PromqlSteps, AStepKeepsTheRangesEnd) {
  const Query range = Bind("eval range from 0 to 4m step 1m b @ end()");
  const Query first = range.WithPlan({StepsOf(range.plan.root, range.tables)[0].plan});
  EXPECT_EQ(session.Run(first)->promql->series.at(0).values, std::vector{4.0});
}

TEST_F(PromqlSteps, OrderAndAnnotationsAreLeftOut) {
  const TimeSeries a{Labels().With("x", "a"), {0, 1}, {1, 2}};
  const TimeSeries b{Labels().With("x", "b"), {1}, {3}};
  const auto at_one = [](const PromqlResult& result) {
    return SamplesAt(RowsOf(BatchOf(result)), 1);
  };
  EXPECT_EQ(at_one({.series = {a, b}}), at_one({.series = {b, a}, .warnings = {"sort"}}));
  EXPECT_NE(at_one({.series = {a, b}}), at_one({.series = {a}}));
}

TEST_F(PromqlSteps, AnErrorBetweenWindowsIsTheRangesOwn) {
  const Verdict verdict =
      Verify("eval range from 2m to 4m step 2m last_over_time((-{__name__=~'b|c'})[1m:])");
  EXPECT_TRUE(verdict.error);
  EXPECT_FALSE(verdict.mismatch);
}

TEST_F(PromqlSteps, OtherErrorsAreNot) {
  const auto excuses = [&](const std::string& query) {
    return MayFailOnlyAsRange(*Bind("eval range from 0 to 4m step 1m " + query).plan.root);
  };
  EXPECT_FALSE(excuses("-a"));
  EXPECT_FALSE(excuses("last_over_time(a[1m:])"));
  EXPECT_FALSE(excuses("rate(a[1m])"));
}

}  // namespace
}  // namespace qe
