// The verifier's checks must be able to fail. These stand here since they need a session to bind.
#include "gtest/gtest.h"

#include "engine/session/session.h"
#include "engine/verify/contract.h"
#include "engine/verify/property_checker.h"

namespace qe {
namespace {

class Verification : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(session_
                    .Execute("CREATE TABLE t (k BIGINT, v BIGINT); CREATE TABLE one (x BIGINT);"
                             "INSERT INTO t VALUES (1, 10), (2, 20), (2, 21), (2, 22), (3, 30);"
                             "INSERT INTO one VALUES (0)")
                    .ok());
  }

  Query Bind(const std::string& sql) { return **session_.BindOrApply({"<test>", sql}); }

  static Rows Column(const std::vector<int>& values) {
    Rows rows;
    rows.reserve(values.size());
    for (const int value : values) rows.emplace_back(1, Value::Integer(value));
    return rows;
  }

  bool Allows(const std::string& sql, const std::vector<int>& answer) {
    const Query query = Bind(sql);
    const auto run = [&](const Operator& plan) { return RowsOf(Interpret(plan, query.tables)); };
    return !Contract(query.plan.root, run(*query.plan.root), run).FindBreach(Column(answer));
  }

  // What the checker says if the query's root gave these rows.
  std::string Breach(const std::string& sql, const Rows& rows) {
    uint64_t steps = 0;
    PropertyChecker checker(steps);
    checker.Emitted(*Bind(sql).plan.root, rows);
    return checker.breach().value_or("");
  }

 private:
  Session session_;
};

TEST_F(Verification, WithoutAJoinThereIsOneAnswer) {
  EXPECT_TRUE(Allows("SELECT v FROM t LIMIT 2", {10, 20}));
  EXPECT_FALSE(Allows("SELECT v FROM t LIMIT 2", {20, 10}));
  EXPECT_FALSE(Allows("SELECT v FROM t LIMIT 2", {10, 21}));
}

TEST_F(Verification, AJoinGivesABag) {
  EXPECT_TRUE(Allows("SELECT k FROM t, one", {3, 2, 1, 2, 2}));
  EXPECT_FALSE(Allows("SELECT k FROM t, one", {3, 2, 1, 1, 2}));
  EXPECT_FALSE(Allows("SELECT k FROM t, one", {1, 2, 3}));
}

TEST_F(Verification, OnlyTiesMayMoveUnderOrderBy) {
  EXPECT_TRUE(Allows("SELECT v FROM t, one ORDER BY k", {10, 22, 20, 21, 30}));
  EXPECT_FALSE(Allows("SELECT v FROM t, one ORDER BY k", {20, 10, 21, 22, 30}));
}

TEST_F(Verification, ALimitTakesAnyRowsOfTheRunThatItCuts) {
  EXPECT_TRUE(Allows("SELECT v FROM t, one LIMIT 2", {30, 21}));
  EXPECT_FALSE(Allows("SELECT v FROM t, one LIMIT 2", {30, 30}));
  EXPECT_TRUE(Allows("SELECT v FROM t, one ORDER BY k LIMIT 2", {10, 22}));
  EXPECT_FALSE(Allows("SELECT v FROM t, one ORDER BY k LIMIT 2", {20, 22}));
  EXPECT_TRUE(Allows("SELECT v FROM t, one ORDER BY k LIMIT 2 OFFSET 3", {20, 30}));
  EXPECT_FALSE(Allows("SELECT v FROM t, one ORDER BY k LIMIT 2 OFFSET 3", {10, 30}));
}

TEST_F(Verification, TheSignOfZeroCounts) {
  const Query query = Bind("SELECT 0e0");
  EXPECT_TRUE(
      CompareAsBags({{Value::Double(0.0)}}, {{Value::Double(-0.0)}}, query.plan.root->columns()));
}

TEST_F(Verification, RowsThatBreakAPropertyAreNoticed) {
  EXPECT_EQ(Breach("SELECT v FROM t", Column({10, 30})), "");
  EXPECT_TRUE(Breach("SELECT v FROM t", Column({31}))
                  .ends_with("v is 31, which it was proven never to be"));
  EXPECT_TRUE(Breach("SELECT v FROM t", {{Value()}})
                  .ends_with("v is NULL, which it was proven never to be"));
  EXPECT_TRUE(Breach("SELECT v FROM t", Column({10, 10})).ends_with("two rows agree in a key"));
  EXPECT_TRUE(
      Breach("SELECT k FROM t LIMIT 1", Column({1, 2})).ends_with("2 rows, and a bound of 1"));
}

TEST_F(Verification, AnErrorThatWasRuledOutIsNoticed) {
  uint64_t steps = 0;
  PropertyChecker checker(steps);
  checker.Raised(*Bind("SELECT 1 / x FROM one").plan.root);
  EXPECT_FALSE(checker.breach());
  checker.Raised(*Bind("SELECT 1 / k FROM t").plan.root);
  EXPECT_TRUE(checker.breach());
}

}  // namespace
}  // namespace qe
