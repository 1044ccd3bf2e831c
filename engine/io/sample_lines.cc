#include "engine/io/sample_lines.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "absl/container/flat_hash_map.h"

#include "engine/io/series_name.h"
#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {
namespace {

constexpr std::string_view kEndLine = "# EOF";
constexpr std::string_view kAddEndLine =
    "if this is OpenMetrics, whose timestamps count seconds, end the file with the line '# EOF'";
constexpr int64_t kNoTime = INT64_MIN;

bool HasEndLine(std::string_view text) {
  const auto is_whole_line = [&](size_t at) {
    std::string_view rest = text.substr(text.rfind('\n', at) + 1);
    return TakeLine(rest) == kEndLine;
  };
  // Looking at the end first spares a pass over a well-formed file.
  if (Trim(text).ends_with(kEndLine) && is_whole_line(text.rfind(kEndLine))) return true;
  for (size_t at = text.find(kEndLine); at != std::string_view::npos;
       at = text.find(kEndLine, text.find('\n', at))) {
    if (is_whole_line(at)) return true;
  }
  return false;
}

// Reads one run of whole lines.
class ChunkReader {
 public:
  ChunkReader(std::string_view file, bool is_open_metrics)
      : file_(file), is_open_metrics_(is_open_metrics) {}

  void Read(std::string_view lines) {
    try {
      while (!lines.empty()) ReadLine(TakeLine(lines));
    } catch (SeriesFault& thrown) {
      fault = std::move(thrown);
    }
  }

  std::vector<ReadSeries> series;
  std::optional<SeriesFault> fault;
  int64_t newest = kNoTime;
  bool lacks_times = false;

 private:
  // How series[i] was written, and which series came after it last time.
  struct Spelling {
    std::string_view text;
    size_t successor;
  };

  void ReadLine(std::string_view rest) {
    if (rest == kEndLine) return CheckNothingFollows(rest);
    if (rest.empty() || rest.starts_with('#')) return;
    const size_t index = TakeSeries(rest);
    SkipBlanks(rest);
    ReadSample sample{.time = kNoTime, .place = PlaceOf(rest)};
    sample.value = TakeValue(rest);
    std::string_view word = TakeWord(rest);
    if (!word.empty() && word != "#") {
      sample.time = is_open_metrics_ ? ReadSeconds(word) : ReadMillis(word);
      word = TakeWord(rest);
    }
    if (word == "#") {
      CheckExemplar(word, rest);
    } else if (!word.empty()) {
      FailExpecting("the end of the line", word);
    }
    newest = std::max(newest, sample.time);
    lacks_times |= sample.time == kNoTime;
    series[index].samples.push_back(sample);
  }

  // Files list one series after another or one scrape after another. Either way, the series that
  // followed the last one before is likely to follow it again, which saves even the hashing.
  size_t TakeSeries(std::string_view& rest) {
    if (spellings_.empty()) {
      last_ = LookUp(rest);
    } else {
      const size_t guess = spellings_[last_].successor;
      const size_t index = StartsWithSeries(rest, spellings_[guess].text) ? guess : LookUp(rest);
      spellings_[last_].successor = index;
      last_ = index;
    }
    rest.remove_prefix(spellings_[last_].text.size());
    return last_;
  }

  static bool StartsWithSeries(std::string_view line, std::string_view name) {
    return name.ends_with('}') ? line.starts_with(name) : SeriesNameAtStart(line) == name;
  }

  size_t LookUp(std::string_view line) {
    if (const auto known = indexes_.find(SeriesNameAtStart(line)); known != indexes_.end())
      return known->second;
    // A dump puts every label inside the braces, and quotes as Go does.
    const bool is_dump = !is_open_metrics_ && line.starts_with('{');
    std::string_view rest = line;
    series.push_back({TakeSeriesName(rest, is_dump ? Quoting::kGo : Quoting::kExposition)});
    const std::string_view text(PlaceOf(line), PlaceOf(rest));
    spellings_.push_back({text, series.size() - 1});
    return indexes_[text] = series.size() - 1;
  }

