#include "fuzz/features.h"

#include <algorithm>

#include "engine/base/overloaded.h"
#include "engine/plan/properties/join_keys.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/text/notation.h"
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/calls.h"
#include "fuzz/generator/query_writer.h"
#include "fuzz/generator/typed_terms.h"

namespace qe::fuzz {
namespace {

constexpr std::array<std::string_view, 4> kSubqueryNames = {"scalar", "exists", "in", "rows"};
constexpr size_t kManyJoins = 12;

template <typename Names, typename Enum>
std::string_view NameIn(const Names& names, Enum value) {
  return names[static_cast<size_t>(value)];
}

size_t JoinsIn(const Operator& op) {
  size_t joins = op.As<Join>() != nullptr ? 1 : 0;
  for (const OperatorPtr& input : op.inputs()) joins += JoinsIn(*input);
  return joins;
}

class FeatureFinder {
 public:
  std::set<std::string> found;

  void Visit(const Operator& op) {
    if (IsPinned(op.order())) found.emplace(NameIn(kOrderNames, op.order()));
    std::visit(Overloaded{
                   [&](const Join& join) { VisitJoin(join, op); },
                   [&](const Window& window) { VisitWindow(window, op); },
                   [&](const Aggregate& aggregate) { VisitAggregate(aggregate, op); },
                   [&](const SetOp& set) { found.emplace(NameIn(kSetNames, set.kind)); },
                   [&](const Recursive& recursive) {
                     found.emplace(recursive.distinct ? "recursive/distinct" : "recursive/all");
                   },
                   [&](const Lateral& lateral) {
                     found.emplace(lateral.keeps_unmatched ? "lateral/left" : "lateral/inner");
                   },
                   [&](const Unnest& unnest) {
                     found.emplace(unnest.keeps_empty ? "unnest/left" : "unnest/inner");
                     Note("unnest/zipped", unnest.lists.size() > 1);
                   },
                   [&](const Values& values) { Note("values", values.rows.size() > 1); },
                   [&](const GenerateSeries&) { found.emplace("series"); },
                   [&](const Scan& scan) { VisitTable(*scan.table); },
                   [&](const With&) { found.emplace("with"); },
                   [&](const Distinct&) { found.emplace("distinct"); },
                   [&](const Sort&) { found.emplace("sort"); },
                   [&](const Limit&) { found.emplace("limit"); },
                   [](const auto&) {},
               },
               op.payload());
    ForEachExpr(op, [&](const ScalarExpr& expr) { VisitExpr(expr); });
  }

  void Note(const char* feature, bool is_there) {
    if (is_there) found.insert(feature);
  }

 private:
  void NoteKey(std::string_view owner, const ScalarExpr& key, const Operator& op) {
    if (!FactsOf(key, op).not_null) found.insert(Cat({owner, "/nullable-key"}));
    if (key.type() == kVarchar) found.insert(Cat({owner, "/string-key"}));
  }

  void VisitTable(const TableSchema& table) {
    for (const std::vector<size_t>& key : table.unique_keys)
      found.insert(key.size() == 1 ? "table/key" : "table/composite-key");
    Note("table/foreign-key", !table.foreign_keys.empty());
    Note("table/check", !table.checks.empty());
    for (const ColumnDefinition& column : table.columns)
      Note("table/default", !column.default_sql.empty());
  }

  void VisitExpr(const ScalarExpr& expr) {
    for (const ScalarExpr& arg : expr.args()) VisitExpr(arg);
    Note("is-distinct", expr.As<expr::IsDistinct>() != nullptr);
    if (const auto* each = expr.As<expr::ForEachItem>()) {
      found.emplace(each->filters ? "lambda/filter" : "lambda/transform");
      Note("lambda/capture", expr.args().size() > 1);
    } else if (const auto* cast = expr.As<expr::Cast>()) {
      Note("try-cast", cast->tries);
    } else if (const expr::Application* call = expr.AsApplication()) {
      found.insert(Cat({"function/", call->function->name}));
    } else if (const auto* subquery = expr.As<expr::Subquery>()) {
      const Subplan& subplan = *subquery->plan;
      found.insert(
          Cat({subplan.is_correlated() ? "correlated/" : "uncorrelated/",
               subquery->op == CompareOp::kEqual ? NameIn(kSubqueryNames, subplan.kind) : "any"}));
      Note("correlated/grandparent", std::ranges::any_of(subplan.correlation, [](const auto& ref) {
             return ref.outer_depth > 1;
           }));
    }
  }

  void VisitJoin(const Join& join, const Operator& op) {
    found.emplace(NameIn(kJoinNames, join.kind));
    const JoinKeys keys = SplitJoinKeys(op);
    for (const ScalarExpr& key : keys.right) NoteKey("join", key, op);
    Note("join/nested-loop", keys.right.empty() && !keys.residual.empty());
    Note("join/null-aware-hashed", NullAwareKeys(op).has_value());
    Note("join/nulls-match", std::ranges::count(keys.nulls_match, true) > 0);
    Note("join/screened-key", keys.is_screened);
    Note("join/large", JoinsIn(op) >= kManyJoins);
    Note("join/mixed-chain", std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
           return input->As<Join>() != nullptr && input->As<Join>()->kind != join.kind;
         }));
  }

