#include "engine/io/promql_writer.h"

#include <algorithm>
#include <array>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

using Type = PromqlResult::Type;

bool HasSeries(const PromqlResult& result) {
  return result.type == Type::kVector || result.type == Type::kMatrix;
}

std::string OnlyValue(const PromqlResult& result) {
  return result.type == Type::kString ? result.text : FormatPlain(result.series[0].values[0]);
}

std::string HistogramPoint(int64_t time, const NativeHistogram& histogram) {
  std::string text = fmt::format(R"([{},{{"count":"{}","sum":"{}")", FormatSeconds(time),
                                 FormatSample(histogram.count), FormatSample(histogram.sum));
  const std::string buckets = Joined(histogram.Buckets(), ",", [&](const BoundedBucket& bucket) {
    return fmt::format(R"([{},"{}","{}","{}"])", static_cast<int>(ClosedSidesOf(bucket, histogram)),
                       FormatSample(bucket.lower), FormatSample(bucket.upper),
                       FormatSample(bucket.count));
  });
  if (!buckets.empty()) text += R"(,"buckets":[)" + buckets + ']';
  return text + "}]";
}

// Each thread has its own writer, on a cache line of its own.
class alignas(64) SeriesWriter {
 public:
  void Append(const TimeSeries& series, bool is_matrix, std::string& text) {
    const auto member = [](Label label) {
      return JsonString(label.name) + ':' + JsonString(label.value);
    };
    text += R"({"metric":{)" + Joined(series.labels.pairs(), ",", member);
    text += '}';
    if (series.histograms.empty()) {
      AppendFloats(series, is_matrix, text);
    } else {
      AppendMixed(series, is_matrix, text);
    }
    text += '}';
  }

 private:
  // The floats and the histograms are listed apart.
  void AppendMixed(const TimeSeries& series, bool is_matrix, std::string& text) {
    TimeSeries floats;
    std::vector<std::string> histograms;
    for (size_t i = 0; i < series.times.size(); ++i) {
      if (IsHistogram(series.values[i])) {
        histograms.push_back(HistogramPoint(series.times[i], HistogramIn(series.values[i])));
      } else {
        floats.Append(series.times[i], series.values[i]);
      }
    }
    if (!floats.times.empty()) AppendFloats(floats, is_matrix, text);
    text += is_matrix ? R"(,"histograms":[)" + Joined(histograms, ",") + ']'
                      : R"(,"histogram":)" + histograms[0];
  }

  void AppendFloats(const TimeSeries& series, bool is_matrix, std::string& text) {
    text += is_matrix ? R"(,"values":[)" : R"(,"value":)";
    const size_t count = series.times.size();
    if (openings_.size() < count) openings_.resize(count);
    points_.resize(std::max(points_.size(), count * (sizeof(Opening::text) + kMaxSampleChars + 3)));
    char* out = points_.data();
    for (size_t i = 0; i < count; ++i) {
      const Opening& opening = OpeningOf(series.times[i], openings_[i]);
      std::ranges::copy(opening.text, out);
      out = std::copy_n(R"("],)", 3, WriteSample(series.values[i], out + opening.size));
    }
    text.append(points_.data(), out - 1);
    if (is_matrix) text += ']';
  }

  // A point up to its value. Most series have the same times at the same places.
  struct Opening {
    int64_t time = INT64_MIN;
    size_t size = 0;
    std::array<char, 24> text;
  };

  static const Opening& OpeningOf(int64_t time, Opening& last) {
    if (last.time == time) return last;
    const std::string text = '[' + FormatSeconds(time) + ",\"";
    last = {time, text.size()};
    std::ranges::copy(text, last.text.begin());
    return last;
  }

  std::vector<Opening> openings_;
  std::string points_;
};

// Each round formats a few pieces on all threads, and writes them in order.
void WriteSeries(const PromqlResult& result, ThreadPool& pool,
                 absl::FunctionRef<void(std::string_view)> write) {
  constexpr size_t kPointsInPiece = 8192;
  constexpr size_t kPointsInLabels = 8;  // Which take about as long.
  const std::vector<TimeSeries>& series = result.series;
  std::vector<SeriesWriter> writers(pool.size());
  std::vector<std::string> pieces(8 * pool.size());
  for (size_t next = 0; next < series.size();) {
    std::vector<size_t> edges = {next};
    for (; edges.size() <= pieces.size() && next < series.size(); edges.push_back(next)) {
      for (size_t points = 0; points < kPointsInPiece && next < series.size(); ++next)
        points += series[next].times.size() + kPointsInLabels;
    }
    pool.ForEach(edges.size() - 1, [&](size_t piece, size_t worker) {
      pieces[piece].clear();
      for (size_t i = edges[piece]; i < edges[piece + 1]; ++i) {
        pieces[piece] += i == 0 ? "\n" : ",\n";
        writers[worker].Append(series[i], result.type == Type::kMatrix, pieces[piece]);
      }
    });
    for (size_t piece = 0; piece + 1 < edges.size(); ++piece) write(pieces[piece]);
  }
}

std::string Annotations(std::string_view level, const std::vector<std::string>& messages) {
  if (messages.empty()) return "";
  return fmt::format(R"(,"{}":[{}])", level, Joined(messages, ",", JsonString));
}

}  // namespace

void WriteApiResponse(const PromqlResult& result, ThreadPool& pool,
                      absl::FunctionRef<void(std::string_view)> write) {
  constexpr std::array kTypeNames = {"vector", "matrix", "scalar", "string"};
  write(fmt::format(R"({{"status":"success","data":{{"resultType":"{}","result":[)",
                    kTypeNames[static_cast<size_t>(result.type)]));
  if (!HasSeries(result)) {
    write(FormatSeconds(result.series[0].times[0]) + ',' + JsonString(OnlyValue(result)));
  } else if (!result.series.empty()) {
    WriteSeries(result, pool, write);
    write("\n");
  }
  write("]}" + Annotations("warnings", result.warnings) + Annotations("infos", result.infos) +
        "}\n");
}

}  // namespace qe
