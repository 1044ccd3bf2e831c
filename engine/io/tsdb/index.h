// A block's index, which finds series by their labels and says where their chunks are.
//
// Each name and value is stored once, as a numbered symbol. For each label there is a rising list
// of the series that have it, called its postings, and a sorted table says where each list is. A
// series' id is the offset of its entry, divided by 16. So up{job=~"a.*"} is answered by:
//
//   __name__="up"   2 5 9
//   job="api"       2 3        the series 2 and 9, whose entries are then read
//   job="auth"      9
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/io/tsdb/bytes.h"
#include "engine/io/tsdb/chunk_source.h"

namespace qe::tsdb {

// It points into the file's bytes, which must outlive it. Every method throws Damage.
class Index {
 public:
  using Ids = CountedVector<uint32_t>;

  Index(std::string_view bytes, Checksums checksums);

  // The series that the matchers may accept, rising. A matcher that is cheaper to try on those
  // series than on all of its label's values is added to `untried` instead.
  Ids Candidates(std::span<const promql::Matcher> matchers,
                 std::vector<promql::Matcher>& untried) const;
  // Returns the series' chunks. Its labels are read too, unless `labels` is null.
  std::vector<Chunk> ReadSeries(uint32_t id, Labels* labels) const;
  void ForEachLabel(std::string_view name, VisitLabel visit) const;
  // Series without a metric name are counted under the empty one.
  void CountSeries(absl::FunctionRef<void(std::string_view metric, size_t series)> visit) const;

 private:
  struct TableEntry {
    Label label;
    uint64_t postings_offset;
  };

  static TableEntry ReadEntry(ByteReader& reader);

  std::string_view Section(uint64_t offset, std::string_view what) const;
  std::string_view Symbol(uint64_t number) const;
  TableEntry EntryAt(uint32_t offset) const;
  std::span<const uint32_t> EntriesOf(std::string_view name) const;
  std::string_view PostingsAt(uint32_t entry) const;
  Ids Having(Label label) const;
  // The series whose value of the matcher's label is accepted, or else those where it is refused.
  Ids HavingValue(const promql::Matcher& matcher, bool accepted) const;

  std::string_view bytes_;
  Checksums checksums_;
  std::string_view symbols_;
  std::string_view table_;
  // Where each symbol, and each entry of the table, starts in its section.
  CountedVector<uint32_t> symbol_offsets_;
  CountedVector<uint32_t> entry_offsets_;
};

}  // namespace qe::tsdb
