#include "engine/functions/date_formats.h"

#include <ctime>
#include <random>

#include "gtest/gtest.h"

#include "engine/functions/date_codes.h"
#include "engine/types/calendar.h"

namespace qe {
namespace {

// Half of the times lie near a new year, where the ways of counting weeks differ.
int64_t RandomTimestamp(std::mt19937_64& random, int first_year, int last_year) {
  const auto below = [&](int64_t bound) { return static_cast<int64_t>(random() % bound); };
  const int64_t year = first_year + below(last_year - first_year + 1);
  const int64_t day = below(2) == 0 ? below(365) : (357 + below(16)) % 365;
  const int64_t unit = std::array<int64_t, 3>{1, 1000, kMicrosPerSecond}[below(3)];
  return (*ParseDate(fmt::format("{:04}-01-01", year)) + day) * kMicrosPerDay +
         below(kMicrosPerDay) / unit * unit;
}

std::vector<std::string> EveryCodeAndPadding() {
  std::vector<std::string> codes;
  for (const DateCode& code : AllDateCodes()) {
    for (const std::string_view flag : {"", "-", "_", "0"}) {
      if (flag.empty() || code.kind == DateCode::Kind::kNumber)
        codes.push_back(fmt::format("%{}{}", flag, code.spelling));
    }
  }
  return codes;
}

std::string Written(int64_t timestamp, std::string_view format) {
  return WriteTimestamp(timestamp, format).value_or("(refused)");
}

std::string TimeReadFrom(std::string_view text, std::string_view format) {
  const std::optional<Int128> read = ReadTimestamp(text, format);
  return read ? FormatTimestamp(static_cast<int64_t>(*read)) : "(no time)";
}

Fault FaultInReading(std::string_view text, std::string_view format) {
  Int128 timestamp = 0;
  return ReadNanos(text, format, timestamp);
}

// Beside a complete time, a code must be accepted if it agrees and refused if it does not.
TEST(DateFormats, EveryCodeIsReadBackAndNoneIsIgnored) {
  std::mt19937_64 random(20240229);
  for (const std::string& code : EveryCodeAndPadding()) {
    const std::string format = "%F %T%.6f|" + code;
    for (int round = 0; round < 200; ++round) {
      int64_t time = RandomTimestamp(random, 1, 9999);
      if (code.ends_with("3f")) time -= (time - kTimestampRange.min) % 1000;
      const std::string text = Written(time, format);
      ASSERT_EQ(TimeReadFrom(text, format), FormatTimestamp(time)) << text << " by " << format;

      const std::string other = Written(RandomTimestamp(random, 1, 9999), format);
      const std::string mixed = text.substr(0, text.find('|')) + other.substr(other.find('|'));
      const bool lacks_fraction = code == "%.f" && mixed.ends_with('|');
      if (mixed == text || lacks_fraction) continue;
      ASSERT_EQ(FaultInReading(mixed, format), Fault::kContradictoryFields)
          << mixed << " by " << format;
    }
  }
}

TEST(DateFormats, EachWayToNameADayAndATimeReadsBack) {
  std::mt19937_64 random(53);
  for (const std::string_view day :
       {"%F", "%D", "%x", "%v", "%Y%m%d", "%C%y-%j", "%e %B %Y", "%h %-d, %y", "%G-W%V-%u",
        "%g %V %a", "%Y %U %w", "%Y %W %A", "%u %U %y"}) {
    for (const std::string_view clock :
         {"%T%.f", "%X.%f", "%R:%S,%6f", "%k%M%S%9f", "%r %.9f", "%P %l:%M:%S%.6f %z"}) {
      const std::string format = fmt::format("{} {}", day, clock);
      for (int round = 0; round < 100; ++round) {
        const int64_t time = RandomTimestamp(random, 1971, 2068);
        const std::string text = Written(time, format);
        ASSERT_EQ(TimeReadFrom(text, format), FormatTimestamp(time)) << text << " by " << format;
      }
    }
  }
}

// Reading back cannot show a mistake that writing shares, so the C library is the witness.
TEST(DateFormats, WritesWhatStrftimeDoes) {
  constexpr const char* kFormat =
      "%Y %C %y %G %g %m %b %h %B %d %e %j %V %U %W %w %u %a %A %H %k %I %l %p %P %M %S %z "
      "%F %D %x %R %T %X %r %c %-d %_m %0e %t%n%%";
  std::mt19937_64 random(1970);
  for (int round = 0; round < 5000; ++round) {
    const int64_t time = RandomTimestamp(random, 1001, 9999);
    const time_t seconds = std::stoll(Written(time, "%s"));
    std::tm fields{};
    gmtime_r(&seconds, &fields);
    std::array<char, 300> expected{};
    ASSERT_GT(std::strftime(expected.data(), expected.size(), kFormat, &fields), 0U);
    ASSERT_EQ(Written(time, kFormat), expected.data());
  }
}

TEST(DateFormats, MissingSmallFieldsAreTheirFirstValue) {
  EXPECT_EQ(TimeReadFrom("2021", "%Y"), "2021-01-01T00:00:00");
  EXPECT_EQ(TimeReadFrom("2021 Q3", "%Y Q%q"), "2021-07-01T00:00:00");
  EXPECT_EQ(TimeReadFrom("NOVEMBER 2021", "%b %Y"), "2021-11-01T00:00:00");
  EXPECT_EQ(TimeReadFrom("12\u202Fam", "%I %p"), "1970-01-01T00:00:00");
  EXPECT_EQ(TimeReadFrom("7:08:09.25 pm", "%I:%M:%S%.f %p"), "1970-01-01T19:08:09.250");
}

TEST(DateFormats, OffsetsAreConvertedToUtc) {
  for (const std::string_view offset : {"+0530", "+05:30", " +05:30:00"})
    EXPECT_EQ(TimeReadFrom(fmt::format("2021-01-01 02:00{}", offset), "%F %R%z"),
              "2020-12-31T20:30:00");
  EXPECT_EQ(TimeReadFrom("Fri 2021-01-01 23:00 -03 (BRT)", "%a %F %R %z (%Z)"),
            "2021-01-02T02:00:00");
  EXPECT_EQ(TimeReadFrom("2021-01-01 02:00 GMT", "%F %R %Z"), "2021-01-01T02:00:00");
  EXPECT_EQ(TimeReadFrom("86400.5 +0100", "%s%.f %z"), "1970-01-02T00:00:00.500");
  EXPECT_EQ(TimeReadFrom("2016-12-31 23:59:60", "%F %T"), "2017-01-01T00:00:00");
}

TEST(DateFormats, TellsWhyThereIsNoTime) {
  using enum Fault;
  const std::vector<std::tuple<std::string_view, std::string_view, Fault>> cases = {
      {"2100-366", "%Y-%j", kContradictoryFields},
      {"2021-W53-1", "%G-W%V-%u", kContradictoryFields},
      {"2024 00 Mon", "%Y %W %a", kContradictoryFields},
      {"31 Apr 2021", "%d %b %Y", kContradictoryFields},
      {"12:00 AM", "%H:%M %p", kContradictoryFields},
      {"2021-W07", "%G-W%V", kIncompleteFields},
      {"2021-W07-1", "%Y-W%V-%u", kIncompleteFields},
      {"2021 07", "%Y %U", kIncompleteFields},
      {"2021-07 Mon", "%Y-%m %a", kIncompleteFields},
      {"4 July", "%d %B", kIncompleteFields},
      {"20", "%C", kIncompleteFields},
      {"3:15", "%I:%M", kIncompleteFields},
      {"2021-07-04 15", "%F %M", kIncompleteFields},
      {"2021-07-04 15:00 PDT", "%F %R %Z", kZoneName},
      {"15:00:00.0000001", "%T%.f", kNone},
      {"15:00:00.000001000", "%T%.f", kNone},
      {"04/07/21", "%d/%m/%Y", kMalformedText},
      {"15:00:00.", "%T%.f", kMalformedText},
      {"15:00:00.12", "%T.%3f", kMalformedText},
      {"2021", "%Y%", kMalformedText},
      {"YYYY", "YYYY", kMalformedText},
  };
  for (const auto& [text, format, fault] : cases)
    EXPECT_EQ(FaultInReading(text, format), fault) << text << " by " << format;
}

}  // namespace
}  // namespace qe
