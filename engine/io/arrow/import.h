// Tables from the Arrow C stream interface.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/io/arrow/abi.h"
#include "engine/storage/table.h"

namespace qe {

// Copies all of `stream`, and releases it whatever happens. A column of a type that qe lacks is an
// `unsupported` error; a value that it would not hold exactly is an `input` error.
Table ImportArrowStream(std::string name, ArrowArrayStream* stream);

inline constexpr size_t kArrowSegmentRows = 1 << 16;

// The same, piece by piece. Every batch but the last has kArrowSegmentRows rows, however the
// stream was cut. Errors number the rows from `rows_before`.
std::vector<ColumnDefinition> ReadArrowStream(ArrowArrayStream* stream, uint64_t rows_before,
                                              absl::FunctionRef<void(ColumnarBatch)> emit);

}  // namespace qe
