// Finds the objects in JSON text without parsing them, so that threads can share that work.
//
// The file is cut every few megabytes, and each chunk is scanned on the guess that its first line
// which starts with a brace starts a record. In JSON Lines that holds. Where it does not, the chunk
// before ends elsewhere, and the chunk is scanned again from there.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/io/text/file_text.h"

namespace qe {

struct JsonStretch {
  size_t begin;
  size_t end;
};

struct JsonChunks {
  std::vector<JsonStretch> chunks;  // Each holds whole records.
  bool has_one_record_a_line = true;
};

// The objects follow each other with white space between them, or are the items of one array.
// Throws TextFault.
JsonChunks CutJsonRecords(const FileText& text, size_t chunk_bytes, ThreadPool& pool);
// Makes a record of each line that is not blank, whatever it holds.
JsonChunks CutJsonLines(const FileText& text, size_t chunk_bytes);
bool StartsWithArray(const FileText& text);

// The first record from `at` on in the text of one chunk.
std::optional<JsonStretch> NextJsonRecord(std::string_view chunk, size_t at,
                                          bool has_one_record_a_line);

// These two throw TextFault.
// Whether `text`, which starts with a brace, is just one object.
bool IsOneJsonObject(std::string_view text);
// Returns the offset just past the bracket that closes the object or array at `begin`.
size_t EndOfJsonValue(std::string_view text, size_t begin);

}  // namespace qe
