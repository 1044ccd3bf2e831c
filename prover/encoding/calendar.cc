// Functions of DATE and TIMESTAMP.
#include "engine/types/calendar.h"

#include <array>
#include <map>

#include "prover/encoding/functions.h"

#include "engine/types/interval.h"

namespace qe::prover {
namespace {

struct CivilDay {
  Term year;
  Term month;  // From 1.
  Term day;    // From 1.
};

// What `days` gives for that month, and in a leap year one more if `grows` says so.
Term ByMonth(const CivilDay& date, const std::array<int, 12>& days, const Term& grows) {
  z3::context& z3 = date.year.ctx();
  Term chosen = Integer(z3, days.back());
  for (int month = 11; month >= 1; --month)
    chosen = If(Is(date.month, month), Integer(z3, days[month - 1]), chosen);
  const auto divides = [&](int years) { return Is(Remainder(date.year, years), 0); };
  return Plus(chosen, Count(z3, {And(grows, divides(4), Or(Not(divides(100)), divides(400)))}));
}

Term LengthOfMonth(const CivilDay& date) {
  return ByMonth(date, {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}, Is(date.month, 2));
}

Term DaysSince1970(const CivilDay& date) {
  const Term past = Plus(date.year, -1);
  const Term before_month = ByMonth(date, {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334},
                                    Less(Integer(past.ctx(), 2), date.month));
  return Sum(past.ctx(), {Times(past, 365), Quotient(past, 4), Times(Quotient(past, 100), -1),
                          Quotient(past, 400), before_month, Plus(date.day, kDateRange.min - 1)});
}

// The one year, month and day that add up to `days`.
CivilDay CivilOf(Problem& problem, const Term& days) {
  const auto part = [&](const char* name) {
    return problem.Unknown(name, {days}, problem.z3().int_sort());
  };
  CivilDay date{part("year"), part("month"), part("day")};
  problem.AssumeWithin(date.month, {1, 12});
  problem.AssumeWithin(date.day, {1, 31});
  const Term is_beyond = problem.Outside(days, kDateRange);
  if (is_beyond.is_false()) problem.AssumeWithin(date.year, {1, 9999});
  problem.Assume(Or(is_beyond, Within(date.year, {1, 9999})));
  problem.Defer(date.year, "the calendar",
                And(Equal(DaysSince1970(date), days), AtMost(date.day, LengthOfMonth(date))));
  return date;
}

// A month after January 31 is February's last day.
Term MonthsLater(Problem& problem, const Term& days, int32_t months) {
  if (months == 0) return days;
  const CivilDay from = CivilOf(problem, days);
  const Term month = Plus(from.month, months - 1);
  CivilDay to{Plus(from.year, Quotient(month, 12)), Plus(Remainder(month, 12), 1), from.day};
  to.day = If(Less(LengthOfMonth(to), from.day), LengthOfMonth(to), from.day);
  return DaysSince1970(to);
}

std::optional<Computed> Shift(const CallSite& site) {
  const size_t moment = site.type(0) == kInterval || site.type(0) == kBigint ? 1 : 0;
  const DataType type = site.type(moment);
  const Term& start = site.arguments[moment];
  const Term by = Times(site.arguments[1 - moment], site.name == "-" ? -1 : 1);
  if (site.type(1 - moment) != kInterval) {
    const bool counts_days = type == kDate && site.type(1 - moment) != kTimeOfDay;
    return counts_days ? std::optional(site.GivesIfItFits(Plus(start, by))) : std::nullopt;
  }
  const std::optional<Int128> packed = AsInteger(by);
  if (!packed) return std::nullopt;
  if (type == kTimestamp) return site.GivesIfItFits(ShiftedTimestamp(site.problem, start, *packed));
  if (type != kDate) return std::nullopt;
  const Interval interval = Interval::Unpack(*packed);
  return site.GivesIfItFits(Plus(MonthsLater(site.problem, start, interval.months), interval.days));
}

std::optional<Term> PartOfTimestamp(Problem& problem, std::string_view name, const Term& time) {
  // A unit, and the next larger one.
  static const std::map<std::string_view, std::pair<int64_t, int64_t>> kClock = {
      {"hour", {kMicrosPerHour, kMicrosPerDay}},
      {"minute", {kMicrosPerMinute, kMicrosPerHour}},
      {"second", {kMicrosPerSecond, kMicrosPerMinute}}};
  z3::context& z3 = problem.z3();
  const bool truncates = name.starts_with("trunc_");
  if (truncates) name.remove_prefix(name.find('_') + 1);
  if (const auto found = kClock.find(name); found != kClock.end()) {
    const auto [unit, larger] = found->second;
    return truncates ? Times(Quotient(time, unit), unit) : Quotient(Remainder(time, larger), unit);
  }
  const Term days = Quotient(time, kMicrosPerDay);
  const Term since_monday = Remainder(Plus(days, 3), 7);
  if (name == "dow") return Remainder(Plus(days, 4), 7);
  if (name == "isodow") return Plus(since_monday, 1);
  if (truncates && name == "day") return Times(days, kMicrosPerDay);
  if (truncates && name == "week") return Times(Minus(days, since_monday), kMicrosPerDay);
  if (name != "year" && name != "quarter" && name != "month" && name != "day") return std::nullopt;
  const CivilDay date = CivilOf(problem, days);
  const Term quarters = Quotient(Plus(date.month, -1), 3);
  if (!truncates) {
    if (name == "quarter") return Plus(quarters, 1);
    return name == "year" ? date.year : name == "month" ? date.month : date.day;
  }
  const Term first = Integer(z3, 1);
  const Term month = name == "year"    ? first
                     : name == "month" ? date.month
                                       : Plus(Times(quarters, 3), 1);
  return Times(DaysSince1970({date.year, month, first}), kMicrosPerDay);
}

}  // namespace

Term ShiftedTimestamp(Problem& problem, const Term& timestamp, Int128 packed_interval) {
  const Interval interval = Interval::Unpack(packed_interval);
  const Term moved = Plus(timestamp, Int128{interval.days} * kMicrosPerDay +
                                         FloorDivide(interval.nanos, kNanosPerMicro));
  if (interval.months == 0) return moved;
  const Term day = Quotient(timestamp, kMicrosPerDay);
  return Plus(moved, Times(Minus(MonthsLater(problem, day, interval.months), day), kMicrosPerDay));
}

std::optional<Computed> EncodeCalendar(const CallSite& site) {
  if (site.arguments.size() == 2 && (site.name == "+" || site.name == "-")) return Shift(site);
  if (site.name == "date_diff" && site.type(1) == kTimestamp &&
      site.call.arg(0).AsLiteral() != nullptr && site.call.arg(0).AsLiteral()->string() == "day") {
    return site.Gives(Minus(Quotient(site.arguments[2], kMicrosPerDay),
                            Quotient(site.arguments[1], kMicrosPerDay)));
  }
  if (site.arguments.size() != 1) return std::nullopt;
  const Term& time = site.arguments[0];
  if (site.name == "cast" && site.type(0) == kDate && site.target() == kTimestamp)
    return site.Gives(Times(time, kMicrosPerDay));
  if (site.type(0) != kTimestamp) return std::nullopt;
  if (site.name == "cast" && site.target() == kDate)
    return site.Gives(Quotient(time, kMicrosPerDay));
  const std::optional<Term> part = PartOfTimestamp(site.problem, site.name, time);
  return part ? std::optional(site.Gives(*part)) : std::nullopt;
}

}  // namespace qe::prover
