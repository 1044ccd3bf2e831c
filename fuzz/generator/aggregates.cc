#include "fuzz/generator/aggregates.h"

#include <algorithm>

#include "engine/base/text.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

std::string ConstantOf(Entropy& entropy, TypeKind kind) {
  return kind == TypeKind::kBigint ? entropy.OneOf({"1", "2", "3", "-1"})
                                   : entropy.OneOf({"0.5", "0.25", "0.9", "0", "1"});
}

Term WriteBasicAggregate(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  const TypeKind kind = PickKind(writer, scope);
  std::string function = entropy.OneOf({"COUNT", "MIN", "MAX", "SUM", "SUM", "COUNT"});
  if (function == "SUM" && !IsNumeric({kind})) function = "MAX";
  if (function == "SUM" && writer.palette().all_types && entropy.Percent(30)) function = "AVG";
  const bool counts = function == "COUNT";
  const std::string argument =
      counts && entropy.Percent(50) ? "*" : WriteOperand(writer, scope, kind, 1);
  return {.sql = Cat({function, "(", argument, ")"}),
          .kind = counts ? TypeKind::kBigint : (function == "AVG" ? TypeKind::kDouble : kind),
          .is_column = false};
}

// On entry, `grouped` has only its keys.
void AddAggregates(QueryWriter& writer, const RowSource& input, RowSource& grouped) {
  Entropy& entropy = writer.entropy();
  const Scope keys = grouped.scope;
  for (size_t count = entropy.Between(1, 2); count > 0; --count)
    grouped.scope.local.push_back(WriteAggregate(writer, input.scope));
  if (!entropy.Percent(writer.palette().all_syntax ? 30 : 60)) return;
  grouped.sql += " HAVING " + Repeat(entropy.Between(1, 2), " AND ", [&] {
                   return WriteCondition(writer, entropy.Percent(50) ? keys : grouped.scope, 2);
                 });
}

}  // namespace

// The last two, which are helpers, are left out.
std::span<const AggregateContract> CallableAggregates() {
  return AllAggregates().first(static_cast<size_t>(AggregateFunction::kWeightedPercentile));
}

Term FinishCall(Term call, std::string_view over) {
  call.sql += over;
  if (call.kind != TypeKind::kList && call.kind != TypeKind::kMap) return call;
  return {.sql = Cat({"CAST(", call.sql, " AS VARCHAR)"}),
          .kind = TypeKind::kVarchar,
          .is_column = false};
}

Term WriteAggregateOf(QueryWriter& writer, const AggregateContract& contract, const Scope& scope,
                      bool in_window) {
  Entropy& entropy = writer.entropy();
  const auto operand = [&](TypeKind kind) {
    if (kind == TypeKind::kBoolean) return Cat({"(", WriteCondition(writer, scope, 0), ")"});
    // Most tables have no DOUBLE, and the function takes any number.
    const bool widens = kind == contract.parameter && kind == TypeKind::kDouble &&
                        (!writer.palette().all_types || entropy.Percent(30));
    return WriteOperand(writer, scope, widens ? TypeKind::kBigint : kind, 1);
  };
  TypeKind kind = contract.parameter ? *contract.parameter : PickKind(writer, scope);
  if (!ResultType(contract.function, {kind})) kind = TypeKind::kBigint;

  std::string inside = "*";
  if (contract.function != AggregateFunction::kCountRows) {
    const bool may_be_distinct =
        !contract.second || contract.second_is_constant || contract.observes_order;
    inside = Cat({may_be_distinct && entropy.Percent(in_window ? 20 : 30) ? "DISTINCT " : "",
                  operand(kind)});
  }
  if (contract.function == AggregateFunction::kMode) {
    if (entropy.Percent(30)) inside += " ORDER BY TRUE DESC";
  } else if (contract.second) {
    inside += ", " + (contract.second_is_constant ? ConstantOf(entropy, *contract.second)
                                                  : operand(*contract.second));
  }
  if (contract.observes_order && entropy.Percent(in_window ? 15 : 65)) {
    inside += " ORDER BY " + Repeat(entropy.Between(1, 2), ", ", [&] {
                return WriteOrderKey(writer, entropy.Pick(scope.local).sql);
              });
  }
  const Term call{.sql = Cat({contract.name, "(", inside, ")",
                              entropy.Percent(30)
                                  ? Cat({" FILTER (WHERE ", WriteCondition(writer, scope, 1), ")"})
                                  : ""}),
                  .kind = ResultType(contract.function, {kind})->kind,
                  .is_column = false};
  return in_window ? call : FinishCall(call, "");
}

