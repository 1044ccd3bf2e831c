#include "fuzz/promql/series_script.h"

#include "gtest/gtest.h"

#include "engine/session/session.h"
#include "engine/types/histogram_text.h"
#include "fuzz/promql/random_series.h"

namespace qe::fuzz {
namespace {

// As plan text, in which NaNs and markers can be compared.
void ExpectToLoadBack(const std::vector<TimeSeries>& series) {
  Session session({.threads = 1, .language = Language::kPromql});
  const std::string script = SeriesScript(series);
  ASSERT_EQ(session.Execute(script).status(), absl::OkStatus()) << script;
  Query query = *session.BindOrApply({"<test>", "1"}).value();
  const std::string loaded = PrintQuery(query);
  query.tables.series = std::make_shared<const SeriesSet>(series);
  EXPECT_EQ(loaded, PrintQuery(query));
}

TEST(SeriesScript, RandomSeriesLoadBack) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Entropy entropy(seed);
    ExpectToLoadBack(RandomSeries(entropy).series);
  }
}

TEST(SeriesScript, GapsMayBeLongerThanOneItemCanSay) {
  const Labels up = Labels().With(kMetricName, "up");
  ExpectToLoadBack({{up, {0, 1'700'000'000'001, 1'700'000'015'003}, {1, 2, 3}},
                    {up.With("a", "b"), {1'700'000'000'001}, {4}}});
}

TEST(SeriesScript, HistogramsAndStartTimesLoadBack) {
  const auto histogram = std::make_shared<const NativeHistogram>(
      ParseHistogram("{{schema:2 count:3 n_offset:-4 n_buckets:[1 0 2]}}").histogram);
  TimeSeries series{Labels().With("a", "b")};
  series.Append(1000, 1);
  series.Append(3000, SampleOf(histogram), 2500);
  ExpectToLoadBack({series});
}

}  // namespace
}  // namespace qe::fuzz
