#include "engine/io/tsdb/chunk_encodings.h"

#include <array>
#include <cmath>

#include "engine/io/tsdb/bit_reader.h"
#include "engine/io/tsdb/stored_histogram.h"

namespace qe::tsdb {
namespace {

enum Encoding : uint8_t { kXor = 1, kIntegerHistograms = 2, kFloatHistograms = 3 };

// A chunk has so few samples that gaps of this size cannot add up to an overflow.
[[gnu::always_inline]] inline int64_t TimeAfter(int64_t time, uint64_t gap) {
  constexpr uint64_t kLongestGap = uint64_t{1} << 46;
  if (gap == 0 || gap > kLongestGap) throw Damage{"the times in a chunk do not rise, or leap"};
  return time + static_cast<int64_t>(gap);
}

void DecodeFloats(ByteReader bytes, size_t count, TimeSeries& series) {
  // A sample takes two bits at least.
  if (count > bytes.rest().size() * 4) throw Damage{"a chunk ends before its last sample"};
  const size_t before = series.times.size();
  series.times.resize(before + count);
  series.values.resize(before + count);
  int64_t* const times = series.times.data() + before;
  double* const values = series.values.data() + before;

  int64_t time = times[0] = CheckedTime(bytes.Varint());
  XorFloat number{bytes.Fixed<uint64_t>()};
  values[0] = FloatSample(number.value());
  if (count == 1) return;
  uint64_t gap = bytes.Uvarint();
  BitReader bits(bytes.rest());
  for (size_t i = 1; i < count; ++i) {
    if (i > 1) gap += bits.GapChange();
    times[i] = time = TimeAfter(time, gap);
    bits.Update(number);
    values[i] = FloatSample(number.value());
  }
  bits.RequireWithinBounds();
}

// The counts in a chunk of integer histograms. A bucket stores its difference from the one below,
// and each later sample stores how a number's growth has changed.
struct IntegerCount {
  int64_t value = 0;
  uint64_t growth = 0;

  void ReadFirstTotal(BitReader& bits) { value = static_cast<int64_t>(bits.VarbitUint()); }
  void ReadFirstBucket(BitReader& bits) { value = bits.VarbitInt(); }
  void Update(BitReader& bits) { value = WrappingSum(value, growth += bits.VarbitInt()); }
  double Total() const { return static_cast<double>(static_cast<uint64_t>(value)); }
  double Bucket(int64_t& below) const {
    return static_cast<double>(below = WrappingSum(below, value));
  }
};

struct FloatCount {
  XorFloat number;

  void ReadFirstTotal(BitReader& bits) { number.bits = bits.Bits(64); }
  void ReadFirstBucket(BitReader& bits) { ReadFirstTotal(bits); }
  void Update(BitReader& bits) { bits.Update(number); }
  double Total() const { return number.value(); }
  double Bucket(int64_t& /*below*/) const { return Total(); }
};

// What all the histograms of a chunk have in common.
struct ChunkLayout {
  NativeHistogram empty;  // It has the hint of the first sample.
  BucketIndexes positive;
  BucketIndexes negative;
};

uint64_t ReadItemCount(BitReader& bits) {
  const uint64_t count = bits.VarbitUint();
  if (count > bits.bits_left()) throw Damage{"a chunk ends within its list of buckets"};
  return count;
}

ChunkLayout ReadLayout(BitReader& bits) {
  // That a chunk follows the last one without a reset says nothing once that one may be deleted.
  constexpr std::array kHints = {ResetHint::kUnknown, ResetHint::kUnknown, ResetHint::kReset,
                                 ResetHint::kGauge};
  ChunkLayout layout;
  layout.empty.hint = kHints[bits.Bits(8) >> 6];
  if (const auto power = static_cast<int>(bits.Bits(8)); power != 0)
    layout.empty.zero_threshold = power == 255 ? bits.Double() : std::ldexp(1, power - 244);
  layout.empty.schema = CheckedSchema(bits.VarbitInt());
  for (BucketIndexes* side : {&layout.positive, &layout.negative}) {
    for (uint64_t spans = ReadItemCount(bits); spans > 0; --spans) {
      const uint64_t length = bits.VarbitUint();
      const int64_t offset = bits.VarbitInt();
      side->AddSpan(offset, length, bits.bits_left());
    }
  }
  if (!layout.empty.is_custom()) return layout;
  for (uint64_t bounds = ReadItemCount(bits); bounds > 0; --bounds) {
    const uint64_t thousandths_and_one = bits.VarbitUint();
    layout.empty.custom_bounds.push_back(thousandths_and_one == 0
                                             ? bits.Double()
                                             : static_cast<double>(thousandths_and_one - 1) / 1000);
  }
  return layout;
}

template <typename Count>
std::vector<NativeHistogram::Bucket> ReadBuckets(BitReader& bits, bool is_first,
                                                 const BucketIndexes& indexes,
                                                 std::vector<Count>& stored) {
  std::vector<double> counts;
  counts.reserve(stored.size());
  int64_t below = 0;
  for (Count& count : stored) {
    is_first ? count.ReadFirstBucket(bits) : count.Update(bits);
    counts.push_back(count.Bucket(below));
  }
  return indexes.With(counts);
}

template <typename Count>
void DecodeHistograms(BitReader bits, size_t samples, TimeSeries& series, Charge& held) {
  const ChunkLayout layout = ReadLayout(bits);
  int64_t time = 0;
  uint64_t gap = 0;
  Count count;
  Count zero_count;
  FloatCount sum;
  std::vector<Count> positive(layout.positive.size());
  std::vector<Count> negative(layout.negative.size());
  for (size_t i = 0; i < samples; ++i) {
    const auto read = [&](auto& total) {
      i == 0 ? total.ReadFirstTotal(bits) : total.Update(bits);
    };
    time = i == 0 ? CheckedTime(bits.VarbitInt()) : TimeAfter(time, gap += bits.VarbitInt());
    read(count);
    read(zero_count);
    read(sum);
    NativeHistogram histogram = layout.empty;
    if (i > 0 && !histogram.is_gauge()) histogram.hint = ResetHint::kNoReset;
    histogram.count = count.Total();
    histogram.zero_count = zero_count.Total();
    histogram.sum = sum.Total();
    // A staleness marker is stored without buckets.
    if (!IsStale(histogram.sum)) {
      histogram.positive = ReadBuckets(bits, i == 0, layout.positive, positive);
      histogram.negative = ReadBuckets(bits, i == 0, layout.negative, negative);
    }
    bits.RequireWithinBounds();
    AppendHistogram(time, std::move(histogram), series, held);
  }
}

}  // namespace

void DecodeChunk(uint8_t encoding, std::string_view data, TimeSeries& series, Charge& held) {
  if (encoding < kXor || encoding > kFloatHistograms)
    throw Damage{fmt::format("a chunk has the unknown encoding {}", encoding)};
  ByteReader bytes(data);
  const size_t count = bytes.Fixed<uint16_t>();
  if (count == 0) return;
  if (encoding == kXor) return DecodeFloats(bytes, count, series);
  const BitReader bits(bytes.rest());
  if (encoding == kFloatHistograms) return DecodeHistograms<FloatCount>(bits, count, series, held);
  DecodeHistograms<IntegerCount>(bits, count, series, held);
}

}  // namespace qe::tsdb