  void VisitAggregate(const Aggregate& aggregate, const Operator& op) {
    found.insert(aggregate.keys.empty() ? "aggregate/global" : "aggregate/grouped");
    for (const ProjectItem& key : aggregate.keys) NoteKey("aggregate", key.expr, op);
    for (const AggregateCall& call : aggregate.calls) {
      found.insert(Cat({"aggregate/", NameOf(call.function)}));
      Note("aggregate/filter", call.filter.has_value());
      Note("aggregate/distinct", call.distinct);
      Note("aggregate/ordered", !call.order.empty());
    }
  }

  void VisitWindow(const Window& window, const Operator& op) {
    for (const WindowCall& call : window.calls) {
      const auto& [unit, start, end, exclusion] = call.frame;
      found.insert(
          Cat({"window/", call.ranking ? NameOf(*call.ranking) : NameOf(call.aggregate.function)}));
      if (!call.ranking) {
        found.insert(
            Cat({"window/", call.frame.is_whole() ? "whole" : NameIn(kFrameUnitNames, unit),
                 start.offset || end.offset ? "-offset" : ""}));
      }
      Note("window/filter", call.aggregate.filter.has_value());
      Note("window/unordered-rank", call.ranking && call.order.empty());
      Note("window/string-argument", call.aggregate.argument.type() == kVarchar);
      for (const ScalarExpr& key : call.partition) NoteKey("window", key, op);
    }
    Note("window/several", window.calls.size() > 1);
    for (const Operator* below = &op; !below->inputs().empty(); below = below->input().get()) {
      Note("window/joined", below->As<Join>() != nullptr);
      Note("window/grouped", below->As<Aggregate>() != nullptr);
    }
  }
};

}  // namespace

std::set<std::string> FeaturesOf(const Verdict& verdict) {
  FeatureFinder finder;
  std::set<const Operator*> seen;  // Alternatives share most of their operators.
  for (const OperatorPtr& plan : verdict.plans) {
    ForEachOperator(*plan, [&](const Operator& op) {
      if (seen.insert(&op).second) finder.Visit(op);
    });
  }
  finder.Note("outcome/error", !verdict.answer);
  finder.Note("outcome/rows", verdict.answer && !verdict.answer->empty());
  finder.Note("outcome/no-rows", verdict.answer && verdict.answer->empty());
  finder.Note("outcome/lowering-refusal", verdict.refusals > 0);
  return std::move(finder.found);
}

std::vector<std::string> FeatureNames() {
  std::vector<std::string> names(kJoinNames.begin(), kJoinNames.end());
  names.insert(names.end(), kSetNames.begin(), kSetNames.end());
  names.insert(names.end(), kOrderNames.begin() + static_cast<size_t>(Order::kPinnedBySum),
               kOrderNames.end());
  const auto add = [&](std::string_view group, std::initializer_list<std::string_view> members) {
    for (const std::string_view member : members) {
      std::string name = Cat({group, member});
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
  };
  add("", {"distinct", "sort", "limit", "values", "series", "with", "is-distinct", "try-cast"});
  add("table/", {"key", "composite-key", "foreign-key", "check", "default"});
  add("recursive/", {"all", "distinct"});
  add("lateral/", {"inner", "left"});
  add("unnest/", {"inner", "left", "zipped"});
  add("lambda/", {"filter", "transform", "capture"});
  add("join/", {"nullable-key", "string-key", "nested-loop", "null-aware-hashed", "nulls-match",
                "screened-key", "large", "mixed-chain"});
  add("aggregate/",
      {"global", "grouped", "nullable-key", "string-key", "filter", "distinct", "ordered"});
  for (const AggregateContract& contract : CallableAggregates()) add("aggregate/", {contract.name});
  add("window/", {"ROW_NUMBER",
                  "RANK",
                  "DENSE_RANK",
                  "COUNT",
                  "SUM",
                  "AVG",
                  "MIN",
                  "MAX",
                  "FIRST_VALUE",
                  "LAST_VALUE",
                  "NTH_VALUE",
                  "whole",
                  "range",
                  "rows",
                  "groups",
                  "range-offset",
                  "rows-offset",
                  "groups-offset",
                  "filter",
                  "unordered-rank",
                  "nullable-key",
                  "string-key",
                  "string-argument",
                  "several",
                  "joined",
                  "grouped"});
  add("uncorrelated/", {"scalar", "exists", "in", "any"});
  add("correlated/", {"scalar", "exists", "in", "any", "rows", "grandparent"});
  for (const Function* function : CallableFunctions()) add("function/", {function->name});
  for (const Function* function : GenericFunctions()) add("function/", {function->name});
  add("outcome/", {"rows", "no-rows", "error", "lowering-refusal"});
  names.emplace_back(kPartsAddedUp);
  return names;
}

}  // namespace qe::fuzz
