#include "fuzz/round_trip.h"

#include "engine/plan/text/printer.h"
#include "engine/session/emitted_sql.h"
#include "engine/session/status.h"
#include "engine/verify/mismatch.h"

namespace qe::fuzz {

std::optional<std::string> CheckSqlRoundTrip(Session& session, const Query& query) {
  const Operator& plan = *query.plan.root;
  const absl::StatusOr<std::string> sql =
      Guarded(nullptr, [&] { return SqlOf(query, SqlDialect::kQe, session.TableNames()); });
  const auto report = [&](std::string_view problem) {
    return fmt::format("emitted SQL: {}\nthis plan\n{}is written as\n{}", problem,
                       PrintTree(query.plan.root), sql.value_or("nothing\n"));
  };
  if (!sql.ok()) return report(std::string(sql.status().message()));
  const absl::StatusOr<std::optional<Query>> again = session.BindOrApply({"<emitted>", *sql});
  if (!again.ok()) return report(std::string(again.status().message()));

  const auto shape_of = [](const Column& column) {
    return std::tuple(column.QualifiedName(), column.type().kind, column.type().scale);
  };
  const Outcome expected = OutcomeOf([&] { return Interpret(plan, query.tables); });
  const Outcome actual =
      OutcomeOf([&] { return Interpret(*(*again)->plan.root, (*again)->tables); });
  if (!std::ranges::equal(plan.columns(), (*again)->plan.root->columns(), {}, shape_of, shape_of))
    return report("its columns have other names or types");
  const std::optional<std::string> difference =
      CompareOutcomes(expected, actual, [&](const Rows& rows) {
        return CompareExactly(std::get<Rows>(expected), rows, plan.columns());
      });
  return difference ? std::optional(report(*difference)) : std::nullopt;
}

}  // namespace qe::fuzz
