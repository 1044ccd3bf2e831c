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
// Makes a record of each line that is not blank, whatever it holds. Empty if a cut would have to
// move further than `longest_line`.
std::optional<JsonChunks> CutJsonLines(const FileText& text, size_t chunk_bytes,
                                       size_t longest_line);
bool StartsWithArray(const FileText& text);

// The first record from `at` on in the padded text of one chunk. Throws TextFault.
std::optional<JsonStretch> NextJsonRecord(std::string_view chunk, size_t at,
                                          bool has_one_record_a_line);

// Whether `text`, which starts with a brace, is just one object. Throws TextFault.
bool IsOneJsonObject(std::string_view text);

}  // namespace qe
