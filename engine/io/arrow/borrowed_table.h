// A table whose rows stay in the buffers of Arrow batches.
//
// Making one reads every value once, on all threads, to check it and to find the statistics that
// proofs rest on. Numbers and text are then scanned where they lie. These are copied instead:
//
//   - what needs converting: booleans, dictionaries, nested values, intervals, and other units;
//   - text with few distinct values, which takes a byte a row as codes, and is scanned much faster;
//   - small batches, which are joined.
#pragma once

#include <string>

#include "engine/base/thread_pool.h"
#include "engine/io/arrow/abi.h"
#include "engine/storage/table.h"

namespace qe {

// Releases `stream` whatever happens. The batches are released with the last copy of the table, on
// any thread, and their buffers must not change until then. It fails as ImportArrowStream does.
Table BorrowArrowStream(std::string name, ArrowArrayStream* stream, ThreadPool& pool);

}  // namespace qe
