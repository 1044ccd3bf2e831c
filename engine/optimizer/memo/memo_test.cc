#include "engine/optimizer/memo/memo.h"

#include "gtest/gtest.h"

#include "engine/optimizer/memo/extraction.h"

namespace qe {
namespace {

class MemoTest : public testing::Test {
 protected:
  void TearDown() override { memo.CheckInvariants(); }

  OperatorPtr Leaf(Span span = {}) const { return MakeOperator(Values{{column}}, {}, span); }
  static OperatorPtr Over(const OperatorPtr& input, uint64_t limit) {
    return MakeOperator(Limit{limit}, {input}, {});
  }

  Column column = ColumnMint().New("", "a", kBigint);
  Memo memo;
};

TEST_F(MemoTest, DeduplicatesByStructureAndIgnoresSpans) {
  EXPECT_EQ(memo.Ingest(Over(Leaf(), 1)), 2U);
  EXPECT_EQ(memo.Ingest(Over(Leaf({5, 9}), 1)), 2U);
  EXPECT_EQ(memo.Ingest(Over(Leaf(), 2)), 3U);
  EXPECT_EQ(memo.Ingest(MakeOperator(Limit{1}, {Leaf()}, {}, Order::kPinnedBySum)), 4U);
}

TEST_F(MemoTest, AMergeCascadesUpwardsAndTheSmallerIdWins) {
  const OperatorPtr first = Over(Over(Leaf(), 1), 9);
  const GroupId first_root = memo.Ingest(first);
  const GroupId second_root = memo.Ingest(Over(Over(Leaf(), 2), 9));
  EXPECT_TRUE(memo.AddEquivalent(memo.Ingest(Over(Leaf(), 2)), Over(Leaf(), 1), {}));
  EXPECT_EQ(memo.Representative(second_root), first_root);
  EXPECT_EQ(memo.Expressions(second_root).size(), 1U);
  EXPECT_TRUE(SamePlan(*ExtractCanonical(memo, second_root), *first));
  EXPECT_EQ(ExtractAlternatives(memo, first_root).plans.size(), 2U);
}

TEST_F(MemoTest, AGroupThatEqualsItsInputGetsAReferenceAndNoCycle) {
  const GroupId root = memo.Ingest(Over(Leaf(), 1));
  EXPECT_TRUE(memo.AddEquivalent(root, Leaf(), {}));
  EXPECT_FALSE(memo.AddEquivalent(root, Leaf(), {}));
  EXPECT_FALSE(memo.AddEquivalent(root, Over(Over(Leaf(), 1), 1), {}));
  EXPECT_EQ(memo.Representative(root), root);
  EXPECT_NE(memo.Expressions(root).back().op->As<GroupRef>(), nullptr);
}

TEST_F(MemoTest, ExtractionSaysWhichCapItHit) {
  const GroupId root = memo.Ingest(Over(Over(Leaf(), 1), 9));
  for (const uint64_t limit : {2, 3}) memo.AddEquivalent(2, Over(Leaf(), limit), {});
  const Alternatives all = ExtractAlternatives(memo, root, {3, 3});
  EXPECT_FALSE(all.hit_group_cap || all.hit_total_cap);
  EXPECT_TRUE(ExtractAlternatives(memo, root, {2, 3}).hit_group_cap);
  EXPECT_TRUE(ExtractAlternatives(memo, root, {3, 2}).hit_total_cap);
}

}  // namespace
}  // namespace qe
