#include "tools/rules/template/humanize.h"

#include <cmath>
#include <string_view>

#include "fmt/core.h"

#include "engine/types/metric_text.h"

namespace qe::alerting {
namespace {

std::string FourDigits(double value) {
  return std::isfinite(value) ? fmt::format("{:.4g}", value) : FormatSample(value);
}

// Divides by `base` until the value is below it, and names the divisor.
std::string ScaledDown(double value, double base, std::string_view suffix) {
  std::string prefix;
  for (const char letter : std::string_view("kMGTPEZY")) {
    if (!std::isfinite(value) || std::abs(value) < base) break;
    prefix = letter + std::string(suffix);
    value /= base;
  }
  return FourDigits(value) + prefix;
}

}  // namespace

std::string Humanize(double value) {
  if (value == 0 || !(std::abs(value) < 1)) return ScaledDown(value, 1000, "");
  std::string prefix;
  for (const char letter : std::string_view("munpfazy")) {
    if (std::abs(value) >= 1) break;
    prefix = letter;
    value *= 1000;
  }
  return FourDigits(value) + prefix;
}

std::string Humanize1024(double value) { return ScaledDown(value, 1024, "i"); }

std::string HumanizeDuration(double seconds) {
  if (!std::isfinite(seconds)) return FourDigits(seconds);
  if (std::abs(seconds) < 60) return Humanize(seconds) + 's';
  const double whole = std::trunc(std::abs(seconds));
  const auto count = [&](double unit, double units_in_next) {
    return std::fmod(std::trunc(whole / unit), units_in_next);
  };
  std::string text = seconds < 0 ? "-" : "";
  if (whole >= 86400) text += fmt::format("{:.0f}d ", std::trunc(whole / 86400));
  if (whole >= 3600) text += fmt::format("{:.0f}h ", count(3600, 24));
  return text + fmt::format("{:.0f}m {:.0f}s", count(60, 60), count(1, 60));
}

std::string HumanizePercentage(double ratio) { return FourDigits(ratio * 100) + '%'; }

}  // namespace qe::alerting
