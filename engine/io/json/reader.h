// Reads the rows of a JSON Lines file, or of one array of objects, on all threads.
#pragma once

#include <memory>

#include "engine/catalog/file_source.h"
#include "engine/io/text/file_text.h"
#include "engine/io/text/text_file.h"

namespace qe {

// The names are the objects' keys, in the order of first appearance. A number's field is its
// digits as written, and an object's or array's is its JSON text. Throws an `input` error.
std::unique_ptr<TextFile> OpenJson(FileText text, const FileOptions& options, ThreadPool& pool,
                                   size_t chunk_bytes = kChunkBytes);

}  // namespace qe
