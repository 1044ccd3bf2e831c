#include "engine/io/series/sample_lines.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include "absl/container/flat_hash_map.h"

#include "engine/io/series/bound_labels.h"
#include "engine/io/series/listed_histograms.h"
#include "engine/io/series/name.h"
#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {
namespace {

constexpr std::string_view kEndLine = "# EOF";
constexpr std::string_view kAddEndLine =
    "if this is OpenMetrics, whose timestamps count seconds, end the file with the line '# EOF' "
    "or give --series-option time_unit=s";

// Read as seconds, such a count lies in the years 1990 to 2099, and as milliseconds in early 1970.
bool IsPlausibleOnlyAsSeconds(int64_t count) {
  return count >= 631'152'000 && count < 4'102'444'800;
}

// A dump puts every label inside the braces, and in exposition text only a quoted name is there.
bool StartsLikeDump(std::string_view line) {
  return line.starts_with('{') &&
         (!line.starts_with("{\"") || line.find("__name__=") != std::string_view::npos);
}

// `promtool tsdb dump-openmetrics` gives each timestamp three decimals, and no metric a type.
bool StartsLikeOpenMetricsDump(std::string_view text) {
  const std::string_view line = TakeLine(text);
  return line.size() > 4 && line[0] != '#' && line[line.size() - 4] == '.' &&
         std::ranges::all_of(line.substr(line.size() - 3), IsDigit);
}

// What holds for every line of a file.
struct LineFormat {
  bool is_open_metrics;
  std::optional<bool> has_stale_markers;  // If not set, just the lines of a dump have them.
};

struct SpelledTime {
  int64_t time = INT64_MAX;
  std::string_view word;
};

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
  ChunkReader(std::string_view file, LineFormat format) : file_(file), format_(format) {}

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
  std::vector<std::string_view> comments;
  // The first and the oldest timestamp that was taken for milliseconds, other than in a dump.
  SpelledTime first;
  SpelledTime oldest;

 private:
  // How series[i] was written, and which series came after it last time.
  struct Spelling {
    std::string_view text;
    size_t successor;
    bool is_of_dump;
  };

  void ReadLine(std::string_view rest) {
    if (rest == kEndLine) return CheckNothingFollows(rest);
    if (rest.empty()) return;
    if (rest.starts_with('#')) return comments.push_back(rest);
    const size_t index = TakeSeries(rest);
    SkipBlanks(rest);
    ReadSample sample{.time = kNoTime, .place = PlaceOf(rest)};
    sample.value = TakeValue(rest, series[index]);
    const bool is_of_dump = spellings_[index].is_of_dump;
    if (std::isnan(sample.value) && !IsHistogram(sample.value) &&
        format_.has_stale_markers.value_or(is_of_dump))
      sample.value = UnsettledNan();
    std::string_view word = TakeWord(rest);
    if (!word.empty() && word != "#") {
      sample.time = format_.is_open_metrics ? ReadSeconds(word) : ReadMillis(word);
      if (sample.time < oldest.time && !format_.is_open_metrics && !is_of_dump) {
        oldest = {sample.time, word};
        if (first.word.empty()) first = oldest;
      }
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
    const bool is_dump = !format_.is_open_metrics && line.starts_with('{');
    std::string_view rest = line;
    series.push_back({TakeSeriesName(rest, is_dump ? Quoting::kGo : Quoting::kExposition)});
    const std::string_view text(PlaceOf(line), PlaceOf(rest));
    spellings_.push_back({text, series.size() - 1, is_dump && StartsLikeDump(text)});
    return indexes_[text] = series.size() - 1;
  }

  static double TakeValue(std::string_view& rest, ReadSeries& of) {
    if (rest.starts_with("{count:")) {
      const std::string_view place = rest.substr(0, 1);
      return of.Keep(WithListedBounds(TakeDescribedHistogram(rest), place));
    }
    return TakeFloat(rest);
  }

  static double TakeFloat(std::string_view& rest) {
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
      throw SeriesFault{
          word, "the timestamp is out of range",
          "with the line '# EOF' or the option time_unit=s, timestamps count seconds"};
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
    if (!format_.is_open_metrics)
      throw SeriesFault{hash, "only OpenMetrics has exemplars", std::string(kAddEndLine)};
    TakeSeriesName(rest, Quoting::kExposition);
    TakeFloat(rest);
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
  LineFormat format_;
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

// A file that grep or head has cut keeps no other sign of being OpenMetrics.
void RefuseIfSeconds(const SpelledTime& timestamp) {
  if (!IsPlausibleOnlyAsSeconds(timestamp.time)) return;
  throw SeriesFault{
      timestamp.word,
      "this timestamp looks like seconds, but without the line '# EOF' it would "
      "count milliseconds and fall in 1970",
      fmt::format("{}; if it does count milliseconds, give time_unit=ms", kAddEndLine)};
}

}  // namespace

void ReadSampleLines(std::string_view text, const SeriesOptions& options, ThreadPool& pool,
                     std::vector<ReadSeries>& series) {
  LineFormat format{options.time_unit == TimeUnit::kSeconds || HasEndLine(text),
                    options.stale_markers};
  if (format.is_open_metrics && !format.has_stale_markers)
    format.has_stale_markers = StartsLikeOpenMetricsDump(text);
  const std::vector<std::string_view> chunks = CutIntoChunks(text, pool.size());
  std::vector<std::optional<ChunkReader>> readers(chunks.size());
  pool.ForEach(chunks.size(), [&](size_t index, size_t /*worker*/) {
    // On the stack, so that threads write to no cache line in common.
    ChunkReader reader(text, format);
    reader.Read(chunks[index]);
    readers[index] = std::move(reader);
  });

  int64_t newest = kNoTime;
  bool lacks_times = false;
  std::vector<std::string_view> comments;
  SpelledTime first;
  SpelledTime oldest;
  std::optional<SeriesFault> fault;
  for (std::optional<ChunkReader>& reader : readers) {
    std::ranges::move(reader->series, std::back_inserter(series));
    newest = std::max(newest, reader->newest);
    lacks_times |= reader->lacks_times;
    comments.insert(comments.end(), reader->comments.begin(), reader->comments.end());
    if (first.word.empty()) first = reader->first;
    if (reader->oldest.time < oldest.time) oldest = reader->oldest;
    fault = std::move(reader->fault);
    if (fault) break;
  }
  if (lacks_times) FillInTimes(series, options.scrape_time.value_or(newest));
  if (options.normalize_labels.value_or(true)) NormalizeBoundLabels(comments, series);
  if (fault) throw SeriesFault(*fault);
  if (options.time_unit) return;
  // The oldest may have been cut short with the file's last line.
  RefuseIfSeconds(first);
  RefuseIfSeconds(oldest);
}

}  // namespace qe
