#include "engine/verify/bisect.h"

#include "gmock/gmock.h"

#include "engine/session/session.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

using testing::HasSubstr;

bool Sorts(const PhysicalOperator& op) {
  return op.logical->As<Sort>() != nullptr || (!op.inputs.empty() && Sorts(op.inputs[0]));
}

// An engine whose Sort loses a row when it runs on several threads.
ColumnarBatch LossySort(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                        VectorSettings settings) {
  ColumnarBatch rows = ExecuteVectorized(root, tables, pool, settings);
  if (Sorts(root) && pool.size() > 1) --rows.rows;
  return rows;
}

TEST(Bisect, NamesTheLowestOperatorThatTheVectorizedEngineGetsWrong) {
  Session session;
  ASSERT_TRUE(
      session.Execute("CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (2), (3), (1)").ok());
  const Query query =
      **session.BindOrApply({"<test>", "SELECT a FROM t WHERE 1 = 1 ORDER BY a LIMIT 5"});

  Verifier sound;
  EXPECT_FALSE(Bisect(sound, query.plan.root, query.tables, {}));

  Verifier faulty(LossySort);
  const std::optional<Culprit> culprit = Bisect(faulty, query.plan.root, query.tables, {});
  ASSERT_TRUE(culprit);
  EXPECT_EQ(culprit->stage, "vectorized");
  EXPECT_THAT(culprit->report, HasSubstr("operator: Sort[col(a) ASC]\nwith: --threads 3"));
  EXPECT_THAT(culprit->report, HasSubstr("  - (3)\n"));
}

}  // namespace
}  // namespace qe
