#include "tools/chart/axes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/time/time.h"
#include "fmt/core.h"

namespace qe::tools {
namespace {

constexpr int64_t kMillisInSecond = 1000;
constexpr int64_t kMillisInMinute = 60 * kMillisInSecond;
constexpr int64_t kMillisInHour = 60 * kMillisInMinute;
constexpr int64_t kMillisInDay = 24 * kMillisInHour;

// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
long double RoundStep(long double least) {
  const long double power = std::pow(10.0L, std::floor(std::log10(least)));
  for (const int factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// As in 2.5k, with the digits that tell it from a tick `step` away.
std::string TickText(long double value, long double step, long double largest) {
  if (value == 0) return "0";
  const auto magnitude = [](long double of) {
    return static_cast<int>(std::floor(std::log10(of)));
  };
  const int digits = std::max(magnitude(largest) - magnitude(step) + 1, 3);
  const int thousands =
      largest >= 1e4L && largest < 1e18L && digits <= 6 ? magnitude(largest) / 3 : 0;
  return fmt::format("{:.{}Lg}{}", value / std::pow(1000.0L, thousands), digits + 1,
                     std::array{"", "k", "M", "G", "T", "P"}[thousands]);
}

}  // namespace

int64_t RoundDuration(int64_t length, int64_t count) {
  const auto covers = [&](int64_t duration) { return duration * count >= length; };
  for (const int64_t millis : {1, 10, 100}) {
    if (covers(millis)) return millis;
  }
  for (const int64_t unit : {kMillisInSecond, kMillisInMinute}) {
    for (const int64_t factor : {1, 2, 5, 10, 15, 30}) {
      if (covers(factor * unit)) return factor * unit;
    }
  }
  for (const int64_t hours : {1, 2, 3, 6, 12, 24, 48}) {
    if (covers(hours * kMillisInHour)) return hours * kMillisInHour;
  }
  int64_t weeks = 7 * kMillisInDay;
  while (!covers(weeks)) weeks *= 2;
  return weeks;
}

TimeAxis::TimeAxis(int64_t first, int64_t last, double left, double right)
    : first_(first < last ? first : first - kMillisInSecond),
      last_(first < last ? last : last + kMillisInSecond),
      left_(left),
      right_(right),
      tick_step_(RoundDuration(last_ - first_, static_cast<int64_t>(right - left) / 85)) {
  for (int64_t tick = first_ + (tick_step_ - first_ % tick_step_) % tick_step_; tick <= last_;
       tick += tick_step_)
    ticks_.push_back(tick);
}

double TimeAxis::X(int64_t time) const {
  return left_ + (right_ - left_) * static_cast<double>(time - first_) /
                     static_cast<double>(last_ - first_);
}

std::string TimeAxis::Grid(double top, double bottom) const {
  std::string path;
  for (const int64_t tick : ticks_) path += fmt::format("M{:.1f} {}V{}", X(tick), top, bottom);
  return R"(<path class="grid" d=")" + path + R"("/>)";
}

std::string TimeAxis::Labels(double baseline) const {
  const char* clock = tick_step_ < kMillisInSecond   ? "%H:%M:%E3S"
                      : tick_step_ < kMillisInMinute ? "%H:%M:%S"
                                                     : "%H:%M";
  std::string svg;
  std::string last_date;
  for (const int64_t tick : ticks_) {
    const auto format = [&](const char* layout) {
      return absl::FormatTime(layout, absl::FromUnixMillis(tick), absl::UTCTimeZone());
    };
    const auto write = [&](const std::string& text, double y) {
      svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", X(tick), y,
                         text);
    };
    if (tick_step_ < kMillisInDay) write(format(clock), baseline);
    const std::string date = format("%E4Y-%m-%d");
    if (date != last_date) write(date, tick_step_ < kMillisInDay ? baseline + 14 : baseline);
    last_date = date;
  }
  return svg;
}

ValueAxis::ValueAxis(double least, double most, double top, double bottom)
    : top_(top), bottom_(bottom) {
  long double low = least;
  long double high = most;
  // Values that differ only by rounding are drawn as the level line that they are meant to be.
  if (const long double size = std::max(std::abs(low), std::abs(high));
      high - low <= size * 1e-12L) {
    low -= size > 0 ? size / 2 : 0;
    high += size > 0 ? size / 2 : 1;
  }
  tick_step_ = RoundStep((high - low) / 6);
  first_tick_ = std::floor(low / tick_step_);
  intervals_ = static_cast<int>(std::ceil(high / tick_step_) - first_tick_);
}

double ValueAxis::Y(double value) const {
  const auto share = static_cast<double>((value / tick_step_ - first_tick_) / intervals_);
  return bottom_ + (top_ - bottom_) * std::clamp(share, 0.0, 1.0);
}

std::string ValueAxis::Grid(double left, double right) const {
  const long double largest =
      std::max(std::abs(first_tick_), std::abs(first_tick_ + intervals_)) * tick_step_;
  std::string svg;
  for (int i = 0; i <= intervals_; ++i) {
    const double y = bottom_ + (top_ - bottom_) * i / intervals_;
    svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)"
                       R"(<text x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
                       left, y, right, left - 8, y + 4,
                       TickText((first_tick_ + i) * tick_step_, tick_step_, largest));
  }
  return svg;
}

}  // namespace qe::tools
