#include "engine/sql/binding/time_binder.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/date_codes.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/macros.h"
#include "engine/types/packed.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe::sql {
namespace {

constexpr auto kTimeUnits = std::to_array<std::string_view>(
    {"millennium", "century", "decade", "year", "quarter", "month", "week", "day", "hour", "minute",
     "second", "millisecond", "microsecond", "nanosecond"});
constexpr auto kOtherDateParts = std::to_array<std::string_view>(
    {"isoyear", "doy", "dow", "isodow", "epoch", "timezone", "timezone_hour", "timezone_minute"});

// The truncations that no function has. Centuries and millennia start in a year that ends in 1.
std::optional<std::string_view> TruncationMacro(std::string_view unit) {
  if (unit == "nanosecond") return "$1";
  if (unit == "decade") return "date_trunc('year', $1) - year($1) % 10 * INTERVAL '1 year'";
  if (unit == "century") return "date_trunc('year', $1) - (year($1) - 1) % 100 * INTERVAL '1 year'";
  if (unit == "millennium")
    return "date_trunc('year', $1) - (year($1) - 1) % 1000 * INTERVAL '1 year'";
  return std::nullopt;
}

class TimeCallBinder {
 public:
  TimeCallBinder(const ExprBinder& binder, const Expr& call)
      : binder_(binder), call_(call), span_(call.span) {}

  ScalarExpr Bind(const std::string& name) const {
    if (name == "now") return Now();
    if (name == "date_part" || name == "date_trunc") return PartOrStart(name == "date_trunc");
    if (name == "date_diff" || name == "date_sub") return Distance(name);
    if (name == "timezone") return Timezone();
    if (name == "time_bucket") return Bucket();
    if (name == "to_char" || name == "strftime") return Written(name);
    if (name.ends_with("strptime")) return Strptime(name == "try_strptime");
    return Converted(name);
  }

  // As in DataFusion, the result is an instant in that zone. A zone that varies by row cannot be
  // part of a type, so there the operator does what timezone() does.
  ScalarExpr AtTimeZone() const {
    const ScalarExpr time = BindInstant(call_.args[0]);
    const ScalarExpr zone = Fold(binder_.Bind(call_.args[1]));
    if (!IsStringLiteral(zone)) return AcrossZones(zone, time);
    const DataType type = TimestampType(true, CountsNanoseconds(time.type()))
                              .InZone(&TimeZoneNamed(zone.AsLiteral()->string(), zone.span()));
    if (IsStringLiteral(time))
      return Convert(time, FineEnoughFor(time.AsLiteral()->string(), type));
    if (!IsNullLiteral(time) && !IsTimestamp(time.type()) && time.type() != kDate)
      Fail(ErrorCategory::kBind, time.span(), "AT TIME ZONE needs a timestamp, not {}",
           NameOf(time.type()));
    return MakeCast(IsNullLiteral(time) ? Convert(time, type) : time, type, span_);
  }

 private:
  const TimeZone* session_zone() const { return binder_.context().session_zone; }

  ScalarExpr BindInstant(const Expr& expr) const {
    Clause clause = binder_.clause();
    clause.wants_instants = true;
    return binder_.In(clause).Bind(expr);
  }

  // `time` is a timestamp without a zone that is known to be in UTC.
  ScalarExpr AsInstant(const ScalarExpr& time) const {
    if (session_zone() == nullptr && !binder_.clause().wants_instants &&
        !binder_.context().wants_instants)
      return time;
    return WithDefaultZone(Convert(time, TimestampType(true, CountsNanoseconds(time.type()))),
                           session_zone());
  }

  ScalarExpr Now() const {
    RequireArguments(call_, 0, 0);
    binder_.context().has_read_clock = true;
    return AsInstant(MakeLiteral(Value::Integer(binder_.context().options.now), kTimestamp, span_));
  }

  std::string Unit(bool may_be_any_part) const {
    const ScalarExpr literal = binder_.BindConstant(call_.args[0], "a unit");
    if (!IsStringLiteral(literal))
      Fail(ErrorCategory::kBind, literal.span(), "expected a unit, such as 'year'");
    std::string unit = CanonicalFunctionName(literal.AsLiteral()->string());
    if (unit.ends_with('s')) unit.pop_back();
    std::vector<std::string> units(kTimeUnits.begin(), kTimeUnits.end());
    if (may_be_any_part) units.insert(units.end(), kOtherDateParts.begin(), kOtherDateParts.end());
    ResolveName({unit, false, literal.span()}, units, "unit");
    return unit;
  }

  ScalarExpr PartOrStart(bool truncates) const {
    RequireArguments(call_, 2, 2);
    const std::string unit = Unit(!truncates);
    const std::vector args = {binder_.Bind(call_.args[1])};
    if (!truncates)
      return CallByName(binder_, unit == "timezone" ? "utc_offset" : unit, args, span_);
    const std::optional<std::string_view> macro = TruncationMacro(unit);
    return macro ? binder_.Expand(*macro, args, span_) : CallFunction("trunc_" + unit, args, span_);
  }

