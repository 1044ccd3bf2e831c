// A result as a Parquet file.
#pragma once

#include "engine/io/write_file.h"

namespace qe {

void WriteParquet(const ResultPieces& result, const WriteOptions& options, OutputFile& file);

}  // namespace qe
