// Time zones, from the system's zone database. The machine's own zone is never read.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/time/time.h"

#include "engine/types/data_type.h"

namespace qe {

// Times are nanoseconds since 1970: an instant counts them in UTC, a local time on the zone's
// clocks.
class TimeZone {
 public:
  TimeZone(std::string name, absl::TimeZone rules) : name_(std::move(name)), rules_(rules) {}

  const std::string& name() const { return name_; }
  // In seconds, and positive east of Greenwich.
  int OffsetAt(Int128 instant) const;
  // Such as CEST.
  std::string AbbreviationAt(Int128 instant) const;
  Int128 LocalTimeOf(Int128 instant) const;
  // As in PostgreSQL, a time that the clocks skip is read by the offset before the change, and one
  // that they show twice is the later instant.
  Int128 InstantOf(Int128 local_time) const;
  // The first instant at which the clocks show this time or a later one.
  Int128 FirstInstantFrom(Int128 local_time) const;

 private:
  std::string name_;
  absl::TimeZone rules_;
};

// Takes a name of the zone database, such as Europe/Berlin, or an offset, such as +05:30. Null if
// there is no such zone. A zone lives as long as the process, and a name always gives the same one.
const TimeZone* FindTimeZone(std::string_view name);
// The same, but it throws a `bind` error at `span`.
const TimeZone& TimeZoneNamed(std::string_view name, Span span);

// The zone that values of a timestamp type are read in. It is UTC if the type names none.
const TimeZone& ZoneOf(DataType type);

// +02:00, and with the seconds if there are any.
std::string FormatUtcOffset(int seconds);

}  // namespace qe