  ScalarExpr Distance(const std::string& name) const {
    if (name == "date_sub" && call_.args.size() == 2)
      return binder_.Expand("$1 - $2", binder_.BindEach(call_.args), span_);
    RequireArguments(call_, 3, 3);
    return CallFunction(name,
                        {MakeLiteral(Value::String(Unit(false)), kVarchar, span_),
                         binder_.Bind(call_.args[1]), binder_.Bind(call_.args[2])},
                        span_);
  }

  ScalarExpr AcrossZones(const ScalarExpr& zone, const ScalarExpr& time) const {
    if (IsStringLiteral(zone)) TimeZoneNamed(zone.AsLiteral()->string(), zone.span());
    return WithDefaultZone(CallFunction("timezone", {zone, time}, span_), session_zone());
  }

  ScalarExpr Timezone() const {
    RequireArguments(call_, 2, 2);
    return AcrossZones(binder_.Bind(call_.args[0]), BindInstant(call_.args[1]));
  }

  // An instant's buckets follow the clocks of its zone. As with date_trunc, one of an hour or less
  // keeps its offset, so that two hours which start at 01:00 stay apart.
  ScalarExpr Bucket() const {
    RequireArguments(call_, 2, 3);
    std::vector<ScalarExpr> args = binder_.BindEach(call_.args);
    const bool names_zone = args.size() == 3 && IsStringLiteral(args[2]) &&
                            FindTimeZone(args[2].AsLiteral()->string()) != nullptr;
    if (names_zone) args = {args[0], binder_.Expand("$2 AT TIME ZONE $3", args, span_)};
    const ScalarExpr instant = args[1];
    if (!IsZoned(instant.type())) return CallByName(binder_, "time_bucket", args, span_);
    const DataType clock = TimestampType(false, CountsNanoseconds(instant.type()));
    for (ScalarExpr& arg : std::span(args).subspan(1)) {
      if (IsZoned(arg.type())) arg = MakeCast(MakeCast(arg, instant.type(), span_), clock, span_);
    }
    const ScalarExpr start = CallByName(binder_, "time_bucket", args, span_);
    return binder_.Expand(
        "CASE WHEN $1 <= INTERVAL '1 hour' THEN $2 - ($3 - $4) ELSE $5 END",
        {args[0], instant, args[1], start, MakeCast(start, instant.type(), span_)}, span_);
  }

  // A format that is written in the query is refused even if no row reaches it.
  static void RequireDateFormat(const ScalarExpr& format) {
    if (!IsStringLiteral(format)) return;
    if (const auto problem = FindDateFormatProblem(format.AsLiteral()->string()))
      throw Error(ErrorCategory::kBind, problem->message, format.span(), problem->hint);
  }

  // The formats of strftime and strptime have DuckDB's codes, of which a few differ.
  static ScalarExpr WithOwnCodes(const std::string& format, bool reads, Span span) {
    const std::map<std::string_view, std::string_view> codes = {{"%g", reads ? "%f" : "%3f"},
                                                                {"%f", reads ? "%f" : "%6f"},
                                                                {"%n", reads ? "%f" : "%9f"},
                                                                {"%x", "%F"},
                                                                {"%c", "%F %T"}};
    std::string own;
    for (std::string_view rest = format; !rest.empty();) {
      const std::string_view item = TakeDateFormatItem(rest).text;
      own += codes.contains(item) ? codes.at(item) : item;
    }
    return MakeLiteral(Value::String(own), kVarchar, span);
  }

  ScalarExpr Written(const std::string& name) const {
    RequireArguments(call_, 2, 2);
    std::vector<ScalarExpr> args = binder_.BindEach(call_.args);
    if (name == "strftime") {
      const size_t format = args[0].type() == kVarchar && args[1].type() != kVarchar ? 0 : 1;
      args = {args[1 - format], binder_.BindConstant(call_.args[format], "the format of strftime")};
      if (IsStringLiteral(args[1]))
        args[1] = WithOwnCodes(args[1].AsLiteral()->string(), false, args[1].span());
    }
    const ScalarExpr text = CallFunction("to_char", args, span_);
    RequireDateFormat(args[1]);
    return text;
  }

  // Text in the first of the formats that fits it. Unless it `tries`, the last one has to.
  ScalarExpr ReadWithFormats(const ScalarExpr& text, std::span<const ScalarExpr> formats,
                             DataType type, bool tries) const {
    std::vector<ScalarExpr> branches;
    for (const ScalarExpr& format : formats) {
      RequireDateFormat(format);
      if (tries || &format != &formats.back())
        branches.push_back(CallFunction("fits_format", {text, format}, span_));
      branches.push_back(CallFunction(type == kTimestamp ? "to_timestamp" : "to_timestamp_nanos",
                                      {text, format}, span_));
    }
    if (tries) branches.push_back(MakeLiteral(Value(), type, span_));
    const ScalarExpr time = branches.size() == 1
                                ? branches[0]
                                : ScalarExpr(expr::Case{}, std::move(branches), type, span_);
    return std::ranges::all_of(formats, FixesInstant) ? AsInstant(time) : time;
  }

