#include <stdexcept>
#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "engine/functions/from_lambda.h"
#include "engine/io/arrow/abi.h"
#include "engine/io/arrow/export.h"
#include "engine/optimizer/rule_list.h"
#include "engine/session/prepared_statement.h"
#include "engine/session/status.h"

namespace qe {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kEndless =
    "SELECT COUNT(*) FROM generate_series(1, 1000000000000) WHERE value % 7 = 9 - value % 2";

std::string Text(const absl::StatusOr<Result>& result) {
  if (!result.ok()) return std::string(result.status().message());
  std::string text;
  WriteResult(*result, ResultFormat::kCsv, [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(Embedding, NoExceptionLeavesTheLibrary) {
  Session session;
  const absl::StatusOr<Result> result = session.Execute("SELECT 1");
  ASSERT_TRUE(result.ok());
  const auto write_throwing = [&](auto thrown) {
    return session.Write(*result, ResultFormat::kCsv, [&](std::string_view) { throw thrown; });
  };
  EXPECT_TRUE(absl::IsResourceExhausted(write_throwing(std::bad_alloc())));
  EXPECT_TRUE(absl::IsResourceExhausted(write_throwing(std::length_error("too long"))));
  EXPECT_THAT(write_throwing(std::runtime_error("odd")).ToString(), HasSubstr("exception: odd"));
  EXPECT_TRUE(absl::IsInternal(write_throwing(7)));
}

TEST(Embedding, ASessionThatCouldNotBeMadeFailsEachCall) {
  struct TooLargeToCopy {
    TooLargeToCopy() = default;
    TooLargeToCopy(TooLargeToCopy&&) = default;
    TooLargeToCopy(const TooLargeToCopy& /*other*/) { throw std::bad_alloc(); }
    void operator()(const Note& /*note*/) const {}
  };
  Session session({.on_note = TooLargeToCopy()});
  session.AddFile("t", "t.csv");
  session.Cancel();
  EXPECT_EQ(Text(session.Execute("SELECT 1")), "limit error: out of memory");
  EXPECT_TRUE(absl::IsResourceExhausted(session.Prepare("SELECT 1").status()));
  EXPECT_TRUE(session.TableNames().empty());
}

TEST(Embedding, ParsingStopsWhenTheStatementIsCancelled) {
  for (const Language language : {Language::kSql, Language::kPromql}) {
    Session session({.language = language});
    const WatchedWork watched = session.Watch();
    session.Cancel();
    // A parser that went on would report the syntax error instead.
    EXPECT_TRUE(absl::IsCancelled(session.BindOrApply({"<test>", "(((("}).status()));
  }
}

TEST(Embedding, ParametersStayValuesAndCanChange) {
  Session session;
  ASSERT_TRUE(session.Execute("CREATE TABLE t (a BIGINT, s VARCHAR, f DOUBLE, b BOOLEAN)").ok());
  PreparedStatement insert = *session.Prepare("INSERT INTO t VALUES ($1, $name, $f, $b);");
  EXPECT_THAT(Text(insert.Run()), HasSubstr("parameter $1 has no value"));
  insert.Bind("1", 1).Bind("name", "'); DROP TABLE t; --").Bind("f", 0.5).Bind("b", true);
  ASSERT_TRUE(insert.Run().ok());
  ASSERT_TRUE(insert.Bind("1", std::nullopt).Bind("name", std::string("x")).Run().ok());
  EXPECT_THAT(Text(insert.Bind("name", "\xFF").Run()), HasSubstr("not valid UTF-8"));
  EXPECT_EQ(Text(session.Execute("SELECT * FROM t")),
            "a,s,f,b\n1,'); DROP TABLE t; --,0.5,true\n,x,0.5,true\n");
  EXPECT_EQ(Text(session.Prepare("SELECT $1 AS n")->Bind("1", UINT64_MAX).Run()),
            "n\n18446744073709551615\n");
}

TEST(Embedding, PreparingChangesNothing) {
  Session session;
  EXPECT_TRUE(absl::IsInvalidArgument(session.Prepare("SELECT FROM").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(session.Prepare("SELECT 1; SELECT 2").status()));
  EXPECT_FALSE(session.Prepare("CREATE TABLE t (a BIGINT)")->Text(StageView::kBound).ok());
  EXPECT_TRUE(session.TableNames().empty());
}

TEST(Embedding, EachStageHasText) {
  Session session;
  const PreparedStatement query = *session.Prepare("SELECT 1 + 2 AS n");
  EXPECT_THAT(query.SyntaxTree(), HasSubstr("Select"));
  EXPECT_THAT(*query.Text(StageView::kBound), HasSubstr("n=1 + 2"));
  EXPECT_THAT(*query.Text(StageView::kBest), HasSubstr("n=3"));
  EXPECT_THAT(*query.Text(StageView::kExplain), HasSubstr("ConstantFoldRule"));
}

TEST(Embedding, AnAddedFunctionRunsOnBothEnginesAndInPlanText) {
  Session session;
  const auto repeated = [](std::string_view text, int64_t times) -> std::optional<std::string> {
    if (times < 0) return std::nullopt;
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
  };
  ASSERT_TRUE(session.AddFunction(FunctionFrom("Again", repeated)).ok());
  ASSERT_TRUE(session.AddFunction(FunctionFrom("again", [](bool b) { return !b; })).ok());
  EXPECT_FALSE(session.AddFunction(FunctionFrom("again", repeated)).ok());
  for (const char* taken : {"lower", "sum", "select", "col", "two words", ""})
    EXPECT_FALSE(session.AddFunction(FunctionFrom(taken, repeated)).ok()) << taken;

  const std::string query =
      "SELECT again('abcdefg', n) AS s, again(n > 1) AS b FROM (VALUES (2), (NULL), (0)) v (n)";
  const std::string answer = "s,b\nabcdefgabcdefg,false\n,\n\"\",true\n";
  for (const Engine engine : {Engine::kVectorized, Engine::kInterpreted}) {
    EXPECT_EQ(Text(session.Execute(query, {engine})), answer);
    EXPECT_THAT(Text(session.Execute("SELECT again('x', -1)", {engine})), HasSubstr("runtime"));
  }
  const Source plan("plan", *session.Prepare(query)->Text(StageView::kBest));
  EXPECT_EQ(Text(session.Run(*session.ReadPlan(plan))), answer);
  EXPECT_FALSE(Session().Execute(query).ok());
}

TEST(Embedding, AFunctionKeepsWhatItCapturedAsLongAsItsSession) {
  auto offset = std::make_shared<const int64_t>(40);
  const std::weak_ptr<const int64_t> watched = offset;
  {
    Session session;
    auto shift = [by = std::move(offset)](int64_t n) { return n + *by; };
    ASSERT_TRUE(session.AddFunction(FunctionFrom("shifted", std::move(shift))).ok());
    EXPECT_EQ(Text(session.Execute("SELECT shifted(value) AS a, shifted(0) AS b "
                                   "FROM generate_series(1, 2)")),
              "a,b\n41,40\n42,40\n");
  }
  EXPECT_TRUE(watched.expired());
}

TEST(Embedding, AnErrorComesInParts) {
  Session session;
  const Error error =
      DetailsOf(session.Execute("CREATE TABLE t (amount BIGINT);\nSELECT amont FROM t").status());
  EXPECT_EQ(error.category(), ErrorCategory::kBind);
  EXPECT_THAT(error.what(), testing::AllOf(HasSubstr("amont"), Not(HasSubstr("\n"))));
  EXPECT_THAT(error.hint(), HasSubstr("amount"));
  EXPECT_EQ(error.place().value_or(Place()).line, 2);
  EXPECT_EQ(error.place().value_or(Place()).column, 8);
  EXPECT_EQ(DetailsOf(session.Execute("SELECT (").status()).category(), ErrorCategory::kParse);
  EXPECT_EQ(DetailsOf(absl::UnimplementedError("no")).category(), ErrorCategory::kUnsupported);
}

TEST(Embedding, AnAddedRuleFiresAndIsValidated) {
  const auto drop_distinct = [](const OperatorPtr& op, RuleContext& context) {
    if (op->As<Distinct>() != nullptr) context.Yield(op->input());
  };
  const auto drop_project = [](const OperatorPtr& op, RuleContext& context) {
    if (op->As<Project>() != nullptr) context.Yield(op->input());
  };
  Session session;
  ASSERT_TRUE(session.AddRule({{"DropDistinctRule", {}, drop_distinct}}).ok());
  EXPECT_FALSE(session.AddRule({{"JoinCommuteRule", {}, drop_distinct}}).ok());
  const PreparedStatement query =
      *session.Prepare("SELECT DISTINCT a FROM (VALUES (1), (1)) v (a)");
  EXPECT_EQ(Text(query.Run()), "a\n1\n1\n");
  EXPECT_THAT(*query.Text(StageView::kBest), Not(HasSubstr("Distinct")));
  EXPECT_EQ(Text(query.Run({.optimizer = {.disabled_rules = {"DropDistinctRule"}}})), "a\n1\n");

  ASSERT_TRUE(session.AddRule({{"DropProjectRule", {}, drop_project}}).ok());
  EXPECT_THAT(Text(session.Execute("SELECT 1 AS a")), HasSubstr("after DropProjectRule"));
}

TEST(Embedding, AResultComesBackAsATable) {
  Session session;
  ArrowArrayStream stream{};
  ExportArrowStream(std::make_shared<Result>(*session.Execute("SELECT 1.50 AS d, 'é' AS s")),
                    &stream);
  ASSERT_TRUE(session.AddTable("t", &stream).ok());
  EXPECT_EQ(stream.release, nullptr);
  EXPECT_EQ(Text(session.Execute("SELECT d * 2 AS d, s FROM t")), "d,s\n3.00,é\n");
}

TEST(Embedding, AnotherThreadCancelsAndTheSessionGoesOn) {
  for (const Engine engine : {Engine::kVectorized, Engine::kInterpreted}) {
    std::atomic<bool> running = false;
    SessionOptions options;
    options.budget.on_progress = [&](const Progress&) { running = true; };
    Session session(options);
    std::thread canceller([&] {
      while (!running) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      session.Cancel();
    });
    EXPECT_TRUE(absl::IsCancelled(session.Execute(kEndless, {engine}).status()));
    canceller.join();
    session.Cancel();  // Nothing runs, so it ends nothing.
    EXPECT_EQ(Text(session.Execute("SELECT 1 AS a", {engine})), "a\n1\n");
  }
}

}  // namespace
}  // namespace qe
