// A native histogram in a record of the log.
#pragma once

#include "engine/io/tsdb/bytes.h"
#include "engine/types/native_histogram.h"

namespace qe::tsdb {

// The record's type says whether the counts are floats. Throws Damage.
NativeHistogram ReadLoggedHistogram(ByteReader& reader, bool has_float_counts);

}  // namespace qe::tsdb
