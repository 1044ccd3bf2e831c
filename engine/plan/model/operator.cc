#include "engine/plan/model/operator.h"

#include <algorithm>
#include <utility>

#include "engine/base/accountant.h"
#include "engine/base/error.h"
#include "engine/base/hash.h"
#include "engine/base/limits.h"
#include "engine/base/overloaded.h"
#include "engine/base/watch.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/properties/streams.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

template <typename Call, typename Visit>
void VisitCall(Call& call, Visit visit) {
  visit(call.argument);
  if (call.second) visit(*call.second);
  std::ranges::for_each(call.order, visit, &SortKey::expr);
  if (call.filter) visit(*call.filter);
}

// The one list of where each payload keeps expressions. `Payload` may be const.
template <typename Payload, typename Visit>
void VisitExprs(Payload& payload, Visit visit) {
  std::visit(
      [&]<typename Qualified>(Qualified& node) {
        using T = std::remove_const_t<Qualified>;
        if constexpr (std::is_same_v<T, Values>) {
          for (auto& row : node.rows) std::ranges::for_each(row, visit);
        } else if constexpr (std::is_same_v<T, Filter>) {
          std::ranges::for_each(node.predicate.conjuncts, visit);
        } else if constexpr (std::is_same_v<T, Join>) {
          std::ranges::for_each(node.predicate.conjuncts, visit);
          if (node.membership) visit(*node.membership);
        } else if constexpr (std::is_same_v<T, Project>) {
          std::ranges::for_each(node.items, visit, &ProjectItem::expr);
        } else if constexpr (std::is_same_v<T, Aggregate>) {
          std::ranges::for_each(node.keys, visit, &ProjectItem::expr);
          for (auto& call : node.calls) VisitCall(call, visit);
        } else if constexpr (std::is_same_v<T, Window>) {
          for (auto& call : node.calls) {
            VisitCall(call.aggregate, visit);
            std::ranges::for_each(call.partition, visit);
            std::ranges::for_each(call.order, visit, &SortKey::expr);
          }
        } else if constexpr (std::is_same_v<T, Sort>) {
          std::ranges::for_each(node.keys, visit, &SortKey::expr);
        } else if constexpr (std::is_same_v<T, GenerateSeries>) {
          visit(node.start);
          visit(node.stop);
        } else if constexpr (std::is_same_v<T, Unnest>) {
          std::ranges::for_each(node.lists, visit, &ProjectItem::expr);
        } else if constexpr (std::is_same_v<T, Lateral>) {
          visit(node.subquery);
        } else if constexpr (std::is_same_v<T, SetOp> || std::is_same_v<T, Recursive>) {
          for (auto& item : node.items) std::ranges::for_each(item.sources, visit);
        } else if constexpr (std::is_same_v<T, Promql>) {
          std::ranges::for_each(node.arguments, visit);
        } else {
          static_assert(std::is_same_v<T, With> || std::is_same_v<T, Ref> ||
                        std::is_same_v<T, Scan> || std::is_same_v<T, Distinct> ||
                        std::is_same_v<T, Limit> || std::is_same_v<T, Explain> ||
                        std::is_same_v<T, GroupRef>);
        }
      },
      payload);
}

}  // namespace

bool Predicate::operator==(const Predicate& other) const {
  return std::ranges::is_permutation(conjuncts, other.conjuncts);
}

uint64_t GenerateSeries::CountRows(const Value& first, const Value& last, Span span) const {
  if (first.is_null() || last.is_null()) return 0;
  const Int128 distance =
      (last.integer() - first.integer()) * (step < 0 ? -1 : 1) - (includes_stop ? 0 : 1);
  const UInt128 rows = distance < 0 ? 0 : distance / Magnitude(step) + 1;
  if (rows > kMaxRows)
    Fail(ErrorCategory::kLimit, span, "a series may have at most {} rows", kMaxRows);
  return static_cast<uint64_t>(rows);
}

void FailRecursingTooLong(Span span) {
  Fail(ErrorCategory::kLimit, span, "a recursive query may take at most {} rounds", kMaxRounds);
}

Operator::Operator(Payload payload, std::vector<OperatorPtr> inputs, Order order, Span span)
    : payload_(std::move(payload)), inputs_(std::move(inputs)), order_(order), span_(span) {
  Checkpoint();
}

// A large query's plans count against the memory limit. Most of an operator's size is in its
// properties, which have a few entries for each column.
static std::shared_ptr<const Properties> Counted(Properties properties) {
  const size_t bytes = sizeof(Operator) + sizeof(Properties) +
                       properties.columns().size() * 2 * (sizeof(Column) + sizeof(Facts));
  const auto both =
      std::make_shared<const std::pair<Properties, Charge>>(std::move(properties), Charge(bytes));
  return {both, &both->first};
}

