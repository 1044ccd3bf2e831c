// What the word before the cursor could become.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/session/session.h"

namespace qe::tools {

struct Completions {
  size_t begin = 0;                // A word replaces the text from here up to the cursor.
  std::vector<std::string> words;  // Sorted, and quoted where they need it.
};

// Paths inside a string. Elsewhere tables and columns, or, if none fits, keywords and functions.
// The columns are those of the tables that `statement` names, or else of all; their files are read.
Completions CompleteSql(Session& session, std::string_view statement, size_t cursor);

}  // namespace qe::tools
