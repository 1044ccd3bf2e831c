#include "engine/types/histogram_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// The names are in the order of the hints' numbers.
constexpr std::array<std::string_view, 4> kHintNames = {"unknown", "reset", "not_reset", "gauge"};

void AppendBuckets(std::string_view prefix, const std::vector<NativeHistogram::Bucket>& buckets,
                   std::vector<std::string>& fields) {
  if (buckets.empty()) return;
  const int32_t offset = buckets[0].index;
  if (offset != 0) fields.push_back(fmt::format("{}offset:{}", prefix, offset));
  std::vector<double> counts(buckets.back().index - offset + 1);
  for (const auto [index, count] : buckets) counts[index - offset] = count;
  fields.push_back(fmt::format("{}buckets:[{}]", prefix, Joined(counts, " ", FormatSample)));
}

class HistogramParser {
 public:
  explicit HistogramParser(std::string_view fields) : rest_(Trim(fields)) {}

  ParsedHistogram Parse() && {
    std::set<std::string_view> seen;
    while (!rest_.empty() && parsed_.problem.empty()) {
      const std::string_view key = TakeUpTo(": \t");
      if (!seen.insert(key).second) Refuse(key, fmt::format("'{}' is given twice", key));
      Expect(':');
      ReadField(key);
    }
    parsed_.histogram.positive = BucketsOf(positive_);
    parsed_.histogram.negative = BucketsOf(negative_);
    return std::move(parsed_);
  }

 private:
  struct Side {
    int32_t offset = 0;
    std::vector<double> counts;
  };

  static std::vector<NativeHistogram::Bucket> BucketsOf(const Side& side) {
    std::vector<NativeHistogram::Bucket> buckets;
    for (int32_t i = 0; i < std::ssize(side.counts); ++i) {
      if (side.counts[i] != 0) buckets.push_back({side.offset + i, side.counts[i]});
    }
    return buckets;
  }

  void ReadField(std::string_view key) {
    NativeHistogram& histogram = parsed_.histogram;
    if (key == "schema") {
      histogram.schema = ReadInteger();
    } else if (key == "count" || key == "sum") {
      (key == "sum" ? histogram.sum : histogram.count) = ReadNumber();
    } else if (key == "z_bucket" || key == "z_bucket_w") {
      (key == "z_bucket" ? histogram.zero_count : histogram.zero_threshold) = ReadNumber();
    } else if (key == "buckets" || key == "n_buckets") {
      (key == "buckets" ? positive_ : negative_).counts = ReadList();
    } else if (key == "offset" || key == "n_offset") {
      (key == "offset" ? positive_ : negative_).offset = ReadInteger();
    } else if (key == "custom_values") {
      histogram.custom_bounds = ReadList();
    } else if (key == "counter_reset_hint") {
      const std::string_view word = TakeUpTo(" \t");
      const auto* name = std::ranges::find(kHintNames, word);
      if (name == kHintNames.end()) return RefuseFor("unknown, reset, not_reset or gauge", word);
      histogram.hint = static_cast<ResetHint>(name - kHintNames.begin());
    } else {
      RefuseFor("a histogram's field, such as count, sum, schema or buckets", key);
    }
  }

  double ReadNumber() {
    const std::string_view word = TakeUpTo("] \t");
    const std::optional<double> number = ParseDouble(word);
    if (!number) RefuseFor("a number", word);
    return number && !std::isnan(*number) ? *number : NAN;
  }

  int32_t ReadInteger() {
    const std::string_view word = TakeUpTo(" \t");
    const double number = ParseDouble(word).value_or(NAN);
    if (std::abs(number) < 1e9 && number == std::floor(number)) return static_cast<int32_t>(number);
    RefuseFor("a whole number", word);
    return 0;
  }

  std::vector<double> ReadList() {
    std::vector<double> numbers;
    Expect('[');
    while (parsed_.problem.empty() && !rest_.starts_with(']')) numbers.push_back(ReadNumber());
    Expect(']');
    return numbers;
  }

  std::string_view TakeUpTo(std::string_view ends) {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(ends));
    Skip(word.size());
    return word;
  }

  void Expect(char mark) {
    if (rest_.starts_with(mark)) return Skip(1);
    RefuseFor(fmt::format("'{}'", mark), rest_.substr(0, 1));
  }

  void Skip(size_t length) {
    rest_.remove_prefix(length);
    while (!rest_.empty() && IsSpace(rest_[0])) rest_.remove_prefix(1);
  }

  void RefuseFor(std::string_view expected, std::string_view found) {
    Refuse(found, fmt::format("expected {}, found {}", expected,
                              found.empty() ? "nothing" : QuoteBriefly(found)));
  }

  void Refuse(std::string_view at, std::string problem) {
    if (!parsed_.problem.empty()) return;
    parsed_.problem = std::move(problem);
    parsed_.at = at;
  }

  std::string_view rest_;
  Side positive_;
  Side negative_;
  ParsedHistogram parsed_;
};

}  // namespace

std::string FormatHistogram(const NativeHistogram& histogram) {
  std::vector<std::string> fields;
  const auto add = [&](std::string_view key, double value) {
    if (value != 0) fields.push_back(fmt::format("{}:{}", key, FormatSample(value)));
  };
  add("schema", histogram.schema);
  add("count", histogram.count);
  add("sum", histogram.sum);
  add("z_bucket", histogram.zero_count);
  add("z_bucket_w", histogram.zero_threshold);
  if (const std::vector<double>& bounds = histogram.custom_bounds; !bounds.empty())
    fields.push_back(fmt::format("custom_values:[{}]", Joined(bounds, " ", FormatSample)));
  if (histogram.hint != ResetHint::kUnknown) {
    fields.push_back(
        fmt::format("counter_reset_hint:{}", kHintNames[static_cast<size_t>(histogram.hint)]));
  }
  AppendBuckets("", histogram.positive, fields);
  AppendBuckets("n_", histogram.negative, fields);
  return "{{" + Joined(fields, " ", std::identity()) + "}}";
}

ParsedHistogram ParseHistogram(std::string_view text) {
  ParsedHistogram parsed = HistogramParser(text.substr(2, text.size() - 4)).Parse();
  if (parsed.problem.empty()) parsed.problem = parsed.histogram.Problem().value_or("");
  if (parsed.at.data() == nullptr) parsed.at = text;
  return parsed;
}

ClosedAt ClosedSidesOf(const BoundedBucket& bucket, const NativeHistogram& histogram) {
  if (histogram.is_custom()) return bucket.lower == -INFINITY ? ClosedAt::kBoth : ClosedAt::kUpper;
  if (bucket.lower == -bucket.upper) return ClosedAt::kBoth;
  return bucket.upper > 0 ? ClosedAt::kUpper : ClosedAt::kLower;
}

std::string DescribeHistogram(const NativeHistogram& histogram) {
  std::string text =
      fmt::format("{{count:{}, sum:{}", FormatSample(histogram.count), FormatSample(histogram.sum));
  for (const BoundedBucket& bucket : histogram.Buckets()) {
    const ClosedAt closed = ClosedSidesOf(bucket, histogram);
    text += fmt::format(", {}{},{}{}:{}", closed == ClosedAt::kUpper ? '(' : '[',
                        FormatSample(bucket.lower), FormatSample(bucket.upper),
                        closed == ClosedAt::kLower ? ')' : ']', FormatSample(bucket.count));
  }
  return text + '}';
}

}  // namespace qe