const std::shared_ptr<const Properties>& Operator::shared_properties() const {
  if (const auto* ref = As<GroupRef>()) return ref->properties;
  // std::call_once would make a system call for each operator.
  if (is_derived_.load(std::memory_order_acquire)) return properties_;
  const std::lock_guard lock(deriving_);
  if (properties_ == nullptr) properties_ = Counted(DeriveProperties(*this));
  is_derived_.store(true, std::memory_order_release);
  return properties_;
}

const std::vector<Column>& Operator::columns() const { return properties().columns(); }

OperatorPtr Operator::With(Payload payload, std::vector<OperatorPtr> inputs) const {
  return MakeOperator(std::move(payload), std::move(inputs), span_, order_);
}

OperatorPtr Operator::WithInputs(std::vector<OperatorPtr> inputs) const {
  return With(payload_, std::move(inputs));
}

OperatorPtr MakeOperator(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                         Order order) {
  return std::make_shared<const Operator>(std::move(payload), std::move(inputs), order, span);
}

Language LanguageOf(const Operator& op) {
  const bool is_promql =
      op.As<Promql>() != nullptr ||
      (!op.inputs().empty() && op.input()->properties().kind != ResultKind::kRelation);
  return is_promql ? Language::kPromql : Language::kSql;
}

void ForEachExpr(const Operator& op, absl::FunctionRef<void(const ScalarExpr&)> visit) {
  VisitExprs(op.payload(), visit);
}

Operator::Payload MapExprs(Operator::Payload payload,
                           absl::FunctionRef<ScalarExpr(const ScalarExpr&)> rewrite) {
  VisitExprs(payload, [&](ScalarExpr& expr) { expr = rewrite(expr); });
  return payload;
}

OperatorPtr MapInputs(const OperatorPtr& op,
                      absl::FunctionRef<OperatorPtr(const OperatorPtr&)> rewrite) {
  std::vector<OperatorPtr> inputs;
  inputs.reserve(op->inputs().size());
  for (const OperatorPtr& input : op->inputs()) inputs.push_back(rewrite(input));
  return inputs == op->inputs() ? op : op->WithInputs(std::move(inputs));
}

void ForEachOperator(const Operator& root, absl::FunctionRef<void(const Operator&)> visit) {
  for (const SubplanPtr& subplan : SubplansOf(root)) ForEachOperator(*subplan->root, visit);
  for (const OperatorPtr& input : root.inputs()) ForEachOperator(*input, visit);
  visit(root);
}

uint64_t HashPlan(const Operator& op) {
  uint64_t fields = 0;  // A sum, as the order of conjuncts must not count.
  ForEachExpr(op, [&](const ScalarExpr& expr) { fields += expr.hash(); });
  if (const auto* scan = op.As<Scan>()) fields = HashBytes(scan->binding);
  if (const auto* ref = op.As<GroupRef>()) fields = ref->group;
  uint64_t hash = HashCombine(HashCombine(0, op.payload().index()), fields);
  for (const OperatorPtr& input : op.inputs()) hash = HashCombine(hash, HashPlan(*input));
  return hash;
}

bool SamePlan(const Operator& a, const Operator& b) {
  return &a == &b || (a.order() == b.order() && a.payload() == b.payload() &&
                      std::ranges::equal(a.inputs(), b.inputs(), [](const auto& x, const auto& y) {
                        return SamePlan(*x, *y);
                      }));
}

bool IsJoinFreeStream(const Operator& op) {
  if (StreamsFirstInput(op)) return IsJoinFreeStream(*op.input());
  if (const auto* set = op.As<SetOp>())
    return set->kind == SetKind::kUnionAll && IsJoinFreeStream(*op.input(0)) &&
           IsJoinFreeStream(*op.input(1));
  return op.inputs().empty() || op.As<Recursive>() != nullptr;
}

bool FixesColumnOrder(const Operator& op) {
  if (op.As<With>() != nullptr) return FixesColumnOrder(*op.input(1));
  if (const auto* join = op.As<Join>())
    return IsLeftOnly(join->kind) && FixesColumnOrder(*op.input());
  return op.As<Project>() != nullptr || op.As<Aggregate>() != nullptr || op.inputs().size() != 1 ||
         FixesColumnOrder(*op.input());
}

OperatorPtr MapBelowWiths(const OperatorPtr& root,
                          absl::FunctionRef<OperatorPtr(const OperatorPtr&)> rewrite) {
  if (root->As<With>() == nullptr) return rewrite(root);
  return root->WithInputs({root->input(0), MapBelowWiths(root->input(1), rewrite)});
}

std::vector<ProjectItem> PassThrough(std::span<const Column> columns) {
  std::vector<ProjectItem> items;
  items.reserve(columns.size());
  for (const Column& column : columns) items.push_back(ProjectItem::PassThrough(column));
  return items;
}

bool OnlyPicksColumns(const Operator& op) {
  const auto is_column = [](const ProjectItem& item) { return item.expr.AsColumn() != nullptr; };
  return op.As<Project>() != nullptr && std::ranges::all_of(op.As<Project>()->items, is_column);
}

}  // namespace qe