  static double TakeValue(std::string_view& rest) {
    if (rest.starts_with("{count:")) {
      const size_t close = rest.find('}');
      if (close == std::string_view::npos) FailExpecting("'}'", rest.substr(rest.size()));
      rest.remove_prefix(close + 1);
      return HistogramMarker();
    }
    const std::string_view word = TakeWord(rest);
    const std::optional<double> value = ParseSampleValue(word);
    if (!value) FailExpecting("a sample value", word);
    return *value;
  }

  static int64_t ReadSeconds(std::string_view word) {
    const std::optional<double> seconds = ParseSampleValue(word);
    if (!seconds) FailExpecting("a timestamp in seconds", word);
    const std::optional<int64_t> millis = MillisOf(*seconds);
    if (!millis) {
      throw SeriesFault{word, "the timestamp is out of range",
                        "in a file with the line '# EOF', timestamps count seconds"};
    }
    return *millis;
  }

  static int64_t ReadMillis(std::string_view word) {
    int64_t millis = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), millis);
    if (end != word.data() + word.size()) {
      FailExpecting("a timestamp in whole milliseconds", word,
                    std::string(ParseSampleValue(word) ? kAddEndLine : ""));
    }
    if (error != std::errc() || millis < -kMaxMillis || millis > kMaxMillis)
      throw SeriesFault{word, "the timestamp is out of range"};
    return millis;
  }

  // No query can see an exemplar, so it is not kept.
  void CheckExemplar(std::string_view hash, std::string_view rest) const {
    SkipBlanks(rest);
    if (!rest.starts_with('{')) throw SeriesFault{hash, "a comment must have a line of its own"};
    if (!is_open_metrics_)
      throw SeriesFault{hash, "only OpenMetrics has exemplars", std::string(kAddEndLine)};
    TakeSeriesName(rest, Quoting::kExposition);
    TakeValue(rest);
    if (const std::string_view time = TakeWord(rest); !time.empty()) ReadSeconds(time);
    if (!rest.empty()) FailExpecting("the end of the line", FirstWord(rest));
  }

  void CheckNothingFollows(std::string_view line) const {
    const std::string_view next = FirstWord(file_.substr(line.data() + line.size() - file_.data()));
    if (next.empty()) return;
    throw SeriesFault{next, "there is text after '# EOF'",
                      "keep only the last '# EOF', or give each part as a file of its own"};
  }

  std::string_view file_;
  bool is_open_metrics_;
  std::vector<Spelling> spellings_;
  absl::flat_hash_map<std::string_view, size_t> indexes_;
  size_t last_ = 0;
};

// Each chunk parses its series' names anew, so there are no more chunks than threads.
std::vector<std::string_view> CutIntoChunks(std::string_view text, size_t count) {
  std::vector<std::string_view> chunks;
  for (; !text.empty(); --count) {
    const size_t line_end = std::min(text.find('\n', text.size() / count), text.size());
    chunks.push_back(text.substr(0, line_end + 1));
    text.remove_prefix(chunks.back().size());
  }
  return chunks;
}

void FillInTimes(std::vector<ReadSeries>& series, int64_t time) {
  for (ReadSeries& one : series) {
    for (ReadSample& sample : one.samples) {
      if (sample.time == kNoTime) sample.time = time;
    }
  }
}

}  // namespace

void ReadSampleLines(std::string_view text, ThreadPool& pool, std::vector<ReadSeries>& series) {
  const bool is_open_metrics = HasEndLine(text);
  const std::vector<std::string_view> chunks = CutIntoChunks(text, pool.size());
  std::vector<std::optional<ChunkReader>> readers(chunks.size());
  pool.ForEach(chunks.size(), [&](size_t index, size_t /*worker*/) {
    // On the stack, so that threads write to no cache line in common.
    ChunkReader reader(text, is_open_metrics);
    reader.Read(chunks[index]);
    readers[index] = std::move(reader);
  });

  int64_t newest = kNoTime;
  bool lacks_times = false;
  std::optional<SeriesFault> fault;
  for (std::optional<ChunkReader>& reader : readers) {
    std::ranges::move(reader->series, std::back_inserter(series));
    newest = std::max(newest, reader->newest);
    lacks_times |= reader->lacks_times;
    fault = std::move(reader->fault);
    if (fault) break;
  }
  if (lacks_times) FillInTimes(series, newest == kNoTime ? 0 : newest);
  if (fault) throw SeriesFault(*fault);
}

}  // namespace qe
