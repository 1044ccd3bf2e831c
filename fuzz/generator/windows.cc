#include "fuzz/generator/windows.h"

#include <algorithm>

#include "engine/base/text.h"
#include "fuzz/generator/aggregates.h"
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/selects.h"

namespace qe::fuzz {
namespace {

// Empty if a RANGE over such keys takes none.
std::string Offset(Entropy& entropy, TypeKind kind) {
  switch (kind) {
    case TypeKind::kBigint: return entropy.OneOf({"1", "2", "0", "1", "40", "9223372036854775807"});
    case TypeKind::kDouble:
    case TypeKind::kDecimal: return entropy.OneOf({"1", "0.5", "0", "2"});
    case TypeKind::kDate:
    case TypeKind::kTimestamp: return entropy.OneOf({"INTERVAL '1 day'", "INTERVAL '1 month'"});
    default: return "";
  }
}

// Without `offsets`, only the bounds that need none.
std::string Bounds(Entropy& entropy, std::optional<TypeKind> offsets) {
  constexpr std::array<std::string_view, 5> kEdges = {
      "UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING", "UNBOUNDED FOLLOWING"};
  const size_t start = entropy.Below(4);
  const size_t end = entropy.Between(std::max<size_t>(start, 1), 4);
  const auto bound = [&](size_t edge) {
    if (edge % 2 == 0) return std::string(kEdges[edge]);
    const std::string offset = offsets ? Offset(entropy, *offsets) : "";
    return offset.empty() ? std::string(kEdges[2]) : Cat({offset, kEdges[edge]});
  };
  return Cat({" BETWEEN ", bound(start), " AND ", bound(end), WriteExclusion(entropy)});
}

Term WindowTerm(std::string sql, TypeKind kind) { return {std::move(sql), kind, "", false, false}; }

// All that stands before OVER.
Term WriteWindowFunction(QueryWriter& writer, const Scope& scope) {
  Entropy& entropy = writer.entropy();
  if (entropy.Percent(writer.palette().all_syntax ? 12 : 40))
    return WindowTerm(entropy.OneOf({"ROW_NUMBER()", "RANK()", "DENSE_RANK()"}), TypeKind::kBigint);
  if (!writer.palette().all_syntax) return WriteAggregate(writer, scope);
  const TypeKind kind = PickKind(writer, scope);
  const auto operand = [&] { return WriteOperand(writer, scope, kind, 1); };
  const std::string nulls = entropy.OneOf({"", " IGNORE NULLS", "", " RESPECT NULLS"});
  switch (entropy.Below(12)) {
    case 0:
      if (entropy.Percent(50))
        return WindowTerm(entropy.OneOf({"PERCENT_RANK()", "CUME_DIST()"}), TypeKind::kDouble);
      return WindowTerm(entropy.OneOf({"NTILE(2)", "NTILE(5)"}), TypeKind::kBigint);
    case 1:
    case 2: {
      std::string args = operand();
      if (entropy.Percent(60)) {
        args += entropy.OneOf({", 1", ", 2", ", 0", ", -1"});
        if (entropy.Percent(50)) args += ", " + operand();
      }
      return WindowTerm(Cat({entropy.OneOf({"LAG(", "LEAD("}), args, ")", nulls}), kind);
    }
    case 3:
      return WindowTerm(
          Cat({entropy.OneOf({"FIRST_VALUE(", "LAST_VALUE("}), operand(), ")", nulls}), kind);
    case 4: return WindowTerm(Cat({"NTH_VALUE(", operand(), ", 2)", nulls}), kind);
    case 5: return WriteDerivedAggregate(writer, {scope.local});
    default: break;
  }
  const std::span all = CallableAggregates();
  const size_t basic = static_cast<size_t>(AggregateFunction::kMax) + 1;
  return WriteAggregateOf(writer, entropy.Pick(entropy.Percent(50) ? all.first(basic) : all),
                          {scope.local},
                          /*in_window=*/true);
}

}  // namespace

std::string WriteExclusion(Entropy& entropy) {
  if (!entropy.Percent(25)) return "";
  return " EXCLUDE " + entropy.OneOf({"CURRENT ROW", "GROUP", "TIES", "NO OTHERS"});
}

std::string WriteWindowOf(QueryWriter& writer, const Scope& scope, std::string_view unit) {
  Entropy& entropy = writer.entropy();
  const auto key = [&] { return WriteOperand(writer, scope, PickKind(writer, scope), 1); };
  std::vector<std::string> parts;
  if (entropy.Percent(writer.palette().all_syntax ? 40 : 55))
    parts.push_back("PARTITION BY " + Repeat(entropy.Between(1, 2), ", ", key));
  std::optional<TypeKind> offsets = TypeKind::kBigint;
  if (unit == "RANGE") offsets.reset();
  if (unit == "RANGE" && writer.palette().all_syntax && entropy.Percent(75)) {
    const Term only = entropy.Pick(scope.local);
    parts.push_back("ORDER BY " + WriteOrderKey(writer, only.sql));
    offsets = only.kind;
  } else if (unit == "GROUPS" || entropy.Percent(65)) {
    parts.push_back("ORDER BY " + Repeat(entropy.Between(1, 2), ", ",
                                         [&] { return WriteOrderKey(writer, key()); }));
  }
  if (!unit.empty()) {
    parts.push_back(
        Cat({unit, writer.palette().all_syntax ? Bounds(entropy, offsets)
                                               : " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"}));
  }
  return Joined(parts, " ");
}

Term WriteWindowCall(QueryWriter& writer, const Scope& scope,
                     const std::optional<std::string>& window) {
  Entropy& entropy = writer.entropy();
  Term call = WriteWindowFunction(writer, scope);
  const auto unit = [&] {
    if (writer.palette().all_syntax) return entropy.OneOf({"", "ROWS", "RANGE", "GROUPS"});
    return entropy.Percent(40) ? entropy.OneOf({"RANGE", "ROWS"}) : "";
  };
  return FinishCall(
      std::move(call),
      " OVER " + (window ? *window : Cat({"(", WriteWindowOf(writer, scope, unit()), ")"})));
}

}  // namespace qe::fuzz
