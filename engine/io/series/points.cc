#include "engine/io/series/points.h"

#include <charconv>

#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {
namespace {

constexpr size_t kNone = std::string_view::npos;

// `first`, `first`xN or `first``increment`xN.
struct PointItem {
  std::string_view text;
  std::string_view first;
  std::string_view increment;  // With its sign.
  std::optional<uint32_t> repeats;
};

// A word, except that there may be blanks between {{ and }}.
std::string_view TakeItemText(std::string_view& rest) {
  SkipBlanks(rest);
  size_t end = 0;
  for (; end < rest.size() && !IsSpace(rest[end]); ++end) {
    if (!rest.substr(end).starts_with("{{")) continue;
    const size_t close = rest.find("}}", end);
    if (close == kNone) throw SeriesFault{rest.substr(end, 2), "this '{{' has no '}}'"};
    end = close;
  }
  const std::string_view text = rest.substr(0, end);
  rest.remove_prefix(end);
  return text;
}

size_t FindIncrement(std::string_view text) {
  size_t sign = text.find_first_of("+-", text.starts_with("{{") ? text.find("}}") : 1);
  while (sign != kNone && (text[sign - 1] == 'e' || text[sign - 1] == 'E'))
    sign = text.find_first_of("+-", sign + 1);
  return sign;
}

std::optional<PointItem> TakeItem(std::string_view& rest) {
  const std::string_view text = TakeItemText(rest);
  if (text.empty()) return std::nullopt;
  const size_t times = text.find_last_not_of("0123456789");
  if (times == kNone || text[times] != 'x' || times + 1 == text.size())
    return PointItem{text, text};
  uint32_t repeats = UINT32_MAX;  // Which a larger count leaves in place.
  std::from_chars(text.data() + times + 1, text.data() + text.size(), repeats);
  if (repeats == UINT32_MAX)
    throw SeriesFault{text, "the count after 'x' is too large", "", ErrorCategory::kLimit};
  const std::string_view run = text.substr(0, times);
  const std::string_view first = run.substr(0, FindIncrement(run));
  return PointItem{text, first, run.substr(first.size()), repeats};
}

bool IsHistogramText(std::string_view text) {
  return text.starts_with("{{") && text.find("}}") == text.size() - 2;
}

bool IsGap(const PointItem& item) { return item.first == "_" && item.increment.empty(); }

struct Run {
  double first;
  std::optional<double> increment;
};

Run RunOf(const PointItem& item) {
  if (item.text == "stale") return {StaleMarker()};
  if (IsHistogramText(item.first) &&
      (item.increment.empty() || IsHistogramText(item.increment.substr(1)))) {
    return {HistogramMarker()};
  }
  const std::optional<double> first = ParseSampleValue(item.first);
  const std::optional<double> increment = ParseSampleValue(item.increment);
  if (!first || (!increment && !item.increment.empty()))
    FailExpecting("a point such as 1.5, 1x3, 1+2x3, _, _x3 or stale", item.text);
  return {*first, increment};
}

bool IsOffset(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  return ParseDurationOrSeconds(text).has_value();
}

}  // namespace

CountedVector<ReadSample> PointExpander::Expand(std::string_view points, int64_t start,
                                                int64_t step) {
  CountedVector<ReadSample> samples;
  int64_t time = start;
  while (const std::optional<PointItem> item = TakeItem(points)) {
    const int64_t count =
        IsGap(*item) ? item->repeats.value_or(1) : int64_t{item->repeats.value_or(0)} + 1;
    if (count > (kMaxMillis + step - time) / step)
      throw SeriesFault{item->text, "the time of this point is out of range"};
    if (IsGap(*item)) {
      time += count * step;
      continue;
    }
    auto [value, increment] = RunOf(*item);
    if (std::cmp_greater(count, room_)) {
      throw SeriesFault{
          item->text, fmt::format("the points expand to more than {} samples", kMaxExpandedPoints),
          "", ErrorCategory::kLimit};
    }
    room_ -= count;
    for (int64_t i = 0; i < count; ++i, time += step) {
      samples.push_back({time, value, PlaceOf(item->text)});
      if (increment) value += *increment;
    }
  }
  return samples;
}

void CheckStartOffsets(std::string_view points) {
  while (const std::optional<PointItem> item = TakeItem(points)) {
    if (IsGap(*item)) continue;
    if (!IsOffset(item->first) || (!item->increment.empty() && !IsOffset(item->increment)))
      FailExpecting("an offset such as -1m, -1mx3, -1m-30sx3 or _", item->text);
  }
}

}  // namespace qe
