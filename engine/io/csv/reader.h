// Reads the rows of a CSV file, on all threads.
#pragma once

#include <memory>

#include "engine/catalog/file_source.h"
#include "engine/io/text/file_text.h"
#include "engine/io/text/text_file.h"

namespace qe {

// Reads the header, and throws an `input` error if that has a fault.
std::unique_ptr<TextFile> OpenCsv(FileText text, const FileOptions& options,
                                  size_t chunk_bytes = kChunkBytes);

}  // namespace qe