  static bool FixesInstant(const ScalarExpr& format) {
    if (!IsStringLiteral(format)) return false;
    for (std::string_view rest = format.AsLiteral()->string(); !rest.empty();) {
      const DateCode* code = TakeDateFormatItem(rest).code;
      if (code != nullptr &&
          (code->field == DateField::kUtcOffset || code->field == DateField::kUnixSeconds))
        return true;
    }
    return false;
  }

  ScalarExpr Strptime(bool tries) const {
    RequireArguments(call_, 2, 2);
    ScalarExpr given = binder_.BindConstant(call_.args[1], "the format of strptime");
    if (given.type() == kVarchar) given = Fold(CallFunction("make_array", {given}, span_));
    std::vector<ScalarExpr> formats;
    DataType type = kTimestamp;
    if (given.type() == DataType::List(kVarchar)) {
      for (const Item format : Items(Item::Of(*given.AsLiteral(), given.type()))) {
        if (format.string().find("%n") != std::string::npos) type = kTimestampNs;
        formats.push_back(WithOwnCodes(format.string(), true, call_.args[1].span));
      }
    }
    if (formats.empty())
      Fail(ErrorCategory::kBind, call_.args[1].span, "expected a format, or a list of them");
    return ReadWithFormats(binder_.Bind(call_.args[0]), formats, type, tries);
  }

  // to_timestamp and its kin: text may have formats after it, and a number counts from 1970.
  ScalarExpr Converted(const std::string& name) const {
    std::vector<ScalarExpr> args = binder_.BindEach(call_.args);
    if (name == "from_unixtime" && args.size() == 2)
      return binder_.Expand("from_unixtime($1) AT TIME ZONE $2", args, span_);
    if (args.size() > 1) {
      const DataType type =
          name == "to_timestamp_nanos" || name == "to_time" ? kTimestampNs : kTimestamp;
      const ScalarExpr time =
          args[0].type() != kVarchar
              ? args[0]
              : ReadWithFormats(args[0], std::span(args).subspan(1), type, false);
      args = {time};
    }
    const ScalarExpr result = CallByName(binder_, name, args, span_);
    const bool counts =
        IsTimestamp(result.type()) && !IsZoned(result.type()) && IsNumeric(args[0].type());
    return counts ? AsInstant(result) : result;
  }

  const ExprBinder& binder_;
  const Expr& call_;
  Span span_;
};

}  // namespace

DataType FineEnoughFor(std::string_view literal, DataType type) {
  if (!IsTimestamp(type) || ParseValue(literal, type)) return type;
  const DataType finer = TimestampType(IsZoned(type), true).InZone(type.zone());
  return ParseValue(literal, finer) ? finer : type;
}

std::vector<ScalarExpr> KeepingNanoseconds(std::vector<ScalarExpr> args) {
  const auto has_nanoseconds = [](const ScalarExpr& arg) {
    const ScalarExpr folded = arg.type() == kInterval ? Fold(arg) : arg;
    return arg.type() == kInterval && folded.AsLiteral() != nullptr && !IsNullLiteral(folded) &&
           Interval::Unpack(folded.AsLiteral()->integer()).nanos % kNanosPerMicro != 0;
  };
  const auto is_time = [](const ScalarExpr& arg) {
    return arg.type() == kDate || IsTimestamp(arg.type());
  };
  if (std::ranges::none_of(args, is_time) || std::ranges::none_of(args, has_nanoseconds))
    return args;
  for (ScalarExpr& arg : args) {
    if (is_time(arg))
      arg = Convert(arg, TimestampType(IsZoned(arg.type()), true).InZone(arg.type().zone()));
  }
  return args;
}

ScalarExpr BindAtTimeZone(const ExprBinder& binder, const Expr& expr) {
  return TimeCallBinder(binder, expr).AtTimeZone();
}

std::vector<std::string> TimeFormNames() {
  return {"now",
          "date_part",
          "date_trunc",
          "date_diff",
          "date_sub",
          "timezone",
          "time_bucket",
          "to_char",
          "strftime",
          "strptime",
          "try_strptime",
          "from_unixtime",
          "to_date",
          "to_time",
          "to_unixtime",
          "to_timestamp",
          "to_timestamp_seconds",
          "to_timestamp_millis",
          "to_timestamp_micros",
          "to_timestamp_nanos"};
}

ScalarExpr BindTimeForm(const ExprBinder& binder, const std::string& name, const Expr& call) {
  return TimeCallBinder(binder, call).Bind(name);
}

}  // namespace qe::sql
