// The part of QueryWriter that writes aggregates and GROUP BY.
#include <algorithm>

#include "engine/base/text.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {
namespace {

std::string ConstantOf(Entropy& entropy, TypeKind kind) {
  return kind == TypeKind::kBigint ? entropy.OneOf({"1", "2", "3", "-1"})
                                   : entropy.OneOf({"0.5", "0.25", "0.9", "0", "1"});
}

}  // namespace

// Only rules use the last.
std::span<const AggregateContract> CallableAggregates() {
  return AllAggregates().first(static_cast<size_t>(AggregateFunction::kOnly));
}

Term QueryWriter::BasicAggregate(const Scope& scope) {
  const TypeKind kind = KindIn(scope);
  std::string function = entropy_.OneOf({"COUNT", "MIN", "MAX", "SUM", "SUM", "COUNT"});
  if (function == "SUM" && !IsNumeric({kind})) function = "MAX";
  if (function == "SUM" && palette_.all_types && entropy_.Percent(30)) function = "AVG";
  const bool counts = function == "COUNT";
  const std::string argument = counts && entropy_.Percent(50) ? "*" : Operand(scope, kind, 1);
  return {.sql = Cat({function, "(", argument, ")"}),
          .kind = counts ? TypeKind::kBigint : (function == "AVG" ? TypeKind::kDouble : kind),
          .is_column = false};
}

Term QueryWriter::AggregateOf(const AggregateContract& contract, const Scope& scope,
                              bool in_window) {
  const auto operand = [&](TypeKind kind) {
    if (kind == TypeKind::kBoolean) return Cat({"(", Condition(scope, 0), ")"});
    // Most tables have no DOUBLE, and the function takes any number.
    const bool widens = kind == contract.parameter && kind == TypeKind::kDouble &&
                        (!palette_.all_types || entropy_.Percent(30));
    return Operand(scope, widens ? TypeKind::kBigint : kind, 1);
  };
  TypeKind kind = contract.parameter ? *contract.parameter : KindIn(scope);
  if (!ResultType(contract.function, {kind})) kind = TypeKind::kBigint;

  std::string inside = "*";
  if (contract.function != AggregateFunction::kCountRows) {
    const bool may_be_distinct =
        !in_window && (!contract.second || contract.second_is_constant || contract.observes_order);
    inside = Cat({may_be_distinct && entropy_.Percent(30) ? "DISTINCT " : "", operand(kind)});
  }
  if (contract.second) {
    inside += ", " + (contract.second_is_constant ? ConstantOf(entropy_, *contract.second)
                                                  : operand(*contract.second));
  }
  if (contract.observes_order && !in_window && entropy_.Percent(65)) {
    inside += " ORDER BY " + Repeat(entropy_.Between(1, 2), ", ",
                                    [&] { return OrderKey(entropy_.Pick(scope.local).sql); });
  }
  return {
      .sql = Cat({contract.name, "(", inside, ")",
                  entropy_.Percent(30) ? Cat({" FILTER (WHERE ", Condition(scope, 1), ")"}) : ""}),
      .kind = ResultType(contract.function, {kind})->kind,
      .is_column = false};
}

Term QueryWriter::Aggregate(const Scope& scope) {
  const Scope local{scope.local};  // An aggregate of only outer columns may be refused.
  if (!palette_.all_syntax) return BasicAggregate(local);
  const size_t basic = static_cast<size_t>(AggregateFunction::kMax) + 1;
  const std::span all = CallableAggregates();
  return AggregateOf(entropy_.Pick(entropy_.Percent(60) ? all.first(basic) : all), local);
}

// So far, `grouped` has its keys.
void QueryWriter::AddAggregates(const Source& input, Source& grouped) {
  const Scope keys = grouped.scope;
  for (size_t count = entropy_.Between(1, 2); count > 0; --count)
    grouped.scope.local.push_back(Aggregate(input.scope));
  if (!entropy_.Percent(palette_.all_syntax ? 30 : 60)) return;
  grouped.sql += " HAVING " + Repeat(entropy_.Between(1, 2), " AND ", [&] {
                   return Condition(entropy_.Percent(50) ? keys : grouped.scope, 2);
                 });
}

Source QueryWriter::Grouped(const Source& input) {
  Source grouped{input.sql, {{}, input.scope.outer}};
  std::vector<Term>& keys = grouped.scope.local;
  for (size_t count = entropy_.Percent(25) ? 0 : entropy_.Between(1, 2); count > 0; --count) {
    keys.push_back(entropy_.Pick(input.scope.local));
    if (palette_.all_syntax && entropy_.Percent(12))
      keys.back() = {Cat({"(", keys.back().sql, " IS NULL)"}), TypeKind::kBoolean, "", false,
                     false};
  }
  if (!keys.empty()) grouped.sql += " GROUP BY " + Joined(keys, ", ", &Term::sql);
  AddAggregates(input, grouped);
  return grouped;
}

Source QueryWriter::GroupedInSets(const Source& input, std::string_view form) {
  Source grouped{input.sql + " GROUP BY ", {{}, input.scope.outer}};
  std::vector<Term>& keys = grouped.scope.local;
  for (size_t count = entropy_.Between(1, 3); count > 0; --count) {
    const Term key = entropy_.Pick(input.scope.local);
    if (std::ranges::count(keys, key.sql, &Term::sql) == 0) keys.push_back(key);
  }
  std::span<const Term> varied = keys;
  if (keys.size() > 1 && entropy_.Percent(25)) {
    grouped.sql += keys[0].sql + ", ";
    varied = varied.subspan(1);
  }
  std::string sets = Joined(varied, ", ", &Term::sql);
  if (form == "GROUPING SETS") {
    sets = Cat({"(", sets, "), ", Repeat(entropy_.Between(1, 2), ", ", [&] {
                  return Cat({"(", entropy_.Percent(35) ? "" : entropy_.Pick(varied).sql, ")"});
                })});
  }
  grouped.sql += Cat({form, " (", sets, ")"});
  const std::string asked = entropy_.Percent(50) ? keys.back().sql : Joined(keys, ", ", &Term::sql);
  keys.push_back({Cat({"GROUPING(", asked, ")"}), TypeKind::kBigint, "", false, false});
  AddAggregates(input, grouped);
  return grouped;
}

}  // namespace qe::fuzz
