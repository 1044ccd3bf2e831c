// Takes the records out of a segment of a log.
//
// A segment is made of pages of 32 KiB. A record, which may be compressed, is cut into fragments so
// that none crosses the end of a page. Each fragment has a header of seven bytes:
//
//   KIND SIZE CHECKSUM   the kind says whole, first, middle or last, and how it is compressed
//   00 ...               the rest of this page is empty
#pragma once

#include <cstddef>
#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/io/tsdb/bytes.h"
#include "engine/io/tsdb/listing.h"

namespace qe::tsdb {

struct SegmentEnd {
  size_t offset;    // Where to go on once the segment has grown.
  bool is_cut_off;  // A record starts there, but does not end.
};

// Visits the records from `offset` up to the size that was listed. Throws Damage.
SegmentEnd ReadSegment(const NumberedFile& segment, size_t offset, Checksums checksums,
                       absl::FunctionRef<void(std::string_view record)> visit);

}  // namespace qe::tsdb
