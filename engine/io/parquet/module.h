// Finds and loads the Parquet module.
#pragma once

#include "engine/io/parquet/abi.h"

namespace qe {

// Throws an `unsupported` error, which says how to add the module, if there is none.
const QeParquetModule& ParquetModule();

// Throws what a call of the module has returned, if anything: std::bad_alloc or an `input` error.
void RequireSuccess(const char* message);

}  // namespace qe
