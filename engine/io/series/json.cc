#include "engine/io/series/json.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "nlohmann/json.hpp"

#include "engine/io/series/listed_histograms.h"
#include "engine/io/series/name.h"
#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {
namespace {

using Json = nlohmann::json;

// The parser tells its handler no positions, so it reads through a pointer that the handler sees.
struct SharedCursor {
  using difference_type = std::ptrdiff_t;
  using value_type = char;
  using pointer = const char*;                        // NOLINT(readability-identifier-naming)
  using reference = const char&;                      // NOLINT(readability-identifier-naming)
  using iterator_category = std::input_iterator_tag;  // NOLINT(readability-identifier-naming)

  const char& operator*() const { return **at; }
  SharedCursor& operator++() {
    ++*at;
    return *this;
  }
  bool operator==(const SharedCursor& other) const { return *at == *other.at; }

  const char** at;
};

enum class Kind : uint8_t { kObject, kArray, kString, kNumber, kOther };

// What a value means, by where it stands.
enum class Role : uint8_t {
  kIgnored,
  kDocument,
  kResponse,
  kStatus,
  kErrorText,
  kWarnings,
  kWarning,
  kInfos,
  kInfo,
  kData,
  kResultType,
  kResults,
  kSeries,
  kLabels,
  kLabelValue,
  kFloats,
  kFloatPoint,
  kHistograms,
  kHistogramPoint,
  kTime,
  kFloat,
  kHistogram,
  kCount,
  kSum,
  kBuckets,
  kBucket,
  kLower,
  kUpper,
  kBucketCount,
};

struct Rule {
  Role parent;
  std::string_view key;  // In a point or a bucket, the index. Empty for any.
  Role role;
  Kind kind;
  std::string_view description;
};

constexpr std::string_view kPoint = "a point such as [60, \"1.5\"]";
constexpr auto kRules = std::to_array<Rule>({
    {Role::kDocument, "{", Role::kResponse, Kind::kObject, "a response"},
    {Role::kDocument, "[", Role::kResults, Kind::kArray, "an array of series"},
    {Role::kResponse, "status", Role::kStatus, Kind::kString, "a string"},
    {Role::kResponse, "error", Role::kErrorText, Kind::kString, "a string"},
    {Role::kResponse, "warnings", Role::kWarnings, Kind::kArray, "an array of strings"},
    {Role::kResponse, "infos", Role::kInfos, Kind::kArray, "an array of strings"},
    {Role::kWarnings, "", Role::kWarning, Kind::kString, "a string"},
    {Role::kInfos, "", Role::kInfo, Kind::kString, "a string"},
    {Role::kResponse, "data", Role::kData, Kind::kObject, "an object with a query's result"},
    {Role::kData, "resultType", Role::kResultType, Kind::kString, "a string"},
    {Role::kData, "result", Role::kResults, Kind::kArray, "an array of series"},
    {Role::kResults, "", Role::kSeries, Kind::kObject, "an object for a series"},
    {Role::kSeries, "metric", Role::kLabels, Kind::kObject, "an object of labels"},
    {Role::kSeries, "value", Role::kFloatPoint, Kind::kArray, kPoint},
    {Role::kSeries, "values", Role::kFloats, Kind::kArray, "an array of points"},
    {Role::kSeries, "histogram", Role::kHistogramPoint, Kind::kArray, "a point"},
    {Role::kSeries, "histograms", Role::kHistograms, Kind::kArray, "an array of points"},
    {Role::kLabels, "", Role::kLabelValue, Kind::kString, "a label value in quotes"},
    {Role::kFloats, "", Role::kFloatPoint, Kind::kArray, kPoint},
    {Role::kHistograms, "", Role::kHistogramPoint, Kind::kArray, "a point"},
    {Role::kFloatPoint, "0", Role::kTime, Kind::kNumber, "a timestamp in seconds"},
    {Role::kFloatPoint, "1", Role::kFloat, Kind::kString, "a sample value in quotes"},
    {Role::kHistogramPoint, "0", Role::kTime, Kind::kNumber, "a timestamp in seconds"},
    {Role::kHistogramPoint, "1", Role::kHistogram, Kind::kObject, "an object for a histogram"},
    {Role::kHistogram, "count", Role::kCount, Kind::kString, "a count in quotes"},
    {Role::kHistogram, "sum", Role::kSum, Kind::kString, "a sum in quotes"},
    {Role::kHistogram, "buckets", Role::kBuckets, Kind::kArray, "an array of buckets"},
    {Role::kBuckets, "", Role::kBucket, Kind::kArray, R"(a bucket such as [0, "1", "2", "5"])"},
    {Role::kBucket, "1", Role::kLower, Kind::kString, "a bound in quotes"},
    {Role::kBucket, "2", Role::kUpper, Kind::kString, "a bound in quotes"},
    {Role::kBucket, "3", Role::kBucketCount, Kind::kString, "a count in quotes"},
});

bool IsPoint(Role role) { return role == Role::kFloatPoint || role == Role::kHistogramPoint; }

class ResponseReader final : public Json::json_sax_t {
 public:
  ResponseReader(std::string_view text, std::vector<ReadSeries>& series)
      : text_(text), cursor_(text.data()), token_(text.substr(0, 0)), series_(series) {}

