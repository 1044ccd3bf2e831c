#include "engine/io/series/points.h"

#include <charconv>

#include "absl/functional/function_ref.h"

#include "engine/types/histogram_math.h"
#include "engine/types/histogram_text.h"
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

  int64_t count() const { return int64_t{repeats.value_or(0)} + 1; }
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

void ExpandFloats(const PointItem& item, int64_t time, int64_t step, ReadSeries& series) {
  std::optional<double> value = item.text == "stale" ? StaleMarker() : ParseSampleValue(item.first);
  const std::optional<double> increment = ParseSampleValue(item.increment);
  if (!value || (!increment && !item.increment.empty()))
    FailExpecting("a point such as 1.5, 1x3, 1+2x3, _, _x3 or stale", item.text);
  for (int64_t i = 0; i < item.count(); ++i, time += step) {
    series.samples.push_back({time, *value, PlaceOf(item.text)});
    if (increment) *value += *increment;
  }
}

NativeHistogram ReadHistogram(std::string_view text) {
  if (!IsHistogramText(text)) FailExpecting("a histogram such as {{count:1 buckets:[1]}}", text);
  ParsedHistogram parsed = ParseHistogram(text);
  if (!parsed.problem.empty()) throw SeriesFault{parsed.at, std::move(parsed.problem)};
  return std::move(parsed.histogram);
}

// `take_room` learns how many floats would take the memory of each new histogram.
void ExpandHistograms(const PointItem& item, int64_t time, int64_t step, ReadSeries& series,
                      absl::FunctionRef<void(size_t)> take_room) {
  double value = series.Keep(ReadHistogram(item.first));
  std::optional<NativeHistogram> increment;
  if (!item.increment.empty()) increment = ReadHistogram(item.increment.substr(1));
  for (int64_t i = 0; i < item.count(); ++i, time += step) {
    if (i > 0 && increment) {
      const std::array<HistogramTerm, 2> terms = {
          {{&HistogramIn(value)}, {&*increment, item.increment[0] == '-' ? -1.0 : 1.0}}};
      std::optional<HistogramSum> sum = SumOf(terms);
      if (!sum) throw SeriesFault{item.text, "exponential and custom buckets cannot be added"};
      value = series.Keep(std::move(sum->histogram));
    }
    take_room(HistogramIn(value).bytes() / sizeof(ReadSample));
    series.samples.push_back({time, value, PlaceOf(item.text)});
  }
}

std::optional<int64_t> ParseOffset(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const std::optional<int64_t> length = ParseDurationOrSeconds(text);
  return length && is_negative ? -*length : length;
}

}  // namespace

void PointExpander::TakeRoom(size_t samples, std::string_view item) {
  if (samples > room_) {
    throw SeriesFault{item,
                      fmt::format("the points expand to more than {} samples", kMaxExpandedPoints),
                      "", ErrorCategory::kLimit};
  }
  room_ -= samples;
}

template <typename ExpandItem>
void PointExpander::ForEachRun(std::string_view points, int64_t start, int64_t step,
                               ExpandItem expand) {
  int64_t time = start;
  while (const std::optional<PointItem> item = TakeItem(points)) {
    const int64_t count = IsGap(*item) ? item->repeats.value_or(1) : item->count();
    if (count > (kMaxMillis + step - time) / step)
      throw SeriesFault{item->text, "the time of this point is out of range"};
    if (!IsGap(*item)) {
      TakeRoom(count, item->text);
      expand(*item, time);
    }
    time += count * step;
  }
}

ReadSeries PointExpander::Expand(std::string_view points, int64_t start, int64_t step) {
  ReadSeries series;
  ForEachRun(points, start, step, [&](const PointItem& item, int64_t time) {
    if (!item.first.starts_with("{{")) return ExpandFloats(item, time, step, series);
    ExpandHistograms(item, time, step, series, [&](size_t more) { TakeRoom(more, item.text); });
  });
  return series;
}

std::map<int64_t, int64_t> PointExpander::ExpandStartTimes(std::string_view points, int64_t step) {
  std::map<int64_t, int64_t> start_times;
  ForEachRun(points, 0, step, [&](const PointItem& item, int64_t time) {
    std::optional<int64_t> offset = ParseOffset(item.first);
    const std::optional<int64_t> increment =
        item.increment.empty() ? 0 : ParseOffset(item.increment);
    if (!offset || !increment)
      FailExpecting("an offset such as -1m, -1mx3, -1m-30sx3 or _", item.text);
    for (int64_t i = 0; i < item.count(); ++i, time += step, *offset += *increment) {
      if (std::abs(time + *offset) > kMaxMillis)
        throw SeriesFault{item.text, "the start time of this point is out of range"};
      start_times.emplace_hint(start_times.end(), time, time + *offset);
    }
  });
  return start_times;
}

}  // namespace qe
