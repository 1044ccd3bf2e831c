#include "fuzz/against/sql_features.h"

#include <algorithm>

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"

namespace qe::fuzz {
namespace {

std::string Member(std::string_view group, std::string_view name) {
  return fmt::format("{}/{}", group, Lowercase(name));
}

std::string GroupOfFeature(const std::string& feature) {
  return feature.substr(0, feature.find('/'));
}

// Empty for the types that every engine is expected to have.
std::string_view TypeFeature(TypeKind kind) {
  switch (kind) {
    case TypeKind::kBoolean:
    case TypeKind::kBigint:
    case TypeKind::kNull: return "";
    case TypeKind::kDouble: return "type/double";
    case TypeKind::kDecimal: return "type/decimal";
    case TypeKind::kVarchar: return "type/varchar";
    case TypeKind::kDate: return "type/date";
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNs: return "type/timestamp";
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs: return "type/timestamptz";
    case TypeKind::kInterval: return "type/interval";
    case TypeKind::kTime: return "type/time";
    case TypeKind::kBlob: return "type/blob";
    case TypeKind::kUuid: return "type/uuid";
    case TypeKind::kList: return "type/list";
    case TypeKind::kStruct: return "type/struct";
    case TypeKind::kMap: return "type/map";
  }
  return "";
}

std::string_view JoinFeature(JoinKind kind) {
  switch (kind) {
    case JoinKind::kInner: return "join/inner";
    case JoinKind::kLeft: return "join/left";
    case JoinKind::kFull: return "join/full";
    case JoinKind::kSemi: return "join/semi";
    case JoinKind::kAnti:
    case JoinKind::kNullAwareAnti: return "join/anti";
  }
  return "";
}

std::string_view SetFeature(SetKind kind) {
  switch (kind) {
    case SetKind::kUnionAll: return "set/union";
    case SetKind::kIntersectAll: return "set/intersect";
    case SetKind::kExceptAll: return "set/except";
  }
  return "";
}

std::string_view SubqueryFeature(const expr::Subquery& subquery) {
  switch (subquery.plan->kind) {
    case SubqueryKind::kScalarOfVector:
    case SubqueryKind::kScalar: return "subquery/scalar";
    case SubqueryKind::kExists: return "subquery/exists";
    case SubqueryKind::kIn:
      return subquery.op == CompareOp::kEqual ? "subquery/in" : "subquery/any";
    case SubqueryKind::kRows: return "join/lateral";
  }
  return "";
}

std::string_view CastFeature(DataType from, DataType to) {
  if (from == kVarchar) return "cast/from-text";
  return to == kVarchar ? "cast/to-text" : "cast/other";
}

class SqlFeatureFinder {
 public:
  SqlFeatures found;

  void Visit(const Operator& op) {
    std::visit(Overloaded{
                   [&](const Scan& scan) {
                     // The engine is sent the whole table, whichever columns the query reads.
                     for (const ColumnDefinition& column : scan.table->columns) {
                       if (column.type != kVarchar) Note(TypeFeature(column.type.kind));
                     }
                   },
                   [&](const Join& join) { Note(JoinFeature(join.kind)); },
                   [&](const SetOp& set) { Note(SetFeature(set.kind)); },
                   [&](const Aggregate& aggregate) {
                     Note("group-by", !aggregate.keys.empty());
                     for (const AggregateCall& call : aggregate.calls) VisitCall(call, op);
                   },
                   [&](const Window& window) {
                     for (const WindowCall& call : window.calls) VisitWindowCall(call, op);
                   },
                   [&](const Limit& limit) {
                     Note("limit", limit.count.has_value());
                     Note("offset", limit.offset > 0);
                   },
                   [&](const Values& values) { Note("values", values.rows.size() > 1); },
                   [&](const Recursive&) { Note("recursive"); },
                   [&](const Unnest&) { Note("unnest"); },
                   [&](const GenerateSeries&) { Note("series"); },
                   [&](const With&) { Note("with"); },
                   [&](const Distinct&) { Note("distinct"); },
                   [&](const Sort& sort) {
                     Note("order-by");
                     VisitOrder(sort.keys, op);
                   },
                   [](const auto&) {},
               },
               op.payload());
    ForEachExpr(op, [&](const ScalarExpr& expr) { VisitExpr(expr); });
  }

 private:
  void Note(std::string_view feature, bool is_there = true) {
    if (is_there && !feature.empty()) found.emplace(feature);
  }

  void VisitOrder(const std::vector<SortKey>& keys, const Operator& op) {
    for (const SortKey& key : keys) {
      Note(kDefaultNullOrderFeature,
           key.nulls_first == key.descending && !FactsOf(key.expr, op).not_null);
    }
  }

