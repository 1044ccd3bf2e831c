#include "engine/emit/function_forms.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/functions/helper_names.h"
#include "engine/plan/properties/whole_days.h"

namespace qe::emit {
namespace {

// A letter for each kind that a plain function has a form for. The parameters of a generic function
// are a g for each.
char LetterOf(TypeKind kind) {
  using enum TypeKind;
  constexpr std::array kKinds = {kBoolean, kBigint, kDouble,    kDecimal,
                                 kVarchar, kDate,   kTimestamp, kInterval};
  return "bidnsDTI?"[std::ranges::find(kKinds, kind) - kKinds.begin()];
}

// Beside the holes that FormOf leaves, $F is the function's name, and $S is ten to the power of the
// larger of two arguments' scales.
struct Forms {
  std::string_view names;       // Separated by spaces.
  std::string_view parameters;  // For a cast, these are its operand and its result.
  // PostgreSQL's, DuckDB's, DataFusion's and Spark's.
  std::array<std::string_view, 4> by_dialect;
};

constexpr std::string_view kSame = "=";  // The dialect spells the call as qe does.
constexpr std::string_view kNone;

constexpr std::array<std::string_view, 4> All(std::string_view form) {
  return {form, form, form, form};
}

constexpr std::string_view kDivision =
    "CASE WHEN $2 = 0 THEN $1 * $I * atan2($2, -1) ELSE $1 / $2 END";
// Adding zero turns -0.0 into 0.0.
constexpr std::string_view kDigitQuotient =
    "round(CAST($1 AS $T) * $S) / round(CAST($2 AS $T) * $S) + 0";
constexpr std::string_view kLogarithm =
    "CASE WHEN $1 < 0 THEN $N WHEN $1 = 0 THEN -$I ELSE $F($1) END";
constexpr std::string_view kRoot = "CASE WHEN $1 < 0 THEN $N ELSE sqrt($1) END";
constexpr std::string_view kArc = "CASE WHEN abs($1) > 1 THEN $N ELSE $F($1) END";
constexpr std::string_view kTyped = "CAST($F($1) AS $T)";
constexpr std::string_view kRounded = "CAST($F(@1, #2) AS $T)";
constexpr std::string_view kPart = "CAST(EXTRACT($F FROM $1) AS BIGINT)";
constexpr std::string_view kPlainCast = "CAST($1 AS $T)";
constexpr std::string_view kFromBoolean = "CAST(CAST($1 AS INTEGER) AS $T)";

// clang-format off
constexpr auto kForms = std::to_array<Forms>({
    {"+ - * %", "ii", All(kSame)},
    {"/", "ii", {kSame, "$1 // $2", kSame, "$1 DIV $2"}},
    {"- abs", "i", All(kSame)},
    {"+ - %", "nn", {kSame, "CAST($1 AS $T) $F CAST($2 AS $T)", "CAST($1 $F $2 AS $T)", "CAST($1 $F $2 AS $T)"}},
    {"*", "nn", {kSame, "CAST(@1 * @2 AS $T)", "CAST($1 * $2 AS $T)", "CAST($1 * $2 AS $T)"}},
    // PostgreSQL divides to as many places as the dividend has. The others divide the DECIMALs'
    // digits as whole DOUBLEs, which is exact up to 15 digits.
    {"/", "nn", {"CASE WHEN $2 = 0 THEN CAST($1 AS $T) * $I ELSE CAST(CAST($1 AS NUMERIC(200,160)) / $2 AS $T) END",
                 kDigitQuotient, kDigitQuotient,
                 "CASE WHEN $2 = 0 THEN CAST($1 AS $T) * $I ELSE round(CAST($1 AS $T) * $S) / round(CAST($2 AS $T) * $S) + 0 END"}},
    {"- abs", "n", All(kSame)},
    {"+ - *", "dd", All(kSame)},
    // Spark's atan2 ignores the sign of a zero, and its power does not.
    {"/", "dd", {kDivision, kSame, kSame, "CASE WHEN $2 = 0 THEN $1 * power($2, -1) ELSE $1 / $2 END"}},
    {"cot", "d", {kNone, kNone, kNone, "CASE WHEN $1 = 0 THEN power($1, -1) ELSE 1 / tan($1) END"}},
    {"atan2", "dd", {kNone, kNone, kNone, "CASE WHEN $1 = 0 THEN atan2(0, CASE WHEN $2 = 0 THEN power($2, -1) ELSE $2 END) * signum(power($1, -1)) ELSE atan2($1, $2) END"}},
    {"power", "dd", {kNone, kNone, kNone, "CASE WHEN $1 = 1 AND $2 = $2 OR $1 = -1 AND abs($2) = $I THEN 1 ELSE power($1, $2) END"}},
    {"%", "dd", {kNone, kSame, kSame, "CASE WHEN $2 = 0 THEN $1 * $N ELSE $1 % $2 END"}},
    {"- abs cbrt exp sin cos tan atan sinh cosh tanh asinh degrees radians", "d", All(kSame)},
    {"atan2 power", "dd", All(kSame)},
    {"sqrt", "d", {kRoot, kRoot, kRoot, kSame}},
    {"ln log10", "d", All(kLogarithm)},
    {"log", "d", All("CASE WHEN $1 < 0 THEN $N WHEN $1 = 0 THEN -$I ELSE log10($1) END")},
    {"log2", "d", All("CASE WHEN $1 < 0 THEN $N WHEN $1 = 0 THEN -$I ELSE ln($1) / 0.6931471805599453 END")},
    {"asin acos", "d", {kArc, kArc, kSame, kSame}},
    {"acosh", "d", All("CASE WHEN $1 < 1 THEN $N ELSE acosh($1) END")},
    {"atanh", "d", All(kArc)},
    {"cot", "d", All("CASE WHEN $1 = 0 THEN $I * atan2($1, -1) ELSE 1 / tan($1) END")},
    {"signum", "d", {"CASE WHEN $1 = $N THEN $N ELSE sign($1) END", "CASE WHEN isnan($1) THEN $N ELSE sign($1) END", kSame, "signum($1) + 0"}},
    {"isnan", "d", {"$1 = $N", kSame, kSame, "$1 = $N"}},
    {"gcd lcm", "ii", {kSame, kSame, kSame, kNone}},
    {"factorial", "i", All("CAST(factorial(#1) AS BIGINT)")},
    {"& |", "ii", All(kSame)},
    {"^", "ii", {"$1 # $2", "xor($1, $2)", kSame, kSame}},
    {"<<", "ii", {"$1 << CAST($2 & 63 AS INTEGER)", kNone, "$1 << ($2 & 63)", "shiftleft($1, CAST($2 & 63 AS INTEGER))"}},
    {">>", "ii", {"$1 >> CAST($2 & 63 AS INTEGER)", "$1 >> ($2 & 63)", "$1 >> ($2 & 63)", "shiftright($1, CAST($2 & 63 AS INTEGER))"}},
    {"floor ceil round trunc", "i", All("$1")},
    {"floor ceil", "d", {kSame, kSame, kSame, "CASE WHEN abs($1) < 1e18 THEN abs($F($1)) * signum($1) ELSE $1 END"}},
    {"trunc", "d", {kSame, kSame, kSame, kNone}},
    {"round", "d", {"CASE WHEN abs($1 - trunc($1)) = 0.5 THEN $1 + sign($1) / 2 ELSE round($1) END", kSame, kSame, "abs(round($1)) * signum($1)"}},
    {"floor ceil round", "n", All(kTyped)},
    {"trunc", "n", All("CAST($1 - $1 % 1 AS $T)")},
    {"round", "ni", {kRounded, kRounded, kRounded, kRounded}},
    {"trunc", "ni", {kRounded, kRounded, kNone, kNone}},
    {"round trunc", "ii", {"CAST($F(CAST($1 AS NUMERIC), #2) AS $T)", kNone, kNone, kNone}},

    {"+ -", "DI", All("CAST($1 $F $2 AS DATE)")},
    {"+", "ID", All("CAST($2 + $1 AS DATE)")},
    {"+ -", "Di", All("$1 $F #2")},
    {"+", "iD", All("$2 + #1")},
    {"-", "DD", {"CAST($1 - $2 AS BIGINT)", kSame, kSame, "CAST(datediff($1, $2) AS BIGINT)"}},
    {"+ -", "TI", All(kSame)},
    {"+", "IT", All("$2 + $1")},
    {"-", "TT", {kSame, kSame, kNone, kNone}},
    {"+ -", "II", {kSame, kSame, kNone, kNone}},
    {"-", "I", {kSame, kSame, kSame, kNone}},
    {"*", "Ii", {kSame, kSame, kNone, kNone}},
    {"*", "iI", {kSame, kSame, kNone, kNone}},
    {"year quarter month week day doy hour minute", "T", All(kPart)},
    {"isoyear isodow dow", "T", {kPart, kPart, kNone, kNone}},
    {"second", "T", All("CAST(floor(EXTRACT(second FROM $1)) AS BIGINT)")},
    {"millisecond microsecond", "T", {"CAST(floor(EXTRACT($F FROM $1)) AS BIGINT)", kPart, kPart, kNone}},
    {"epoch", "T", {"CAST(EXTRACT(epoch FROM $1) AS $T)", "epoch($1)", "EXTRACT(epoch FROM $1)", kNone}},
    {"to_unixtime", "T", {"CAST(floor(EXTRACT(epoch FROM $1)) AS BIGINT)", "epoch_us(date_trunc('second', $1)) // 1000000", kNone, kNone}},
    {"trunc_year trunc_quarter trunc_month trunc_week trunc_day trunc_hour trunc_minute trunc_second "
     "trunc_millisecond trunc_microsecond", "T", All("CAST(date_trunc('$F', $1) AS $T)")},
    {"make_date", "iii", All("make_date(#1, #2, #3)")},
    {"from_unixtime", "i", {"TIMESTAMP '1970-01-01' + $1 * INTERVAL '1 second'", "make_timestamp($1 * 1000000)", kNone, kNone}},

    {"length octet_length bit_length ascii", "s", {kTyped, kNone, kTyped, kTyped}},
    {"length ascii", "s", {kNone, kTyped, kNone, kNone}},
    {"octet_length", "s", {kNone, "strlen($1)", kNone, kNone}},
    {"bit_length", "s", {kNone, "8 * strlen($1)", kNone, kNone}},
    {"starts_with", "ss", {kSame, kSame, kSame, "startswith($1, $2)"}},
    {"ends_with", "ss", {"right($1, length($2)) = $2", kSame, kSame, "endswith($1, $2)"}},
    {"contains", "ss", {"strpos($1, $2) > 0", kSame, kSame, kSame}},
    {"strpos", "ss", {"CAST(strpos($1, $2) AS $T)", kSame, "CAST(strpos($1, $2) AS $T)", "CAST(instr($1, $2) AS $T)"}},
    {"levenshtein", "ss", {kNone, kNone, "CAST($F($1, $2) AS $T)", "CAST($F($1, $2) AS $T)"}},
    // In some dialects a start below 1 counts from the end, so it is raised to 1.
    {"substr", "si", {"substr($1, #2)", "substr($1, CASE WHEN $2 < 1 THEN 1 ELSE $2 END)", kSame,
                      "substr($1, CASE WHEN $2 < 1 THEN 1 ELSE #2 END)"}},
    {"substr", "sii", {"substr($1, #2, #3)",
                       "substr(left($1, CASE WHEN $2 + $3 < 1 THEN 0 ELSE $2 + $3 - 1 END), CASE WHEN $2 < 1 THEN 1 ELSE $2 END)", kSame,
                       "substr(left($1, #2 + #3 - 1), CASE WHEN $2 < 1 THEN 1 ELSE #2 END)"}},
    {"left right", "si", {"$F($1, #2)", kSame, kSame, "$F($1, CASE WHEN $2 < 0 THEN length($1) + #2 ELSE #2 END)"}},
    {"ltrim rtrim", "ss", {kSame, kSame, kSame, "$F($2, $1)"}},
    {"btrim", "ss", {kSame, "trim($1, $2)", kSame, kSame}},
    {"split_part", "ssi", {"split_part($1, $2, #3)", kNone, kSame, "split_part($1, $2, #3)"}},
    {"||", "ss", All(kSame)},
    {"lower upper", "s", {"$F($1 COLLATE \"default\") COLLATE \"C\"", kSame, kSame, kSame}},
    // DuckDB's own keeps a letter with its accents.
    {"reverse", "s", {kSame, "array_to_string(list_reverse(string_split($1, '')), '')", kSame, kSame}},
    {"md5", "s", All(kSame)},
    {"chr", "i", {"chr(#1)", "chr(#1)", kSame, kNone}},
    {"repeat", "si", {"repeat($1, #2)", kSame, kSame, "repeat($1, #2)"}},
    {"lpad rpad", "sis", {"$F($1, #2, $3)", "$F($1, CASE WHEN $3 = '' AND $2 > length($1) THEN CAST(length($1) AS INTEGER) ELSE #2 END, $3)", kSame, "$F($1, #2, $3)"}},
    {"replace translate", "sss", All(kSame)},
    {"to_hex", "i", {kSame, "lower(to_hex($1))", kSame, "lower(hex($1))"}},
    {"like", "ss", {kSame, "$1 LIKE $2 ESCAPE '\\'", kSame, kSame}},
    {"tile", "iii", {"1 + CASE WHEN $1 <= $2 % $3 * ($2 / $3 + 1) THEN ($1 - 1) / ($2 / $3 + 1) ELSE ($1 - 1 - $2 % $3) / ($2 / $3) END",
                     "1 + CASE WHEN $1 <= $2 % $3 * ($2 // $3 + 1) THEN ($1 - 1) // ($2 // $3 + 1) ELSE ($1 - 1 - $2 % $3) // ($2 // $3) END",
                     "1 + CASE WHEN $1 <= $2 % $3 * ($2 / $3 + 1) THEN ($1 - 1) / ($2 / $3 + 1) ELSE ($1 - 1 - $2 % $3) / ($2 / $3) END",
                     "1 + CASE WHEN $1 <= $2 % $3 * ($2 DIV $3 + 1) THEN ($1 - 1) DIV ($2 DIV $3 + 1) ELSE ($1 - 1 - $2 % $3) DIV ($2 DIV $3) END"}},
    // A bad division or cast raises the error. DuckDB's error() may not stand in a window's ORDER BY.
    {"single_row", "si", {"1 / CASE WHEN $2 > 1 THEN 0 ELSE 1 END = 1 AND $2 = $2",
                          "CAST(CASE WHEN $2 > 1 THEN 'a scalar subquery returned more than one row' WHEN $2 = $2 THEN 'true' END AS BOOLEAN)",
                          "1 / CASE WHEN $2 > 1 THEN 0 ELSE 1 END = 1 AND $2 = $2",
                          "1 DIV CASE WHEN $2 > 1 THEN 0 ELSE 1 END = 1 AND $2 = $2"}},

    // A cast straight to a date, or to a timestamp without a zone, drops an offset.
    {"cast", "sT", {"CASE WHEN $1 ~ ':.*[-+]' THEN timezone('UTC', CAST($1 AS TIMESTAMPTZ)) ELSE CAST($1 AS $T) END",
                    "CASE WHEN regexp_matches($1, ':.*[-+]') THEN make_timestamp(epoch_us(CAST($1 AS TIMESTAMPTZ))) ELSE CAST($1 AS $T) END",
                    kSame, "CAST(CAST($1 AS TIMESTAMP) AS $T)"}},
    {"cast", "sD", {"CASE WHEN $1 ~ ':.*[-+]' THEN CAST(timezone('UTC', CAST($1 AS TIMESTAMPTZ)) AS $T) ELSE CAST($1 AS $T) END",
                    "CASE WHEN regexp_matches($1, ':.*[-+]') THEN CAST(make_timestamp(epoch_us(CAST($1 AS TIMESTAMPTZ))) AS $T) ELSE CAST($1 AS $T) END",
                    kSame, "CAST(CAST($1 AS TIMESTAMP) AS $T)"}},
    {"cast", "bb ii id in dd nd nn ss DD DT TT TD II is bs Ds si sd sn sb", All(kSame)},
    {"cast", "bi bd bn", All(kFromBoolean)},
    {"cast", "ib db nb", All("$1 <> 0")},
    {"cast", "di", {"CAST(trunc($1) AS $T)", "CAST(trunc($1) AS $T)", kSame, kSame}},
    {"cast", "dn", {kNone, kNone, kNone, kSame}},
    {"cast", "ni", {kSame, kSame, "CAST(round($1) AS $T)", "CAST(round($1) AS $T)"}},
    {"cast", "ns", {"CAST(!1 AS $T)", kSame, kSame, kSame}},
    {"cast", "Ts", {kNone, kNone, kNone, R"(regexp_replace(date_format($1, 'yyyy-MM-dd\'T\'HH:mm:ss.SSSSSS'), '([.]000)?000\\z', ''))"}},
{"array_element", "gg", {kNone, "list_extract($1, $2)", kSame, kNone}},
    {"array_length", "g", {"CAST(cardinality($1) AS BIGINT)", "len($1)", "CAST(array_length($1) AS BIGINT)", kNone}},
    {"array_reverse", "g", {kNone, "list_reverse($1)", kSame, "reverse($1)"}},
    {"get_field", "gg", {kNone, "struct_extract($1, $2)", kSame, kNone}},
    {"string_split", "gg", {kNone, kSame, kNone, kNone}},
});
// clang-format on

bool Lists(std::string_view list, std::string_view word) {
  return (' ' + std::string(list) + ' ').find(fmt::format(" {} ", word)) != std::string::npos;
}

std::string_view ShortName(std::string_view name) {
  return name.starts_with("trunc_") ? name.substr(name.find('_') + 1) : name;
}

// A plan's sum of a DATE and an INTERVAL drops the interval's hours, and no dialect's does.
bool AddsHoursToDate(const ScalarExpr& call) {
  return call.type() == kDate && std::ranges::any_of(call.args(), [](const ScalarExpr& arg) {
           return arg.type() == kInterval && !IsWholeDays(arg);
         });
}

std::string OwnForm(const ScalarExpr& call) {
  const std::string_view name = call.AsApplication()->function->name;
  if (const auto* cast = call.As<expr::Cast>())
    return std::string(cast->tries ? "TRY_" : "").append(kPlainCast);
  if (call.As<expr::Negative>() != nullptr) return "-$1";
  if (AddsHoursToDate(call)) {
    return call.arg(0).type() == kDate ? fmt::format("$1 $F {}whole_days($2)", kHelperPrefix)
                                       : fmt::format("{}whole_days($1) $F $2", kHelperPrefix);
  }
  if (call.As<expr::Arithmetic>() != nullptr) return "$1 $F $2";
  if (name == "like") return "$1 LIKE $2";
  if (name.starts_with("trunc_")) return "date_trunc('$F', $1)";
  int number = 0;
  return fmt::format(
      "{}$F({})", IsHelperFunction(name) ? kHelperPrefix : "",
      Joined(call.args(), ", ", [&](const ScalarExpr&) { return fmt::format("${}", ++number); }));
}

// All but PostgreSQL take the type of a rounded DECIMAL from the number of places.
bool RoundsToVaryingPlaces(const ScalarExpr& call, std::string_view name) {
  return (name == "round" || name == "trunc") && call.args().size() == 2 &&
         (call.arg(1).AsLiteral() == nullptr || call.arg(1).AsLiteral()->is_null());
}

// Spark rejects a pattern that escapes an ordinary character.
bool EscapesNeedlessly(const ScalarExpr& pattern) {
  const Value* value = pattern.AsLiteral();
  if (value == nullptr || value->is_null()) return false;
  const std::string_view text = value->string();
  for (size_t at = 0; (at = text.find('\\', at)) != std::string_view::npos; at += 2) {
    if (text.find_first_of("%_\\", at + 1) != at + 1) return true;
  }
  return false;
}

// A call that takes or gives an instant in UTC has the form of the call on TIMESTAMPs. The cast to
// text is an exception, since that ends in Z.
std::optional<std::string> LettersInUtc(const ScalarExpr& call) {
  std::vector<DataType> types;
  for (const ScalarExpr& arg : call.args()) types.push_back(arg.type());
  if (call.As<expr::Cast>() != nullptr) types.push_back(call.type());
  if (std::ranges::none_of(types, IsInstantInUtc)) return std::nullopt;
  std::string letters;
  for (const DataType type : types) letters += IsInstantInUtc(type) ? 'T' : LetterOf(type.kind);
  return letters == "Ts" ? "?" : letters;
}

std::string_view ForeignForm(const ScalarExpr& call, SqlDialect dialect) {
  const Function& function = *call.AsApplication()->function;
  const auto* cast = call.As<expr::Cast>();
  // Each has its own idea of what cannot be converted.
  if ((cast != nullptr && cast->tries) || AddsHoursToDate(call)) return kNone;
  if (dialect != SqlDialect::kPostgres && RoundsToVaryingPlaces(call, function.name)) return kNone;
  std::string letters(function.bind != nullptr ? call.args().size() : 0, 'g');
  for (const TypeKind kind : function.parameters) letters += LetterOf(kind);
  if (cast != nullptr) letters += LetterOf(function.result);
  if (dialect != SqlDialect::kDatafusion) letters = LettersInUtc(call).value_or(letters);
  for (const Forms& forms : kForms) {
    const std::string_view form = forms.by_dialect[static_cast<size_t>(dialect) - 1];
    if (form != kNone && Lists(forms.parameters, letters) && Lists(forms.names, function.name))
      return form;
  }
  return kNone;
}

std::string Describe(const ScalarExpr& call) {
  const std::string types =
      Joined(call.args(), ", ", [](const ScalarExpr& arg) { return NameOf(arg.type()); });
  if (const auto* cast = call.As<expr::Cast>())
    return fmt::format("{}CAST from {} to {}", cast->tries ? "TRY_" : "", types,
                       NameOf(cast->target));
  const std::string_view name = call.AsApplication()->function->name;
  if (name == "fits_format") return "a date format";
  if (name == "canonical")
    return call.type() == kInterval ? "a comparison of intervals" : "a comparison of " + types;
  return name == "draw" ? "random()" : fmt::format("{}({})", name, types);
}

}  // namespace

std::string FormOf(const ScalarExpr& call, const Speller& speller) {
  if (speller.Is(SqlDialect::kSpark) && call.AsApplication()->function->name == "like" &&
      EscapesNeedlessly(call.arg(1)))
    speller.Refuse("a pattern with a backslash before an ordinary character", call.span());
  const std::string_view listed =
      speller.Is(SqlDialect::kQe) ? kSame : ForeignForm(call, speller.dialect());
  if (listed == kNone) speller.Refuse(Describe(call), call.span());
  std::string form = listed == kSame ? OwnForm(call) : std::string(listed);
  for (size_t at = 0; (at = form.find("$F", at)) != std::string::npos;)
    form.replace(at, 2, ShortName(call.AsApplication()->function->name));
  for (size_t at = 0; (at = form.find("$S", at)) != std::string::npos;) {
    const int scale = std::max(call.arg(0).type().scale, call.arg(1).type().scale);
    form.replace(at, 2, fmt::format("1e{}", scale));
  }
  return form;
}

bool IsWrittenInUtc(const ScalarExpr& call) { return LettersInUtc(call).has_value(); }

bool ReadsAlike(const ScalarExpr& call, SqlDialect dialect) {
  return ForeignForm(call, dialect) == kSame && !IsWrittenInUtc(call);
}

}  // namespace qe::emit
