#include "engine/io/parquet/distinct.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace qe::parquet {
namespace {

struct DictionaryHeader {
  uint64_t bytes;
  uint64_t entries;
};

// Arrow tells a dictionary's size only after it has decompressed it. In Thrift's compact protocol,
// the header is the page's type, two sizes, perhaps a checksum, and a struct that starts with the
// number of entries. Empty if the chunk starts with anything else.
std::optional<DictionaryHeader> ReadDictionaryHeader(const ChunkOfColumn& sample) {
  constexpr uint8_t kNextInteger = 0x15;
  constexpr uint8_t kStructAfterSizes = 0x4c;
  constexpr uint8_t kStructAfterChecksum = 0x3c;
  constexpr uint64_t kDictionaryPage = 2;
  std::array<uint8_t, 40> bytes{};
  try {
    const ParquetFile::Descriptor file(sample.file->path());
    if (pread(file.number(), bytes.data(), bytes.size(), sample.chunk->place.begin) < 0)
      return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // The scan reports it, if it needs this file.
  }
  const uint8_t* next = bytes.data();
  const auto take_integer = [&]() -> std::optional<uint64_t> {
    if (*next != kNextInteger) return std::nullopt;
    ++next;
    uint64_t zigzag = 0;
    for (int shift = 0; shift <= 28; shift += 7) {
      zigzag |= uint64_t{*next & 0x7fU} << shift;
      if (*next++ < 0x80) break;
    }
    return zigzag / 2;
  };
  if (take_integer() != kDictionaryPage) return std::nullopt;
  const std::optional<uint64_t> size = take_integer();
  if (!size || !take_integer()) return std::nullopt;
  const uint8_t expected = take_integer() ? kStructAfterChecksum : kStructAfterSizes;
  if (*next++ != expected) return std::nullopt;
  const std::optional<uint64_t> entries = take_integer();
  if (!entries || *entries == 0) return std::nullopt;
  return DictionaryHeader{*size, *entries};
}

// So many values had so many distinct ones.
struct Draw {
  double values;
  double distinct;
};

Draw DrawOf(const ChunkOfColumn& sample) {
  // Writers give up on a dictionary at about a megabyte.
  constexpr uint64_t kFullDictionaryBytes = 900'000;
  constexpr double kNearlyAll = 0.75;
  const ParquetFile::Chunk& chunk = *sample.chunk;
  const auto draw = [](double values, double distinct) {
    return Draw{values, std::min(distinct, values)};
  };
  if (chunk.distinct > 0) return draw(sample.values, static_cast<double>(chunk.distinct));
  const std::optional<DictionaryHeader> header =
      chunk.coded_share == 0 ? std::nullopt : ReadDictionaryHeader(sample);
  if (!header || (chunk.coded_share < 0 && header->bytes >= kFullDictionaryBytes))
    return {sample.values, sample.values};
  const auto entries = static_cast<double>(header->entries);
  if (chunk.coded_share < 0 || chunk.coded_share == 1) return draw(sample.values, entries);
  // The last page that used the dictionary was cut short, so this is too high by up to a page.
  const double coded = sample.values * chunk.coded_share;
  return draw(entries > kNearlyAll * coded ? entries : coded, entries);
}

// How many distinct values to expect among `values` that come from the same pool as the draw's.
double Extrapolate(Draw draw, double values) {
  if (draw.distinct >= draw.values) return values;
  const auto expected = [](double pool, double draws) { return -pool * std::expm1(-draws / pool); };
  double low = draw.distinct;
  double high = draw.values * draw.values + 1;
  for (int step = 0; step < 32; ++step) {
    const double pool = std::sqrt(low * high);
    (expected(pool, draw.values) < draw.distinct ? low : high) = pool;
  }
  return std::max(draw.distinct, expected(low, values));
}

// Sorted row groups touch at their ends, and yet share next to nothing.
bool MayShareValues(const ColumnBounds& a, const ColumnBounds& b) {
  if (a.min.is_null() || b.min.is_null()) return true;
  const int touching = a.min == a.max ? 1 : 0;
  return CompareValues(a.min, b.max) < touching && CompareValues(b.min, a.max) < touching;
}

double EstimateFrom(const ChunkOfColumn& sample, std::span<const ChunkOfColumn> chunks,
                    bool are_comparable) {
  constexpr size_t kEnoughNeighbours = 4;
  const ColumnBounds& own = sample.chunk->bounds;
  double all = 0;
  double pooled = 0;
  size_t neighbours = 0;
  bool shares_an_end = !are_comparable || own.min.is_null();
  for (const ChunkOfColumn& other : chunks) {
    const ColumnBounds& bounds = other.chunk->bounds;
    all += other.values;
    if (&other == &sample || (are_comparable && !MayShareValues(own, bounds))) continue;
    pooled += other.values;
    ++neighbours;
    shares_an_end = shares_an_end || bounds.min == own.min || bounds.max == own.max;
  }
  const Draw draw = DrawOf(sample);
  // If a row group had most of a common pool, some other would have its least or greatest value.
  // Random ids that each fill a few adjacent rows look like this.
  if (!shares_an_end && neighbours >= kEnoughNeighbours) pooled = 0;
  pooled += sample.values;
  return Extrapolate(draw, pooled) * all / pooled;
}

}  // namespace

double EstimateDistinct(std::span<const ChunkOfColumn> chunks, bool are_comparable) {
  constexpr size_t kSamples = 3;
  if (chunks.empty()) return 0;
  // The fullest row group of each third, since a small one says little.
  const size_t samples = std::min(kSamples, chunks.size());
  std::vector<double> estimates;
  for (size_t i = 0; i < samples; ++i) {
    const auto sample = std::ranges::max_element(chunks.begin() + i * chunks.size() / samples,
                                                 chunks.begin() + (i + 1) * chunks.size() / samples,
                                                 {}, &ChunkOfColumn::values);
    estimates.push_back(EstimateFrom(*sample, chunks, are_comparable));
  }
  std::ranges::sort(estimates);
  return std::max(1.0, std::round(estimates[samples / 2]));
}

}  // namespace qe::parquet
