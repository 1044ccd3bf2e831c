#include "engine/io/tsdb/packed_samples.h"

#include <bit>

#include "engine/io/tsdb/logged_histogram.h"
#include "engine/io/tsdb/stored_histogram.h"
#include "engine/storage/series.h"

namespace qe::tsdb {
namespace {

constexpr size_t kPackedChunkSamples = 120;
// No float has these tags.
constexpr uint8_t kIntegerHistogramTag = 0xfe;
constexpr uint8_t kFloatHistogramTag = 0xff;

}  // namespace

void PackedSamples::AddTime(int64_t time) {
  if (room_in_chunk_ == 0) {
    chunks_.push_back({kNoTimes, bytes_.size()});
    previous_ = {};
    room_in_chunk_ = kPackedChunkSamples;
  }
  --room_in_chunk_;
  chunks_.back().times = Hull(chunks_.back().times, {time, time});
  const int64_t gap = time - previous_.time;
  const int64_t change = gap - previous_.gap;
  auto zigzag = static_cast<uint64_t>(change >= 0 ? 2 * change : -2 * change - 1);
  for (; zigzag >= 0x80; zigzag >>= 7) bytes_ += static_cast<char>(zigzag | 0x80);
  bytes_ += static_cast<char>(zigzag);
  previous_.time = time;
  previous_.gap = gap;
}

void PackedSamples::AddFloat(int64_t time, uint64_t bits) {
  AddTime(time);
  uint64_t changed = bits ^ std::exchange(previous_.bits, bits);
  const int below = changed == 0 ? 0 : std::countr_zero(changed) / 8;
  changed >>= 8 * below;
  const int size = (71 - std::countl_zero(changed)) / 8;
  bytes_ += static_cast<char>(size << 4 | below);
  for (; changed != 0; changed >>= 8) bytes_ += static_cast<char>(changed);
}

void PackedSamples::AddHistogram(int64_t time, std::string_view logged, bool has_float_counts) {
  AddTime(time);
  bytes_ += static_cast<char>(has_float_counts ? kFloatHistogramTag : kIntegerHistogramTag);
  bytes_ += logged;
}

void PackedSamples::Decode(const Chunk& chunk, TimeSeries& series, Charge& held) const {
  TimeSeries own;
  own.times.reserve(kPackedChunkSamples);
  own.values.reserve(kPackedChunkSamples);
  ByteReader reader(bytes_, chunk.place);
  Previous previous;
  while (own.times.size() < kPackedChunkSamples && !reader.at_end()) {
    previous.gap += reader.Varint();
    previous.time += previous.gap;
    const uint8_t tag = reader.Byte();
    if (tag >= kIntegerHistogramTag) {
      AppendHistogram(previous.time, ReadLoggedHistogram(reader, tag == kFloatHistogramTag), own,
                      held);
      continue;
    }
    for (int i = 0; i < tag >> 4; ++i)
      previous.bits ^= uint64_t{reader.Byte()} << 8 * ((tag & 7) + i);
    own.times.push_back(previous.time);
    own.values.push_back(FloatSample(std::bit_cast<double>(previous.bits)));
  }
  SettleResetHints(own);
  series.times.insert(series.times.end(), own.times.begin(), own.times.end());
  series.values.insert(series.values.end(), own.values.begin(), own.values.end());
  series.histograms.insert(series.histograms.end(), own.histograms.begin(), own.histograms.end());
}

}  // namespace qe::tsdb
