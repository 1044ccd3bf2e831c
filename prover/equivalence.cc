#include "prover/equivalence.h"

#include <algorithm>
#include <set>

#include "prover/new_columns.h"
#include "prover/plan_identity.h"

#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/optimizer/optimizer.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"
#include "engine/plan/text/printer.h"

namespace qe::prover {
namespace {

bool IsHeldAlike(DataType a, DataType b) {
  return a.kind == TypeKind::kDecimal ? a.kind == b.kind && a.scale == b.scale : a == b;
}

// Whether the column is written as a plain NULL, which has a type only since it must.
bool IsNullLiteral(const Operator& op, const Column& column) {
  const auto is_null = [&](const ScalarExpr& expr) {
    if (expr.AsColumn() != nullptr) return IsNullLiteral(*op.input(), *expr.AsColumn());
    return expr.AsLiteral() != nullptr && expr.AsLiteral()->is_null();
  };
  if (const auto* project = op.As<Project>())
    return is_null(std::ranges::find(project->items, column, &ProjectItem::output)->expr);
  if (const auto* values = op.As<Values>()) {
    const size_t place = std::ranges::find(values->columns, column) - values->columns.begin();
    return std::ranges::all_of(values->rows, [&](const auto& row) { return is_null(row[place]); });
  }
  return std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
    return input->properties().Has(column) && IsNullLiteral(*input, column);
  });
}

// `op` with more columns. They are computed below its last ORDER BY and LIMIT, which so stay last.
OperatorPtr WithMoreColumns(const OperatorPtr& op, std::vector<ProjectItem> more) {
  if (op->As<Limit>() != nullptr || op->As<Sort>() != nullptr)
    return op->WithInputs({WithMoreColumns(op->input(), std::move(more))});
  if (!OnlyPicksColumns(*op)) {
    std::vector<ProjectItem> items = PassThrough(op->columns());
    items.insert(items.end(), more.begin(), more.end());
    return MakeOperator(Project{std::move(items)}, {op}, op->span(), OrderOver(*op));
  }
  Project project = *op->As<Project>();
  for (ProjectItem& item : more) item.expr = Inlined(item.expr, op->As<Project>()->items);
  for (const ProjectItem& item : more)
    project.items.push_back(ProjectItem::PassThrough(item.output));
  return op->With(std::move(project), {WithMoreColumns(op->input(), std::move(more))});
}

OperatorPtr Converted(const OperatorPtr& root, const std::vector<DataType>& types) {
  NewColumns mint(NewColumns::Purpose::kConversion);
  std::vector<Column> outputs = root->columns();
  std::vector<ProjectItem> conversions;
  for (size_t i = 0; i < types.size(); ++i) {
    if (IsHeldAlike(outputs[i].type(), types[i])) continue;
    const ScalarExpr value =
        IsNullLiteral(*root, outputs[i])
            ? MakeLiteral(Value(), types[i])
            : MakeCast(MakeColumnRef(outputs[i]), types[i], {}, /*tries=*/true);
    outputs[i] = mint.New(outputs[i].name(), types[i]);
    conversions.push_back({outputs[i], value});
  }
  if (conversions.empty()) return root;
  return MapBelowWiths(root, [&](const OperatorPtr& body) {
    return body->With(Project{PassThrough(outputs)}, {WithMoreColumns(body, conversions)});
  });
}

// The types in which the two plans' columns compare. Empty if some do not.
std::optional<std::vector<DataType>> CommonTypes(const Operator& first, const Operator& second) {
  if (first.columns().size() != second.columns().size()) return std::nullopt;
  std::vector<DataType> types;
  for (size_t i = 0; i < first.columns().size(); ++i) {
    const Column& a = first.columns()[i];
    const Column& b = second.columns()[i];
    const std::optional<DataType> common =
        IsNullLiteral(first, a)    ? b.type()
        : IsNullLiteral(second, b) ? a.type()
                                   : CommonType(std::array{Argument{a.type()}, Argument{b.type()}});
    if (!common) return std::nullopt;
    types.push_back(*common);
  }
  return types;
}

Tables TablesOfBoth(const Query& first, const Query& second) {
  Tables tables = first.tables;
  for (const auto& [name, table] : second.tables.by_name) {
    const auto same_column = [](const ColumnDefinition& a, const ColumnDefinition& b) {
      return a.name == b.name && a.type == b.type && a.not_null == b.not_null;
    };
    const TableSchema& own = *table.schema();
    const TableSchema& other = *tables.by_name.emplace(name, table).first->second.schema();
    if (!std::ranges::equal(own.columns, other.columns, same_column) ||
        own.unique_keys != other.unique_keys || own.checks != other.checks)
      Fail(ErrorCategory::kInput, std::nullopt, "the two queries define table '{}' differently",
           name);
  }
  return tables;
}

// The plans that the optimizer can make of `root` with no observed fact, and `root` itself.
std::set<size_t> FormsOf(const OperatorPtr& root, Stage stage, PlanIdentities& identities) {
  const OperatorPtr for_any_data = TrustingOnly(root, {});
  std::set<size_t> forms = {identities.Of(*for_any_data)};
  if (stage != Stage::kBound) return forms;
  const Optimizer optimizer(for_any_data, {});
  forms.insert({identities.Of(*optimizer.rewritten()), identities.Of(*optimizer.best())});
  for (const OperatorPtr& plan : optimizer.AllAlternatives().plans)
    forms.insert(identities.Of(*plan));
  return forms;
}

bool ComeToOnePlan(const Question& question, Stage first, Stage second) {
  if (PrintTree(question.first) == PrintTree(question.second)) return true;
  PlanIdentities identities;
  const std::set<size_t> forms = FormsOf(question.first, first, identities);
  return std::ranges::any_of(FormsOf(question.second, second, identities),
                             [&](size_t form) { return forms.contains(form); });
}

}  // namespace

Verdict CompareQueries(const Query& first, const Query& second, const Effort& effort,
                       bool counts_errors) {
  const OperatorPtr& a = first.WithoutExplain();
  const OperatorPtr& b = second.WithoutExplain();
  const std::optional<std::vector<DataType>> types = CommonTypes(*a, *b);
  if (!types) {
    const auto types_of = [](const Operator& plan) {
      return Joined(plan.columns(), ", ",
                    [](const Column& column) { return NameOf(column.type()); });
    };
    return {.kind = Verdict::Kind::kDiffer,
            .reason = fmt::format("the first gives ({}), and the second ({})", types_of(*a),
                                  types_of(*b))};
  }
  Question question{.first = Converted(a, *types),
                    .second = Converted(b, *types),
                    .tables = TablesOfBoth(first, second),
                    .counts_errors = counts_errors,
                    .allows_any_tie = true};

  // A proof rests on the optimizer's rules, so random rows get their chance to contradict it.
  const bool is_proved = ComeToOnePlan(question, first.plan.stage, second.plan.stage);
  constexpr size_t kTriesOfProof = 200;
  const Effort spot_check{.tries = std::min(effort.tries, kTriesOfProof), .seed = effort.seed};
  Verdict verdict = Decide(question, is_proved ? spot_check : effort);
  if (!verdict.counterexample) return is_proved ? Verdict{Verdict::Kind::kProved} : verdict;
  if (!verdict.counterexample->is_of_error) return verdict;
  // Two different answers say more than an overflow does.
  question.counts_errors = false;
  Verdict of_rows = Decide(question, effort);
  if (of_rows.counterexample) return of_rows;
  verdict.bound = of_rows.bound;
  return verdict;
}

}  // namespace qe::prover
