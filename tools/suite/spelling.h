// A result as the lines that a test file expects.
#pragma once

#include "engine/io/result.h"
#include "tools/suite/records.h"

namespace qe::suite {

// Sorted as the record asks. The record has a type letter for each column.
std::vector<std::string> LinesOf(const Result& result, const Record& record, Style style);

// "N values hashing to H".
std::string HashLine(const std::vector<std::string>& values);

bool MatchesLine(std::string_view expected, std::string_view actual, Style style);

}  // namespace qe::suite
