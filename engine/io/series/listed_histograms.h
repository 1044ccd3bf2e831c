// Native histograms as a dump and the HTTP API list them: by the bounds of the buckets that are not
// empty. The schema, the zero bucket's width and the custom bounds must be worked out from those.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/io/series/samples.h"

namespace qe {

struct ListedHistogram {
  double count = 0;
  double sum = 0;
  std::vector<BoundedBucket> buckets;
};

// Takes `{count:3, sum:4.5, (0.5,1]:2, (2,4]:1}` off the start of `rest`.
ListedHistogram TakeDescribedHistogram(std::string_view& rest);

// Returns a histogram with the custom bounds that `listed` shows, as a first reading. Throws a
// SeriesFault at `place` if the buckets overlap or are out of order.
NativeHistogram WithListedBounds(const ListedHistogram& listed, std::string_view place);

// Replaces such first readings. The samples of one metric get an exponential schema each if all
// their buckets are exponential, and else all the custom bounds that any of them shows.
void SettleListedLayouts(std::span<ReadSeries> series);

}  // namespace qe