  std::vector<SeriesRemark> Read() {
    const char* end = text_.data() + text_.size();
    Json::json_sax_t* handler = this;
    Json::sax_parse(SharedCursor{&cursor_}, SharedCursor{&end}, handler);
    // The parser takes a NUL for the end.
    if (cursor_[-1] == '\0') throw SeriesFault{{cursor_ - 1, 1}, "malformed JSON: a NUL character"};
    if (!failed_status_.empty())
      throw SeriesFault{failed_status_, "the response reports a failed query" + error_text_};
    if (!has_results_) throw SeriesFault{Trim(text_).substr(0, 1), "the JSON has no data.result"};
    return std::move(remarks_);
  }

 private:
  struct Open {
    Role role;
    std::string_view bracket;
    size_t children = 0;
  };

  bool null() override { return Other(); }
  bool boolean(bool /*value*/) override { return Other(); }
  bool binary(binary_t& /*value*/) override { return Other(); }
  bool number_integer(int64_t value) override { return Number(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) override { return Number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return Number(value); }
  bool start_object(size_t /*size*/) override { return Start(Kind::kObject); }
  bool start_array(size_t /*size*/) override { return Start(Kind::kArray); }
  bool end_object() override { return End(); }
  bool end_array() override { return End(); }

  bool key(std::string& name) override {
    NextToken();
    key_ = name;
    return true;
  }

  bool string(std::string& text) override {
    const Role role = NextValue(Kind::kString);
    const auto number = [&] {
      const std::optional<double> value = ParseSampleValue(text);
      if (!value) FailExpecting("a sample value", token_);
      return *value;
    };
    if (role == Role::kFloat) {
      current_.samples.push_back({time_, number(), PlaceOf(token_)});
    } else if (role == Role::kCount || role == Role::kSum) {
      (role == Role::kSum ? histogram_.sum : histogram_.count) = number();
    } else if (role == Role::kLower || role == Role::kUpper) {
      (role == Role::kLower ? histogram_.buckets.back().lower : histogram_.buckets.back().upper) =
          number();
    } else if (role == Role::kBucketCount) {
      histogram_.buckets.back().count = number();
    } else if (role == Role::kLabelValue) {
      labels_.Add(key_, text, token_);
    } else if (role == Role::kResultType && text != "vector" && text != "matrix") {
      FailExpecting("a vector or a matrix", token_);
    } else if (role == Role::kStatus && text != "success") {
      failed_status_ = token_;
    } else if (role == Role::kErrorText) {
      error_text_ = ": " + text;
    } else if (role == Role::kWarning || role == Role::kInfo) {
      remarks_.push_back(
          {PlaceOf(token_),
           fmt::format("the server {}: {}", role == Role::kWarning ? "warned" : "remarked", text)});
    }
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    // The library's text has a position before the reason, and may quote much input after it.
    std::string_view reason = error.what();
    const size_t dash = reason.find(" - ");
    reason = dash == std::string_view::npos ? "a number is out of range" : reason.substr(dash + 3);
    throw SeriesFault{
        text_.substr(std::min(position - 1, text_.find_last_not_of(" \t\r\n") + 1), 1),
        fmt::format("malformed JSON: {}", reason.substr(0, reason.find("; last")))};
  }

  bool Other() {
    NextValue(Kind::kOther);
    return true;
  }

  bool Number(double seconds) {
    if (NextValue(Kind::kNumber) != Role::kTime) return true;
    const std::optional<int64_t> millis = MillisOf(seconds);
    if (!millis) throw SeriesFault{token_, "the timestamp is out of range"};
    time_ = *millis;
    return true;
  }

  bool Start(Kind kind) {
    const Role role = NextValue(kind);
    open_.push_back({role, token_});
    has_results_ |= role == Role::kResults;
    has_labels_ |= role == Role::kLabels;
    if (role == Role::kBucket) histogram_.buckets.emplace_back();
    return true;
  }

  bool End() {
    NextToken();
    const Open closed = open_.back();
    open_.pop_back();
    if (IsPoint(closed.role) && closed.children != 2)
      throw SeriesFault{closed.bracket, "a point is a timestamp and a value"};
    if (closed.role == Role::kBucket && closed.children != 4)
      throw SeriesFault{closed.bracket, "a bucket is a boundary rule, two bounds and a count"};
    if (closed.role == Role::kHistogram) {
      const double value =
          current_.Keep(WithListedBounds(std::exchange(histogram_, {}), closed.bracket));
      current_.samples.push_back({time_, value, PlaceOf(closed.bracket)});
    }
    if (closed.role != Role::kSeries) return true;
    if (!std::exchange(has_labels_, false))
      throw SeriesFault{closed.bracket, "this series has no \"metric\""};
    current_.labels = std::exchange(labels_, {}).Finish();
    series_.push_back(std::exchange(current_, {}));
    return true;
  }

  void NextToken() {
    const char* begin = token_.data() + token_.size();
    while (begin < cursor_ && (IsSpace(*begin) || *begin == ',' || *begin == ':')) ++begin;
    // To find the end of a number, the parser has read one character more.
    const bool is_number = begin + 1 < cursor_ && (IsDigit(*begin) || *begin == '-');
    token_ = {begin, cursor_ - (is_number ? 1 : 0)};
  }

  Role NextValue(Kind kind) {
    NextToken();
    Open& parent = open_.back();
    const size_t index = parent.children++;
    std::string_view key = parent.role == Role::kDocument ? token_ : key_;
    if (IsPoint(parent.role)) key = index == 0 ? "0" : "1";
    if (parent.role == Role::kBucket)
      key = std::string_view("01234").substr(std::min<size_t>(index, 4), 1);
    for (const Rule& rule : kRules) {
      if (rule.parent != parent.role || (!rule.key.empty() && rule.key != key)) continue;
      // Servers other than Prometheus write null for an empty list.
      if (token_ == "null" && (rule.role == Role::kWarnings || rule.role == Role::kInfos)) break;
      if (rule.kind != kind) FailExpecting(rule.description, token_);
      return rule.role;
    }
    return Role::kIgnored;
  }

  std::string_view text_;
  const char* cursor_;
  std::string_view token_;
  std::vector<Open> open_ = {{Role::kDocument}};
  std::string key_;

  std::string_view failed_status_;
  std::string error_text_;
  bool has_results_ = false;
  std::vector<SeriesRemark> remarks_;

  std::vector<ReadSeries>& series_;
  ReadSeries current_;
  ListedHistogram histogram_;
  LabelCollector labels_;
  bool has_labels_ = false;
  int64_t time_ = 0;
};

}  // namespace

bool StartsLikeJson(std::string_view text) {
  SkipBlanks(text);
  if (!text.starts_with('{')) return text.starts_with('[');
  text = Trim(text.substr(1));
  if (!text.starts_with('"')) return false;
  return Trim(text.substr(Unquote(text).length)).starts_with(':');
}

std::vector<SeriesRemark> ReadSeriesJson(std::string_view text, std::vector<ReadSeries>& series) {
  return ResponseReader(text, series).Read();
}

}  // namespace qe