  void VisitCall(const AggregateCall& call, const Operator& op) {
    VisitOrder(call.order, op);
    Note(Member("aggregate", NameOf(call.function)));
    Note("aggregate/distinct", call.distinct);
    Note("aggregate/filter", call.filter.has_value());
    Note("aggregate/order-by", !call.order.empty());
    Note(TypeFeature(call.output.type().kind));
  }

  void VisitWindowCall(const WindowCall& call, const Operator& op) {
    VisitOrder(call.order, op);
    if (call.ranking) return Note(Member("window", NameOf(*call.ranking)));
    VisitCall(call.aggregate, op);
    const auto& [unit, start, end, exclusion] = call.frame;
    Note("window/aggregate");
    Note("window/rows", unit == FrameUnit::kRows);
    Note("window/groups", unit == FrameUnit::kGroups);
    Note("window/range-offset", unit == FrameUnit::kRange && (start.offset || end.offset));
    Note("window/exclude", exclusion != FrameExclusion::kNoOthers);
  }

  void VisitExpr(const ScalarExpr& expr) {
    for (const ScalarExpr& arg : expr.args()) VisitExpr(arg);
    Note(TypeFeature(expr.type().kind));
    Note("case", expr.As<expr::Case>() != nullptr);
    Note("coalesce", expr.As<expr::Coalesce>() != nullptr);
    Note("in-list", expr.As<expr::InList>() != nullptr);
    Note("is-distinct", expr.As<expr::IsDistinct>() != nullptr);
    Note("is-null", expr.As<expr::IsNull>() != nullptr);
    Note("lambda", expr.As<expr::ForEachItem>() != nullptr);
    Note("logic/not", expr.As<expr::Not>() != nullptr);
    if (const auto* connective = expr.As<expr::Connective>()) {
      Note(connective->decisive ? "logic/or" : "logic/and");
    } else if (const auto* compare = expr.As<expr::Compare>()) {
      Note(Member("compare", SymbolOf(compare->op)));
    } else if (const auto* cast = expr.As<expr::Cast>()) {
      Note(CastFeature(expr.arg(0).type(), expr.type()));
      Note("cast/try", cast->tries);
    } else if (const expr::Application* call = expr.AsApplication()) {
      Note(Member("function", call->function->name));
    } else if (const auto* subquery = expr.As<expr::Subquery>()) {
      Note(SubqueryFeature(*subquery));
      Note("subquery/correlated", subquery->plan->is_correlated());
    }
  }
};

}  // namespace

SqlFeatures SqlFeaturesOf(const Operator& plan) {
  SqlFeatureFinder finder;
  ForEachOperator(plan, [&](const Operator& op) { finder.Visit(op); });
  return std::move(finder.found);
}

SqlFeatures AllSqlFeatures() {
  SqlFeatures all = {
      "case",    "coalesce",    "distinct", kErrorsFeature, "group-by", "in-list",
      "is-null", "is-distinct", "lambda",   "limit",        "offset",   "order-by",
      "series",  "recursive",   "unnest",   "values",       "with",     kDefaultNullOrderFeature};
  const auto add = [&](std::string_view group, std::initializer_list<std::string_view> members) {
    for (const std::string_view member : members) all.insert(Member(group, member));
  };
  add("aggregate", {"distinct", "filter", "order-by"});
  add("cast", {"from-text", "to-text", "other", "try"});
  add("compare", {"=", "<>", "<", "<=", ">", ">="});
  add("join", {"inner", "left", "full", "semi", "anti", "lateral"});
  add("logic", {"and", "or", "not"});
  add("set", {"union", "intersect", "except"});
  add("subquery", {"scalar", "exists", "in", "any", "correlated"});
  add("window", {"row_number", "rank", "dense_rank", "aggregate", "rows", "groups", "range-offset",
                 "exclude"});
  for (const AggregateContract& contract : AllAggregates()) add("aggregate", {contract.name});
  for (const Function& function : AllFunctions()) add("function", {function.name});
  for (const TypeKind kind : kAllTypeKinds) all.emplace(TypeFeature(kind));
  all.erase("");
  return all;
}

std::optional<std::string> LeftOut::Add(std::string_view name) {
  std::vector<std::string> known;
  for (const std::string& feature : AllSqlFeatures())
    known.insert(known.end(), {feature, GroupOfFeature(feature)});
  const std::string wanted = Lowercase(Trim(name));
  if (std::ranges::count(known, wanted) > 0) {
    names_.insert(wanted);
    return std::nullopt;
  }
  const std::string suggestion = Suggest(wanted, known);
  return fmt::format("{} is no feature; {}", QuoteBriefly(name),
                     suggestion.empty() ? "qe-fuzz --list-features lists them" : suggestion);
}

std::optional<std::string> LeftOut::FindIn(const SqlFeatures& features) const {
  for (const std::string& feature : features) {
    if (names_.contains(feature) || names_.contains(GroupOfFeature(feature))) return feature;
  }
  return std::nullopt;
}

}  // namespace qe::fuzz
