#include "engine/sql/binding/macros.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe::sql {
namespace {

struct Synonym {
  std::string_view name;
  std::string_view canonical;
};

constexpr auto kSynonyms = std::to_array<Synonym>({
    {"ceiling", "ceil"},
    {"char_length", "length"},
    {"character_length", "length"},
    {"covar", "covar_samp"},
    {"current_timestamp", "now"},
    {"date_format", "to_char"},
    {"datepart", "date_part"},
    {"datetrunc", "date_trunc"},
    {"every", "bool_and"},
    {"ifnull", "nvl"},
    {"instr", "strpos"},
    {"mean", "avg"},
    {"pow", "power"},
    {"quantile_cont", "percentile_cont"},
    {"rand", "random"},
    {"stddev", "stddev_samp"},
    {"substring", "substr"},
    {"substring_index", "substr_index"},
    {"today", "current_date"},
    {"var", "var_samp"},
    {"var_population", "var_pop"},
    {"var_sample", "var_samp"},
    {"variance", "var_samp"},
});

// What a macro asks of its arguments.
enum class When : uint8_t {
  kAlways,
  kFirstIsNumber,
  kFirstIsNoNumber,
  kFirstIsText,
  kLastMayBeNull
};

struct Macro {
  std::string_view name;
  size_t arguments;
  std::string_view sql;
  When when = When::kAlways;
  std::string_view lacks;  // Instead of `sql`: the feature that the last argument would need.
};

// The first that fits is taken.
constexpr auto kMacros = std::to_array<Macro>({
    {"nullif", 2, "CASE WHEN $1 = $2 THEN NULL ELSE $1 END"},
    {"nvl", 2, "coalesce($1, $2)"},
    {"nvl2", 3, "CASE WHEN $1 IS NOT NULL THEN $2 ELSE $3 END"},

    {"pi", 0, "3.141592653589793e0"},
    {"nanvl", 2, "CASE WHEN isnan($1) THEN $2 ELSE CAST($1 AS DOUBLE) END"},
    {"iszero", 1, "$1 = 0"},
    {"mod", 2, "$1 % $2"},

    {"ltrim", 1, "ltrim($1, ' ')"},
    {"rtrim", 1, "rtrim($1, ' ')"},
    {"btrim", 1, "btrim($1, ' ')"},
    {"lpad", 2, "lpad($1, $2, ' ')"},
    {"rpad", 2, "rpad($1, $2, ' ')"},
    {"overlay", 3, "overlay($1, $2, $3, length($2))"},
    {"overlay", 4, "substr($1, 1, $3 - 1) || $2 || substr($1, $3 + $4)"},
    {"regexp_like", 2, "regexp_like($1, $2, '')"},
    {"regexp_like", 3, "regexp_like($1, $2, coalesce($3, ''))", When::kLastMayBeNull},
    {"regexp_replace", 3, "regexp_replace($1, $2, $3, '')"},
    {"regexp_count", 2, "regexp_count($1, $2, 1, '')"},
    {"regexp_count", 3, "regexp_count($1, $2, $3, '')"},

    {"current_date", 0, "CAST(now() AS DATE)"},
    {"date_bin", 2, "date_bin($1, $2, TIMESTAMP '1970-01-01')"},
    {.name = "from_unixtime", .arguments = 2, .lacks = "a time zone"},
    {"to_date", 1, "DATE '1970-01-01' + CAST(trunc($1) AS BIGINT)", When::kFirstIsNumber},
    {"to_date", 1, "CAST($1 AS DATE)"},
    {"to_timestamp", 1, "from_unixtime($1)", When::kFirstIsNumber},
    {"to_timestamp", 1, "CAST($1 AS TIMESTAMP)"},
    {"to_timestamp_seconds", 1, "from_unixtime(floor($1))", When::kFirstIsNumber},
    {"to_timestamp_seconds", 1, "date_trunc('second', to_timestamp($1))"},
    {"to_timestamp_millis", 1, "date_trunc('millisecond', to_timestamp($1))",
     When::kFirstIsNoNumber},
    {"to_timestamp_micros", 1, "to_timestamp($1)", When::kFirstIsNoNumber},
    {"to_unixtime", 1, "CAST($1 AS BIGINT)", When::kFirstIsNumber},
    {"to_unixtime", 1, "to_unixtime(CAST($1 AS TIMESTAMP))", When::kFirstIsText},
});

bool MayBeNull(const ScalarExpr& expr) {
  if (expr.As<expr::Coalesce>() != nullptr) return std::ranges::all_of(expr.args(), MayBeNull);
  return expr.AsLiteral() == nullptr || expr.AsLiteral()->is_null();
}

bool Holds(When when, std::span<const ScalarExpr> args) {
  switch (when) {
    case When::kFirstIsNumber: return IsNumeric(args.front().type());
    case When::kFirstIsNoNumber: return !IsNumeric(args.front().type());
    case When::kFirstIsText: return args.front().type() == kVarchar;
    case When::kLastMayBeNull: return MayBeNull(args.back());
    case When::kAlways: break;
  }
  return true;
}

}  // namespace

std::string CanonicalFunctionName(std::string_view name) {
  for (const Synonym& synonym : kSynonyms) {
    if (EqualsIgnoringCase(synonym.name, name)) return std::string(synonym.canonical);
  }
  return Lowercase(name);
}

std::optional<std::string_view> FindMacro(std::string_view name, std::span<const ScalarExpr> args) {
  for (const Macro& macro : kMacros) {
    if (macro.name != name || macro.arguments != args.size() || !Holds(macro.when, args)) continue;
    if (!macro.lacks.empty()) FailUnsupported(args.back().span(), macro.lacks);
    return macro.sql;
  }
  return std::nullopt;
}

std::vector<std::string> MacroNames() {
  std::vector<std::string> names;
  names.reserve(kSynonyms.size() + kMacros.size());
  for (const Synonym& synonym : kSynonyms) names.emplace_back(synonym.name);
  for (const Macro& macro : kMacros) names.emplace_back(macro.name);
  return names;
}

}  // namespace qe::sql
