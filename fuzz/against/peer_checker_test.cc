#include "fuzz/against/peer_checker.h"

#include "gtest/gtest.h"

#include "engine/session/session.h"
#include "fuzz/against/expectation.h"
#include "fuzz/against/peer_tally.h"

namespace qe::fuzz {
namespace {

using enum Agreement;

// Gives one reply to every query.
struct FixedPeer final : Peer {
  SqlDialect dialect() const override { return SqlDialect::kPostgres; }
  const std::string& version() const override { return name; }
  Reply Ask(const std::string& statement) override {
    return statement.starts_with("SELECT") ? reply : Reply();
  }

  std::string name = "a peer";
  Reply reply;
};

Agreement AgreementOn(const std::string& query, Reply reply) {
  Session session;
  EXPECT_TRUE(
      session.Execute("CREATE TABLE t AS FROM (VALUES (1, 0), (2, 0), (3, 5)) v (a, b)").ok());
  FixedPeer peer;
  peer.reply = std::move(reply);
  return PeerChecker(peer, {}).Check(**session.BindOrApply({"<test>", query})).agreement;
}

Agreement AgreementOn(const std::string& query, const std::vector<std::string>& column) {
  Reply reply;
  for (const std::string& cell : column) reply.rows.push_back({cell});
  return AgreementOn(query, std::move(reply));
}

using Texts = std::vector<std::string>;

TEST(PeerChecker, OnlyTiesMayChangePlaces) {
  EXPECT_EQ(AgreementOn("SELECT a FROM t ORDER BY b", Texts{"2", "1", "3"}), kSameRows);
  EXPECT_EQ(AgreementOn("SELECT a FROM t ORDER BY b", Texts{"1", "3", "2"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT a FROM t ORDER BY b LIMIT 1", Texts{"2"}), kSameRows);
  EXPECT_EQ(AgreementOn("SELECT a FROM t ORDER BY b LIMIT 1", Texts{"3"}), kDisagrees);
}

TEST(PeerChecker, APinExcusesOnlyAnAnswerThatOrderCanChange) {
  EXPECT_EQ(AgreementOn("SELECT SUM(a) FROM (FROM t ORDER BY b LIMIT 1) s", Texts{"9"}),
            kOpenAnswer);
  EXPECT_EQ(AgreementOn("SELECT SUM(a) FROM (FROM t ORDER BY b LIMIT 2) s", Texts{"9"}),
            kDisagrees);
  EXPECT_EQ(
      AgreementOn(
          "SELECT ROW_NUMBER() OVER (ORDER BY b) - ROW_NUMBER() OVER (ORDER BY -b DESC) FROM t",
          Texts{"9"}),
      kOpenAnswer);
}

TEST(PeerChecker, OnlyAFloatMayBeOffAndOnlyALittle) {
  EXPECT_EQ(AgreementOn("SELECT 1e0 / 3", Texts{"0.33333333333333"}), kSameRows);
  EXPECT_EQ(AgreementOn("SELECT 1e0 / 3", Texts{"0.333333"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT 0.5", Texts{"0.50"}), kSameRows);
  EXPECT_EQ(AgreementOn("SELECT 0.5", Texts{"0.51"}), kDisagrees);
}

TEST(PeerChecker, RoundingExcusesOnlyWhatItCanChange) {
  EXPECT_EQ(AgreementOn("SELECT AVG(a) FROM t", Texts{"3"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT COUNT(*) FROM t WHERE exp(a) > 5", Texts{"1"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT COUNT(*) FROM t WHERE exp(a) = exp(1)", Texts{"0"}),
            kRoundsOtherwise);
  EXPECT_EQ(AgreementOn("SELECT floor(AVG(a)) FROM t", Texts{"1"}), kRoundsOtherwise);
  EXPECT_EQ(AgreementOn("SELECT SUM((a - 2) * 1e20 + 1) FROM t", Texts{"0"}), kRoundsOtherwise);
  EXPECT_EQ(AgreementOn("SELECT VAR_POP(0.1) OVER () FROM t LIMIT 1", Texts{"1e-35"}),
            kRoundsOtherwise);
  EXPECT_EQ(AgreementOn("SELECT AVG(1.7e308) FROM t", Texts{"inf"}), kRoundsOtherwise);
}

TEST(PeerChecker, OnlyAQueryThatMayBeEndlessIsCutShort) {
  EXPECT_EQ(AgreementOn("SELECT COUNT(*) FROM range(60000)", Texts{"60000"}), kSameRows);
  EXPECT_EQ(AgreementOn("SELECT 1 FROM range(1000000000000) LIMIT 1", Texts{"1"}), kOpenAnswer);
}

TEST(PeerChecker, ExplainIsNotSent) {
  EXPECT_EQ(AgreementOn("EXPLAIN SELECT 1", Texts{}), kCannotBeWritten);
}

TEST(PeerChecker, QeMayFailAloneOnlyOnWorkThatThePeerCouldSkip) {
  EXPECT_EQ(AgreementOn("SELECT a / b FROM t", Texts{"0", "0", "0"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT a FROM t WHERE a / b = 0", Texts{"3"}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT (SELECT a FROM t)", Texts{"1"}), kDisagrees);
  const std::string skippable = "SELECT a FROM (SELECT a, a / b AS c FROM t) s";
  EXPECT_EQ(AgreementOn(skippable, Texts{"1", "2", "3"}), kOnlyQeFails);
  EXPECT_EQ(AgreementOn(skippable, Texts{"1", "2"}), kDisagrees);
}

TEST(PeerChecker, OrWhereThePeerHasAWiderType) {
  EXPECT_EQ(AgreementOn("SELECT DATE '9999-12-31' + a FROM t", Texts{}), kOnlyQeFails);
  EXPECT_EQ(AgreementOn("SELECT SUM(9223372036854775807) FROM t", Texts{}), kOnlyQeFails);
  EXPECT_EQ(AgreementOn("SELECT 9223372036854775807 + a FROM t", Texts{}), kDisagrees);
}

// The plan stands for what a binder that lost a key of ORDER BY would make of the text.
TEST(PeerChecker, OnlyTheTextCanLeaveAnAnswerOpen) {
  Session session;
  const Query query = **session.BindOrApply(
      {"<test>",
       "SELECT MIN(a) FROM (FROM (VALUES (1, 0), (2, 0)) v (a, b) ORDER BY b LIMIT 1) s"});
  const auto is_open = [&](const std::string& inner) {
    return Expectation(query.plan.root, query.tables,
                       ReadWrittenOrder("SELECT MIN(a) FROM (" + inner + ") s"))
        .IsOpen(20);
  };
  EXPECT_TRUE(is_open("SELECT a, b FROM v ORDER BY b LIMIT 1"));
  EXPECT_TRUE(is_open("SELECT * FROM v ORDER BY 1 LIMIT 1"));
  EXPECT_TRUE(is_open("SELECT a AS b, b AS c FROM v ORDER BY b, a LIMIT 1"));
  EXPECT_TRUE(is_open("SELECT string_agg(a, ',' ORDER BY b) AS a FROM v"));
  EXPECT_FALSE(is_open("SELECT a, b FROM v ORDER BY b DESC, 1 LIMIT 1"));
  EXPECT_FALSE(is_open("SELECT string_agg(a, ',' ORDER BY a) AS a FROM v"));
  EXPECT_FALSE(is_open("SELECT RANK() OVER (ORDER BY b) AS a FROM v"));
  EXPECT_FALSE(is_open("SELECT a FROM v"));
}

TEST(PeerTally, NamesEachShareBelowItsFloor) {
  PeerTally tally;
  tally.Count({.agreement = kSameRows});
  tally.Count({.agreement = kOnlyQeFails});
  EXPECT_EQ(tally.Shortfalls(50, 0).size(), 0U);
  EXPECT_EQ(tally.Shortfalls(51, 0).size(), 1U);
  EXPECT_EQ(tally.Shortfalls(51, 1).size(), 2U);
}

TEST(PeerChecker, AnErrorNeedsACause) {
  const Reply error{.kind = Reply::Kind::kDataError};
  EXPECT_EQ(AgreementOn("SELECT a / b FROM t", error), kBothFail);
  EXPECT_EQ(AgreementOn("SELECT a FROM t WHERE b <> 0 AND a / b = 0", error), kOnlyPeerFails);
  EXPECT_EQ(AgreementOn("SELECT a FROM t", error), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT a FROM t", Reply{.kind = Reply::Kind::kInvalid}), kDisagrees);
  EXPECT_EQ(AgreementOn("SELECT a / b FROM t", Reply{.kind = Reply::Kind::kBroken}), kDisagrees);
}

}  // namespace
}  // namespace qe::fuzz
