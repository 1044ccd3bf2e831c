#include "engine/sql/binding/macros.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"

namespace qe::sql {
namespace {

struct Synonym {
  std::string_view name;
  std::string_view canonical;
};

constexpr auto kSynonyms = std::to_array<Synonym>({
    {"apply", "array_transform"},
    {"array", "make_array"},
    {"array_apply", "array_transform"},
    {"array_cat", "array_concat"},
    {"array_contains", "array_has"},
    {"array_cosine_distance", "cosine_distance"},
    {"array_dot_product", "inner_product"},
    {"array_empty", "empty"},
    {"array_extract", "array_element"},
    {"array_indexof", "array_position"},
    {"array_inner_product", "inner_product"},
    {"array_join", "array_to_string"},
    {"array_push_back", "array_append"},
    {"array_push_front", "array_prepend"},
    {"array_value", "make_array"},
    {"array_zip", "arrays_zip"},
    {"arrays_overlap", "array_has_any"},
    {"base64", "to_base64"},
    {"ceiling", "ceil"},
    {"char_length", "length"},
    {"character_length", "length"},
    {"covar", "covar_samp"},
    {"current_timestamp", "now"},
    {"date_format", "to_char"},
    {"datediff", "date_diff"},
    {"datepart", "date_part"},
    {"datesub", "date_sub"},
    {"datetrunc", "date_trunc"},
    {"dayofmonth", "day"},
    {"dayofweek", "dow"},
    {"dayofyear", "doy"},
    {"dot_product", "inner_product"},
    {"element_at", "map_extract"},
    {"every", "bool_and"},
    {"ifnull", "nvl"},
    {"iif", "if"},
    {"instr", "strpos"},
    {"json_extract_path", "json_extract"},
    {"json_extract_path_text", "json_extract_string"},
    {"lcase", "lower"},
    {"len", "length"},
    {"make_list", "make_array"},
    {"mean", "avg"},
    {"pow", "power"},
    {"prefix", "starts_with"},
    {"quantile_cont", "percentile_cont"},
    {"rand", "random"},
    {"regexp_matches", "regexp_like"},
    {"sign", "signum"},
    {"split", "string_split"},
    {"stddev", "stddev_samp"},
    {"str_split", "string_split"},
    {"string_split_regex", "regexp_split_to_array"},
    {"string_to_list", "string_to_array"},
    {"strlen", "octet_length"},
    {"struct_extract", "get_field"},
    {"substring", "substr"},
    {"substring_index", "substr_index"},
    {"suffix", "ends_with"},
    {"today", "current_date"},
    {"transform", "array_transform"},
    {"ucase", "upper"},
    {"unhex", "from_hex"},
    {"var", "var_samp"},
    {"var_population", "var_pop"},
    {"var_sample", "var_samp"},
    {"variance", "var_samp"},
    {"weekday", "dow"},
    {"weekofyear", "week"},
});

using MacroArguments = std::span<const ScalarExpr>;

template <TypeKind kKind>
bool FirstIs(MacroArguments args) {
  return args[0].type().kind == kKind;
}
bool FirstIsNumber(MacroArguments args) { return IsNumeric(args[0].type()); }
bool FirstIsNoNumber(MacroArguments args) { return !IsNumeric(args[0].type()); }
bool FirstIsTimestamp(MacroArguments args) { return IsTimestamp(args[0].type()); }
bool FirstHasNanoseconds(MacroArguments args) { return CountsNanoseconds(args[0].type()); }
bool FirstIsNested(MacroArguments args) { return IsNested(args[0].type()); }
bool SecondIsDate(MacroArguments args) { return args[1].type() == kDate; }
bool SecondIsTimeOfDay(MacroArguments args) { return args[1].type() == kTimeOfDay; }
bool SomeIsText(MacroArguments args) {
  return std::ranges::count(args, kVarchar, &ScalarExpr::type) > 0;
}

bool MayBeNull(const ScalarExpr& expr) {
  if (expr.As<expr::Coalesce>() != nullptr) return std::ranges::all_of(expr.args(), MayBeNull);
  return expr.AsLiteral() == nullptr || expr.AsLiteral()->is_null();
}
bool LastMayBeNull(MacroArguments args) { return MayBeNull(args.back()); }

constexpr auto kFirstIsText = FirstIs<TypeKind::kVarchar>;
constexpr auto kFirstIsList = FirstIs<TypeKind::kList>;
constexpr auto kFirstIsMap = FirstIs<TypeKind::kMap>;

struct Macro {
  std::string_view name;
  size_t arguments;
  std::string_view sql;
  bool (*fits)(MacroArguments) = nullptr;
};

// The first that fits is taken.
constexpr auto kMacros = std::to_array<Macro>({
    {"nullif", 2, "CASE WHEN $1 = $2 THEN NULL ELSE $1 END"},
    {"if", 3, "CASE WHEN $1 THEN $2 ELSE $3 END"},
    {"nvl", 2, "coalesce($1, $2)"},
    {"nvl2", 3, "CASE WHEN $1 IS NOT NULL THEN $2 ELSE $3 END"},

    {"pi", 0, "3.141592653589793e0"},
    {"nanvl", 2, "CASE WHEN isnan($1) THEN $2 ELSE CAST($1 AS DOUBLE) END"},
    {"iszero", 1, "$1 = 0"},
    {"isinf", 1, "abs($1) = DOUBLE 'inf'"},
    {"isfinite", 1, "abs($1) < DOUBLE 'inf'"},
    {"mod", 2, "$1 % $2"},

    {"ltrim", 1, "ltrim($1, ' ')"},
    {"rtrim", 1, "rtrim($1, ' ')"},
    {"btrim", 1, "btrim($1, ' ')"},
    {"lpad", 2, "lpad($1, $2, ' ')"},
    {"rpad", 2, "rpad($1, $2, ' ')"},
    {"overlay", 3, "overlay($1, $2, $3, length($2))"},
    {"overlay", 4, "substr($1, 1, $3 - 1) || $2 || substr($1, $3 + $4)"},
    {"regexp_like", 2, "regexp_like($1, $2, '')"},
    {"regexp_like", 3, "regexp_like($1, $2, coalesce($3, ''))", LastMayBeNull},
    {"regexp_replace", 3, "regexp_replace($1, $2, $3, '')"},
    {"regexp_count", 2, "regexp_count($1, $2, 1, '')"},
    {"regexp_count", 3, "regexp_count($1, $2, $3, '')"},
    {"regexp_full_match", 2, "regexp_like($1, '^(?:' || $2 || ')$')"},
    {"regexp_extract", 2, "regexp_extract($1, $2, 0, '')"},
    {"regexp_extract", 3, "regexp_extract($1, $2, $3, '')"},
    {"regexp_extract_all", 2, "regexp_extract_all($1, $2, 0, '')"},
    {"regexp_extract_all", 3, "regexp_extract_all($1, $2, $3, '')"},
    {"regexp_match", 2, "regexp_match($1, $2, '')"},
    {"regexp_split_to_array", 2, "regexp_split_to_array($1, $2, '')"},
    {"string_to_array", 2, "string_to_array($1, $2, NULL)"},

    {"length", 1, "octet_length($1)", FirstIs<TypeKind::kBlob>},
    {"hex", 1, "upper(to_hex($1))", FirstIsNumber},
    {"hex", 1, "upper(encode($1, 'hex'))"},
    {"from_hex", 1, "decode($1, 'hex')"},
    {"to_base64", 1, "encode($1, 'base64pad')"},
    {"from_base64", 1, "decode($1, 'base64')"},
    {"md5", 1, "encode(digest($1, 'md5'), 'hex')", FirstIs<TypeKind::kBlob>},
    {"sha1", 1, "encode(digest($1, 'sha1'), 'hex')"},
    {"sha256", 1, "encode(digest($1, 'sha256'), 'hex')"},
    {"sha384", 1, "encode(digest($1, 'sha384'), 'hex')"},
    {"sha512", 1, "encode(digest($1, 'sha512'), 'hex')"},

    {"length", 1, "array_length($1)", kFirstIsList},
    {"length", 1, "cardinality($1)", kFirstIsMap},
    {"contains", 2, "array_has($1, $2)", kFirstIsList},
    {"contains", 2, "map_contains($1, $2)", kFirstIsMap},
    {"empty", 1, "array_length($1) = 0"},
    {"array_first", 1, "$1[1]"},
    {"array_last", 1, "$1[-1]"},
    {"array_any_value", 1, "array_compact($1)[1]"},
    {"array_count", 1, "array_length(array_compact($1))"},
    {"array_unique", 1, "array_count(array_distinct($1))"},
    {"array_avg", 1, "array_sum(CAST($1 AS DOUBLE[])) / array_count($1)"},
    {"array_slice", 3, "array_slice($1, $2, $3, 1)"},
    {"array_pop_front", 1, "$1[2:]"},
    {"array_pop_back", 1, "$1[:-2]"},
    {"array_resize", 2, "array_resize($1, $2, NULL)"},
    {"array_position", 2, "array_position($1, $2, 1)"},
    {"array_remove", 2, "array_remove_n($1, $2, 1)"},
    {"array_remove_all", 2, "array_remove_n($1, $2, 9223372036854775807)"},
    {"array_replace", 3, "array_replace_n($1, $2, $3, 1)"},
    {"array_replace_all", 3, "array_replace_n($1, $2, $3, 9223372036854775807)"},
    {"array_sort", 1, "array_sort($1, 'ASC', 'NULLS FIRST')"},
    {"array_sort", 2, "array_sort($1, $2, 'NULLS FIRST')"},
    {"array_reverse_sort", 1, "array_sort($1, 'DESC', 'NULLS LAST')"},
    {"array_to_string", 2, "array_to_string($1, $2, NULL)"},
    {"array_scale", 2, "array_transform($1, x -> CAST(x AS DOUBLE) * $2)"},
    {"range", 1, "range(0, $1, 1)"},
    {"range", 2, "range($1, $2, 1)"},
    {"generate_series", 1, "generate_series(0, $1, 1)"},
    {"generate_series", 2, "generate_series($1, $2, 1)"},
    {"map_extract", 2, "[map_extract_value($1, $2)]"},

    {"json", 1, "json_extract($1, '$')", kFirstIsText},
    {"json", 1, "to_json($1)"},
    {"try_json", 1, "CASE WHEN json_valid($1) THEN json($1) END", kFirstIsText},
    {"try_json", 1, "to_json($1)"},
    {"json_extract_string", 2, "$1 ->> $2", FirstIsNested},
    {"json_array_length", 1, "array_length($1)", kFirstIsList},
    {"json_array_length", 1, "json_array_length($1, '$')"},
    {"json_array_length", 2, "json_array_length(json_extract($1, $2))", FirstIsNested},
    {"json_keys", 1, "json_keys($1, '$')"},
    {"json_keys", 2, "json_keys(json_extract($1, $2))", FirstIsNested},

    {"current_date", 0, "CAST(now() AS DATE)"},
    {"current_time", 0, "CAST(now() AS TIME)"},
    {"date", 1, "CAST($1 AS DATE)"},
    {"date_add", 2, "$1 + $2"},
    {"age", 1, "age(current_date, $1)"},
    {"dayname", 1, "to_char($1, '%A')"},
    {"monthname", 1, "to_char($1, '%B')"},
    {"last_day", 1, "make_date(year($1), 1, 31) + (month($1) - 1) * INTERVAL '1 month'"},
    {"yearweek", 1, "isoyear($1) * 100 + week($1)"},
    {"decade", 1, "year($1) / 10"},
    {"century", 1, "(year($1) + 99) / 100"},
    {"millennium", 1, "(year($1) + 999) / 1000"},
    {"timezone_hour", 1, "utc_offset($1) / 3600"},
    {"timezone_minute", 1, "utc_offset($1) / 60 % 60"},
    {"date_bin", 2, "date_bin($1, $2, TIME '00:00')", SecondIsTimeOfDay},
    {"date_bin", 2, "date_bin($1, $2, '1970-01-01T00:00Z')"},
    // Weeks start on a Monday, and months on the first.
    {"time_bucket", 2, "CAST(time_bucket($1, CAST($2 AS TIMESTAMP)) AS DATE)", SecondIsDate},
    {"time_bucket", 2,
     "date_bin($1, $2, CASE WHEN year($1) + month($1) > 0 THEN TIMESTAMP '2000-01-01' "
     "ELSE TIMESTAMP '2000-01-03' END)"},
    {"time_bucket", 3, "CAST(date_bin($1, $2, $3) AS DATE)", SecondIsDate},
    {"time_bucket", 3, "date_bin($1, $2, $3)"},
    {"make_date", 3, "make_date(CAST($1 AS BIGINT), CAST($2 AS BIGINT), CAST($3 AS BIGINT))",
     SomeIsText},
    {"make_time", 3,
     "make_time(CAST($1 AS BIGINT), CAST($2 AS BIGINT), CAST($3 AS DECIMAL(38, 9)))", SomeIsText},
    {"make_timestamp", 1, "to_timestamp_micros($1)"},
    {"make_timestamp", 6, "make_date($1, $2, $3) + make_time($4, $5, $6)"},
    {"to_years", 1, "$1 * INTERVAL '1 year'"},
    {"to_months", 1, "$1 * INTERVAL '1 month'"},
    {"to_weeks", 1, "$1 * INTERVAL '1 week'"},
    {"to_days", 1, "$1 * INTERVAL '1 day'"},
    {"to_hours", 1, "$1 * INTERVAL '1 hour'"},
    {"to_minutes", 1, "$1 * INTERVAL '1 minute'"},
    {"to_seconds", 1, "$1 * INTERVAL '1 second'"},
    {"to_milliseconds", 1, "$1 * INTERVAL '1 millisecond'"},
    {"to_microseconds", 1, "$1 * INTERVAL '1 microsecond'"},
    {"epoch_ms", 1, "CAST(round(epoch($1) * 1000) AS BIGINT)", FirstIs<TypeKind::kInterval>},
    {"epoch_ms", 1, "to_timestamp_millis($1)", FirstIsNumber},
    {"to_time", 1, "CAST($1 AS TIME)"},
    {"to_local_time", 1, "CAST($1 AS TIMESTAMP_NS)", FirstHasNanoseconds},
    {"to_local_time", 1, "CAST($1 AS TIMESTAMP)"},
    {"to_date", 1, "DATE '1970-01-01' + CAST(trunc($1) AS BIGINT)", FirstIsNumber},
    {"to_date", 1, "CAST($1 AS DATE)"},
    {"to_timestamp", 1, "from_unixtime($1)", FirstIsNumber},
    {"to_timestamp", 1, "$1", FirstIsTimestamp},
    {"to_timestamp", 1, "CAST($1 AS TIMESTAMP)"},
    {"to_timestamp_seconds", 1, "from_unixtime(floor($1))", FirstIsNumber},
    {"to_timestamp_seconds", 1, "date_trunc('second', to_timestamp($1))"},
    {"to_timestamp_millis", 1, "date_trunc('millisecond', to_timestamp($1))", FirstIsNoNumber},
    {"to_timestamp_micros", 1, "to_timestamp($1)", FirstIs<TypeKind::kTimestamp>},
    {"to_timestamp_micros", 1, "date_trunc('microsecond', to_timestamp($1))", FirstIsNoNumber},
    {"to_timestamp_nanos", 1, "CAST($1 AS TIMESTAMP_NS)", FirstIsNoNumber},
    {"to_unixtime", 1, "CAST($1 AS BIGINT)", FirstIsNumber},
    {"to_unixtime", 1, "to_unixtime(CAST($1 AS TIMESTAMP))", kFirstIsText},
});

}  // namespace

std::string CanonicalFunctionName(std::string_view name) {
  std::string lower = Lowercase(name);
  // Each function of lists has both prefixes.
  constexpr std::string_view kListPrefix = "list_";
  if (lower.starts_with(kListPrefix)) lower.replace(0, kListPrefix.size(), "array_");
  const auto* synonym = std::ranges::find(kSynonyms, lower, &Synonym::name);
  return synonym != kSynonyms.end() ? std::string(synonym->canonical) : lower;
}

std::optional<std::string_view> FindMacro(std::string_view name, std::span<const ScalarExpr> args) {
  for (const Macro& macro : kMacros) {
    if (macro.name == name && macro.arguments == args.size() &&
        (macro.fits == nullptr || macro.fits(args)))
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
