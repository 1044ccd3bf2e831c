#include "engine/io/series/bound_labels.h"

#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/types/metric_text.h"

namespace qe {
namespace {

// Go's shortest %g, with ".0" after a whole number: 0.25, 1.0, 1e-05, 2.5e+06.
std::string FormatBound(double bound) {
  if (bound == 0) return "0.0";
  if (!std::isfinite(bound)) return FormatPlain(bound);
  if (std::abs(bound) >= 1e-4 && std::abs(bound) < 1e6)
    return FormatPlain(bound) + (bound == std::trunc(bound) ? ".0" : "");
  std::array<char, kMaxSampleChars> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), bound, std::chars_format::scientific).ptr};
}

// By metric name, the label that holds a bound.
std::map<std::string, std::string_view, std::less<>> BoundLabelsOf(
    std::span<const std::string_view> comments) {
  std::map<std::string, std::string_view, std::less<>> labels;
  for (std::string_view rest : comments) {
    rest.remove_prefix(1);
    if (TakeWord(rest) != "TYPE") continue;
    SkipBlanks(rest);
    std::string family;
    if (rest.starts_with('"')) {
      Unquoted quoted = Unquote(rest);
      family = std::move(quoted.text);
      rest.remove_prefix(quoted.length);
    } else {
      family = TakeWord(rest);
    }
    const std::string_view type = TakeWord(rest);
    if (type == "histogram") labels[family + "_bucket"] = "le";
    if (type == "summary") labels[family] = "quantile";
  }
  return labels;
}

}  // namespace

void NormalizeBoundLabels(std::span<const std::string_view> comments,
                          std::span<ReadSeries> series) {
  const auto bound_labels = BoundLabelsOf(comments);
  for (ReadSeries& one : series) {
    const auto label = bound_labels.find(one.labels.Get(kMetricName));
    if (label == bound_labels.end()) continue;
    if (const std::optional<double> bound = ParseSampleValue(one.labels.Get(label->second)))
      one.labels = one.labels.With(label->second, FormatBound(*bound));
  }
}

}  // namespace qe
