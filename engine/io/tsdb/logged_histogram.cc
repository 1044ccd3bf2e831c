#include "engine/io/tsdb/logged_histogram.h"

#include "engine/io/tsdb/stored_histogram.h"

namespace qe::tsdb {
namespace {

BucketIndexes ReadLoggedSpans(ByteReader& reader) {
  BucketIndexes indexes;
  for (size_t spans = reader.Count(); spans > 0; --spans) {
    const int64_t offset = reader.Varint();
    const uint64_t length = reader.Uvarint();
    indexes.AddSpan(offset, length, reader.rest().size());
  }
  return indexes;
}

// Whole numbers are stored as differences from the one before.
std::vector<double> ReadLoggedNumbers(ByteReader& reader, bool are_floats) {
  std::vector<double> numbers(reader.Count());
  int64_t whole = 0;
  for (double& number : numbers) {
    number = are_floats ? reader.Double()
                        : static_cast<double>(whole = WrappingSum(whole, reader.Varint()));
  }
  return numbers;
}

}  // namespace

NativeHistogram ReadLoggedHistogram(ByteReader& reader, bool has_float_counts) {
  const auto read_total = [&] {
    return has_float_counts ? reader.Double() : static_cast<double>(reader.Uvarint());
  };
  NativeHistogram histogram;
  // Any other hint is worked out anew from the sample before, as Prometheus does.
  if (reader.Byte() == static_cast<uint8_t>(ResetHint::kGauge)) histogram.hint = ResetHint::kGauge;
  histogram.schema = CheckedSchema(reader.Varint());
  histogram.zero_threshold = reader.Double();
  histogram.zero_count = read_total();
  histogram.count = read_total();
  histogram.sum = reader.Double();
  const BucketIndexes positive = ReadLoggedSpans(reader);
  const BucketIndexes negative = ReadLoggedSpans(reader);
  histogram.positive = positive.With(ReadLoggedNumbers(reader, has_float_counts));
  histogram.negative = negative.With(ReadLoggedNumbers(reader, has_float_counts));
  if (histogram.is_custom())
    histogram.custom_bounds = ReadLoggedNumbers(reader, /*are_floats=*/true);
  return histogram;
}

}  // namespace qe::tsdb
