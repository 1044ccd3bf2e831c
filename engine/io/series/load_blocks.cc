#include "engine/io/series/load_blocks.h"

#include <map>

#include "engine/io/series/classic_histograms.h"
#include "engine/io/series/name.h"
#include "engine/io/series/points.h"
#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {
namespace {

constexpr std::string_view kLoadWithHistograms = "load_with_nhcb";

bool IsBlankOrComment(std::string_view line) { return line.empty() || line.starts_with('#'); }
bool IsLoadWord(std::string_view word) { return word == "load" || word == kLoadWithHistograms; }

bool IsEval(std::string_view line) {
  const std::string_view command = TakeWord(line);
  const std::string_view kind = TakeWord(line);
  return (command == "eval" || command.starts_with("eval_")) &&
         (kind == "instant" || kind == "range");
}

bool IsCommand(std::string_view line) {
  if (line == "clear" || IsEval(line)) return true;
  return IsLoadWord(TakeWord(line)) && ParseDuration(TakeWord(line));
}

class ScriptReader {
 public:
  ScriptReader(std::string_view text, std::vector<ReadSeries>& series)
      : rest_(text), series_(series) {}

  void Read() {
    while (!rest_.empty()) {
      const std::string_view line = TakeLine(rest_);
      if (line == "clear") {
        series_.clear();
      } else if (IsLoadWord(FirstWord(line))) {
        ReadBlock(line);
      } else if (IsEval(line)) {
        throw SeriesFault{FirstWord(line), "a file of series cannot hold 'eval' commands",
                          "run a test script with qe-suite --style promql"};
      } else if (!IsBlankOrComment(line)) {
        FailExpecting("'load' or 'clear'", FirstWord(line),
                      "a blank line or a comment ends a load block");
      }
    }
  }

 private:
  void ReadBlock(std::string_view heading) {
    const bool derives_histograms = TakeWord(heading) == kLoadWithHistograms;
    const std::string_view step_text = TakeWord(heading);
    const int64_t step = ParseDuration(step_text).value_or(0);
    if (step == 0) FailExpecting("a step such as 30s or 1m", step_text);
    if (!heading.empty()) FailExpecting("the end of the line", FirstWord(heading));

    std::map<Labels, ReadSeries> block;
    while (const std::optional<std::string_view> line = TakeSeriesLine()) {
      std::string_view points = *line;
      const Labels labels = TakeName(points);
      ReadSeries& series = block.try_emplace(labels, ReadSeries{labels}).first->second;
      if (points.starts_with(kStartTimes)) {
        series.start_times = expander_.ExpandStartTimes(points.substr(kStartTimes.size()), step);
      } else {
        ReadSeries expanded = expander_.Expand(points, 0, step);
        series.samples = std::move(expanded.samples);
        series.histograms = std::move(expanded.histograms);
      }
    }
    const size_t first = series_.size();
    for (auto& [labels, series] : block) series_.push_back(std::move(series));
    if (!derives_histograms) return;
    std::ranges::move(NativeHistogramsOf(std::span(series_).subspan(first)),
                      std::back_inserter(series_));
  }

  std::optional<std::string_view> TakeSeriesLine() {
    std::string_view after = rest_;
    const std::string_view line = TakeLine(after);
    if (IsBlankOrComment(line) || IsCommand(line)) return std::nullopt;
    rest_ = after;
    return line;
  }

  static Labels TakeName(std::string_view& line) {
    // Without braces, nothing else would end the name before the suffix.
    const std::string_view metric = line.substr(0, line.find_first_of("{ \t"));
    std::string_view name =
        metric.ends_with(kStartTimes) ? metric.substr(0, metric.size() - kStartTimes.size()) : line;
    Labels labels = TakeSeriesName(name, Quoting::kGo);
    line.remove_prefix(name.data() - line.data());
    return labels;
  }

  static constexpr std::string_view kStartTimes = "@st";

  std::string_view rest_;
  std::vector<ReadSeries>& series_;
  PointExpander expander_;
};

}  // namespace

bool StartsLikeTestScript(std::string_view text) {
  while (!text.empty()) {
    if (const std::string_view line = TakeLine(text); !IsBlankOrComment(line))
      return IsCommand(line);
  }
  return false;
}

void ReadLoadBlocks(std::string_view text, std::vector<ReadSeries>& series) {
  ScriptReader(text, series).Read();
}

}  // namespace qe
