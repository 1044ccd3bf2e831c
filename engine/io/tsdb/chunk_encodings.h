// Decodes the chunks of a block. A chunk holds about 120 samples of one series.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/accountant.h"
#include "engine/types/sample.h"

namespace qe::tsdb {

// Appends the chunk's samples, whose times rise, and charges `held` for the histograms among them.
// Throws Damage.
void DecodeChunk(uint8_t encoding, std::string_view data, TimeSeries& series, Charge& held);

}  // namespace qe::tsdb