Term WriteDerivedAggregate(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  const TypeKind kind = PickKind(writer, scope);
  const auto operand = [&](TypeKind of) { return WriteOperand(writer, scope, of, 1); };
  const auto term = [](std::string sql, TypeKind of) {
    return Term{.sql = std::move(sql), .kind = of, .is_column = false};
  };
  const std::string first = operand(kind);
  switch (entropy.Below(4)) {
    case 0:
      return term(Cat({"count_if(", WriteCondition(writer, scope, 0), ")"}), TypeKind::kBigint);
    case 1:
      return term(Cat({"COUNT(DISTINCT ", first, ", ", operand(PickKind(writer, scope)), ")"}),
                  TypeKind::kBigint);
    case 2: {
      const std::string value = operand(TypeKind::kBigint);
      return term(Cat({"approx_percentile_cont_with_weight(", value, ", ",
                       operand(TypeKind::kBigint), ", 0.4)"}),
                  TypeKind::kDouble);
    }
    default: break;
  }
  const std::string name = entropy.OneOf({"arg_min(", "arg_max(", "arg_max_null("});
  return term(Cat({name, first, ", ", operand(PickKind(writer, scope)), ")"}), kind);
}

Term WriteAggregate(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  const Scope local{scope.local};  // An aggregate of only outer columns may be refused.
  if (!writer.palette().all_syntax) return WriteBasicAggregate(writer, local);
  if (entropy.Percent(8)) return WriteDerivedAggregate(writer, local);
  const size_t basic = static_cast<size_t>(AggregateFunction::kMax) + 1;
  const std::span all = CallableAggregates();
  return WriteAggregateOf(writer, entropy.Pick(entropy.Percent(60) ? all.first(basic) : all),
                          local);
}

RowSource WriteGrouped(QueryWriter& writer, const RowSource& input) {
  Entropy& entropy = writer.entropy();
  RowSource grouped{input.sql, {{}, input.scope.outer}};
  std::vector<Term>& keys = grouped.scope.local;
  for (size_t count = entropy.Percent(25) ? 0 : entropy.Between(1, 2); count > 0; --count) {
    keys.push_back(entropy.Pick(input.scope.local));
    if (writer.palette().all_syntax && entropy.Percent(12))
      keys.back() = {Cat({"(", keys.back().sql, " IS NULL)"}), TypeKind::kBoolean, "", false,
                     false};
  }
  if (!keys.empty()) grouped.sql += " GROUP BY " + Joined(keys, ", ", &Term::sql);
  AddAggregates(writer, input, grouped);
  return grouped;
}

RowSource WriteGroupedInSets(QueryWriter& writer, const RowSource& input, std::string_view form) {
  Entropy& entropy = writer.entropy();
  RowSource grouped{input.sql + " GROUP BY ", {{}, input.scope.outer}};
  std::vector<Term>& keys = grouped.scope.local;
  for (size_t count = entropy.Between(1, 3); count > 0; --count) {
    const Term key = entropy.Pick(input.scope.local);
    if (std::ranges::count(keys, key.sql, &Term::sql) == 0) keys.push_back(key);
  }
  std::span<const Term> varied = keys;
  if (keys.size() > 1 && entropy.Percent(25)) {
    grouped.sql += keys[0].sql + ", ";
    varied = varied.subspan(1);
  }
  std::string sets = Joined(varied, ", ", &Term::sql);
  if (form == "GROUPING SETS") {
    sets = Cat({"(", sets, "), ", Repeat(entropy.Between(1, 2), ", ", [&] {
                  return Cat({"(", entropy.Percent(35) ? "" : entropy.Pick(varied).sql, ")"});
                })});
  }
  grouped.sql += Cat({form, " (", sets, ")"});
  const std::string asked = entropy.Percent(50) ? keys.back().sql : Joined(keys, ", ", &Term::sql);
  keys.push_back({Cat({"GROUPING(", asked, ")"}), TypeKind::kBigint, "", false, false});
  AddAggregates(writer, input, grouped);
  return grouped;
}

}  // namespace qe::fuzz
