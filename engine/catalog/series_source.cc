#include "engine/catalog/series_source.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe {

void SeriesOptions::Set(std::string_view name, std::string_view value) {
  const auto require = [&](bool is_valid, std::string_view expected) {
    if (is_valid) return;
    Fail(ErrorCategory::kBind, std::nullopt, "option '{}' takes {}, not {}", name, expected,
         QuoteBriefly(value));
  };
  if (name == "time_unit") {
    require(value == "s" || value == "ms", "s or ms");
    time_unit = value == "s" ? TimeUnit::kSeconds : TimeUnit::kMilliseconds;
  } else if (name == "scrape_time") {
    require(ParseInstant(value).has_value(), "Unix seconds or RFC 3339");
    scrape_time = ParseInstant(value);
  } else if (name == "stale_markers" || name == "normalize_labels") {
    require(value == "true" || value == "false", "true or false");
    (name == "stale_markers" ? stale_markers : normalize_labels) = value == "true";
  } else {
    throw Error(ErrorCategory::kBind, fmt::format("unknown series option {}", QuoteBriefly(name)),
                std::nullopt,
                "the options are time_unit, scrape_time, stale_markers and normalize_labels");
  }
}

std::vector<std::pair<std::string, std::string>> SeriesOptions::Settings() const {
  std::vector<std::pair<std::string, std::string>> settings;
  if (time_unit) settings.emplace_back("time_unit", time_unit == TimeUnit::kSeconds ? "s" : "ms");
  if (scrape_time) settings.emplace_back("scrape_time", FormatSeconds(*scrape_time));
  if (stale_markers) settings.emplace_back("stale_markers", *stale_markers ? "true" : "false");
  if (normalize_labels)
    settings.emplace_back("normalize_labels", *normalize_labels ? "true" : "false");
  return settings;
}

}  // namespace qe
