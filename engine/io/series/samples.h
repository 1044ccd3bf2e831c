// What the readers of every series format produce. All of it points into the text that was read.
#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/sample.h"

namespace qe {

struct ReadSample {
  int64_t time;
  double value;
  const char* place;  // Where the value stands, for the error if another sample contradicts it.
};

// The time of a sample whose line gives none, until SeriesLoader settles it.
inline constexpr int64_t kNoTime = INT64_MIN;

// A NaN in a dump, which may be a staleness marker. SeriesLoader settles that by its neighbours.
inline constexpr uint64_t kUnsettledNanBits = 0x7FF8'0000'0000'0D0D;
inline double UnsettledNan() { return std::bit_cast<double>(kUnsettledNanBits); }
inline bool IsUnsettledNan(double value) {
  return std::bit_cast<uint64_t>(value) == kUnsettledNanBits;
}

// What a reader has to say about a place in its text, short of an error.
struct SeriesRemark {
  const char* place;
  std::string message;
};

// Its samples are in any order, and other ReadSeries may have the same labels.
struct ReadSeries {
  Labels labels;
  CountedVector<ReadSample> samples;
  std::map<int64_t, int64_t> start_times;  // By the sample's time.
  std::vector<HistogramPtr> histograms;    // Keeps those among the samples alive.

  // Returns the histogram as a sample's value.
  double Keep(NativeHistogram histogram) {
    return SampleOf(
        histograms.emplace_back(std::make_shared<const NativeHistogram>(std::move(histogram))));
  }
};

// Thrown by a reader, which keeps the samples before it.
struct SeriesFault {
  std::string_view at;
  std::string message;
  std::string hint;
  ErrorCategory category = ErrorCategory::kInput;

  // `at` lies in `text`, which starts on `first_line` of `file`.
  Error In(std::string_view file, std::string_view text, size_t first_line = 1) const;
};

// Blames `found`, a word or the empty end of a line.
[[noreturn]] void FailExpecting(std::string_view expected, std::string_view found,
                                std::string hint = "");

// Reads a number, NaN or an infinity. The result is never a marker, such as that of staleness.
std::optional<double> ParseSampleValue(std::string_view text);

// A pointer to where `text` starts in its file, for errors to cite. It is not a C string.
inline const char* PlaceOf(std::string_view text) { return text.data(); }

inline void SkipBlanks(std::string_view& rest) {
  while (!rest.empty() && IsSpace(rest.front())) rest.remove_prefix(1);
}
// Removes any blanks and then a word from the start of `rest`. The word is empty at the end.
std::string_view TakeWord(std::string_view& rest);
// Removes a line from the start of `rest`, and returns it without the blanks around it.
std::string_view TakeLine(std::string_view& rest);

inline std::string_view FirstWord(std::string_view text) { return TakeWord(text); }

}  // namespace qe
