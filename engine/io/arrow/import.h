// Tables from the Arrow C stream interface.
#pragma once

#include <string>

#include "engine/io/arrow/abi.h"
#include "engine/storage/table.h"

namespace qe {

// Copies all of `stream`, and releases it whatever happens. A column of a type that qe lacks is an
// `unsupported` error; a value that it would not hold exactly is an `input` error.
Table ImportArrowStream(std::string name, ArrowArrayStream* stream);

// Every segment of such a table but the last has this many rows, however the stream was cut.
inline constexpr size_t kArrowSegmentRows = 1 << 16;

}  // namespace qe
