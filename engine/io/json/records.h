// Finds the objects in JSON text without parsing them, so that threads can share that work.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace qe {

struct JsonRecord {
  size_t begin;
  size_t end;
};

// These throw TextFault.

// The objects follow each other with white space between them, or are the items of one array.
std::vector<JsonRecord> SplitJsonRecords(std::string_view text);
// Makes a record of each line that is not blank, whatever it holds.
std::vector<JsonRecord> SplitJsonLines(std::string_view text);
// Returns the offset just past the bracket that closes the object or array at `begin`.
size_t EndOfJsonValue(std::string_view text, size_t begin);

}  // namespace qe
