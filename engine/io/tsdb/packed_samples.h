// Holds one series' samples from the log in a few bytes each, in chunks that decode separately.
//
// The log is in the order of arrival, so all of it must be read to answer any query. A sample is
// kept as the change in the gap between times, a tag, and some bytes. A float's tag says which
// bytes of its XOR with the float before are not zero, and only those follow. A histogram keeps
// the bytes that it had in the log. Scraped on time, 12 after 12 and then 13 become:
//
//   00 00       the same gap, and no byte differs
//   00 16 02    the same gap, and one byte differs, which has six below it
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/tsdb/chunk_source.h"

namespace qe::tsdb {

class PackedSamples {
 public:
  // Times may come in any order, but none may be beyond kMaxMillis.
  void AddFloat(int64_t time, uint64_t bits);
  // `logged` is what ReadLoggedHistogram has taken from a record.
  void AddHistogram(int64_t time, std::string_view logged, bool has_float_counts);

  const std::vector<Chunk>& chunks() const { return chunks_; }
  size_t bytes() const { return bytes_.capacity() + chunks_.capacity() * sizeof(Chunk); }
  // Appends the samples of a chunk, in the order in which they were added.
  void Decode(const Chunk& chunk, TimeSeries& series, Charge& held) const;

 private:
  // What the next sample is told apart from. Each chunk starts from zeros.
  struct Previous {
    int64_t time = 0;
    int64_t gap = 0;
    uint64_t bits = 0;
  };

  void AddTime(int64_t time);

  std::string bytes_;
  std::vector<Chunk> chunks_;  // A chunk's place is its offset in `bytes_`.
  Previous previous_;
  size_t room_in_chunk_ = 0;
};

}  // namespace qe::tsdb
