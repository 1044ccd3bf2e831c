#include "fuzz/checker.h"

#include "gtest/gtest.h"

namespace qe::fuzz {
namespace {

std::optional<std::string> MismatchOf(const Statements& statements) {
  Verifier verifier;
  Coverage coverage;
  const GeneratedCase generated{"CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (1), (2), (NULL)"};
  return Checker(generated, verifier, {}).Check({statements}, coverage).mismatch;
}

TEST(Checker, PartsMustAddUpToTheWhole) {
  Statements query{.text = "SELECT a FROM t",
                   .parts = {"SELECT a FROM t WHERE a = 1", "SELECT a FROM t WHERE NOT a = 1"}};
  EXPECT_TRUE(MismatchOf(query));
  query.parts.emplace_back("SELECT a FROM t WHERE (a = 1) IS NULL");
  EXPECT_FALSE(MismatchOf(query));
}

TEST(Checker, AQueryThatDoesNotBindIsTheGeneratorsFault) {
  EXPECT_TRUE(MismatchOf({.text = "SELECT b FROM t"}).value_or("").starts_with("the generator"));
}

}  // namespace
}  // namespace qe::fuzz
