// A result as a Parquet file.
#pragma once

#include "engine/io/write_file.h"

namespace qe {

void WriteParquet(std::shared_ptr<const Result> result, const WriteOptions& options,
                  WriteText write);

}  // namespace qe
