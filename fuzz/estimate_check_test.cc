#include "fuzz/estimate_check.h"

#include "gtest/gtest.h"

#include "engine/session/session.h"

namespace qe::fuzz {
namespace {

// Gives every comparison the same selectivity.
class FixedModel : public CostModel {
 public:
  explicit FixedModel(double selectivity) : selectivity_(selectivity) {}

 private:
  double LeafSelectivity(const ScalarExpr& /*condition*/,
                         const Estimate& /*input*/) const override {
    return selectivity_;
  }
  ColumnEstimate ScanColumn(const TableStatistics& /*table*/, size_t /*ordinal*/) const override {
    return {};
  }
  JoinEstimate EstimateJoin(const Operator& /*join*/, const Estimate& /*left*/,
                            const Estimate& /*right*/, const Estimate& pairs) const override {
    return {pairs.rows, 0};
  }
  double RowWork(const Operator& /*op*/) const override { return 0; }
  bool ClampsDistinct() const override { return false; }
  double SubplanWork(const Subplan& /*subplan*/, const Estimate& /*estimate*/,
                     double /*rows*/) const override {
    return 0;
  }

  double selectivity_;
};

TEST(EstimateCheck, NoticesAConjunctThatAddsRows) {
  Session session;
  ASSERT_TRUE(session.Execute("CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (1), (2)").ok());
  const auto query = session.BindOrApply({"<test>", "SELECT a FROM t WHERE a > 0"});
  ASSERT_TRUE(query.ok());
  const OperatorPtr& plan = (*query)->plan.root;
  EXPECT_FALSE(CheckStricterIsNoLarger(plan, FixedModel(1)));
  EXPECT_TRUE(
      CheckStricterIsNoLarger(plan, FixedModel(1.5)).value_or("").starts_with("estimates: 3 rows"));
}

TEST(EstimateCheck, SamplesPassWhereKeysFormAChainOrMatchNothing) {
  Session session;
  ASSERT_TRUE(session
                  .Execute("CREATE TABLE one AS SELECT 1 AS k;"
                           "CREATE TABLE two AS FROM (VALUES (1), (2)) v (k);"
                           "CREATE TABLE three AS FROM (VALUES (1, 1), (1, 2), (1, 2)) v (b, c)")
                  .ok());
  for (const char* sql : {"FROM two, three x, three y, one "
                          "WHERE two.k = y.c AND x.b = two.k AND y.c = one.k",
                          "FROM two, three x WHERE two.k = x.c AND two.k > 5 AND x.b > 5"}) {
    const auto query = session.BindOrApply({"<test>", std::string("SELECT 1 ") + sql});
    ASSERT_TRUE(query.ok()) << query.status();
    EXPECT_EQ(CheckStricterIsNoLarger((*query)->plan.root, *MakeStatsCostModel(Sampling::kOn)),
              std::nullopt);
  }
}

// The product with `t` lifts the fraction of a row that stands for no match above one row.
TEST(EstimateCheck, SamplesPassWhereAFilterReordersKeysThatMatchNothing) {
  Session session;
  ASSERT_TRUE(session
                  .Execute("CREATE TABLE t AS FROM (VALUES ('1', NULL), ('b', ''), ('a', 'a'),"
                           "('B', NULL), ('B', 'ab')) v (b, c)")
                  .ok());
  const auto query = session.BindOrApply(
      {"<test>",
       "SELECT 1 FROM t, (FROM t WHERE 'ab' = c) x JOIN (FROM t WHERE c IN ('', 'ab')) y "
       "ON x.c = y.b JOIN (FROM t WHERE b >= 'B') z ON x.c = z.c"});
  ASSERT_TRUE(query.ok()) << query.status();
  EXPECT_EQ(CheckStricterIsNoLarger((*query)->plan.root, *MakeStatsCostModel(Sampling::kOn)),
            std::nullopt);
}

}  // namespace
}  // namespace qe::fuzz
