// Series in the notation of Prometheus's test scripts: `load STEP`, then a line for each series.
#pragma once

#include <string_view>
#include <vector>

#include "engine/io/series/samples.h"

namespace qe {

// Whether the first line that is no comment is a command. `load 5` is not: it is a sample.
bool StartsLikeTestScript(std::string_view text);

// Reads any number of blocks. A `clear` command empties `series`.
void ReadLoadBlocks(std::string_view text, std::vector<ReadSeries>& series);

}  // namespace qe
