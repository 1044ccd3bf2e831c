// Passes over all the files of a table, on all threads, whether the files are few or many.
#pragma once

#include <span>

#include "engine/base/thread_pool.h"
#include "engine/io/text/text_columns.h"

namespace qe {

// Calls `work` for each file, given how many chunks each has. A large file gets the whole pool, and
// small files run side by side, each with a pool of one thread. The first file's error is thrown.
void ForEachFile(std::span<const size_t> chunks, ThreadPool& pool,
                 absl::FunctionRef<void(size_t file, ThreadPool& own)> work);

// TextFile::Scan of each file. `number` counts the chunks of all the files.
void ScanFiles(const TextColumns& columns, ThreadPool& pool,
               absl::FunctionRef<void(size_t file, size_t number, const TextChunk& chunk)> read);

// Gives `visit` the chunk's fields in each of `columns`, with its index among those, a batch at a
// time. It leaves out a column that the file lacks.
void ForEachColumnBatch(
    const MatchedFile& file, const TextChunk& chunk, std::span<const size_t> columns,
    absl::FunctionRef<void(size_t index, std::span<const TextField> fields)> visit);

}  // namespace qe
