// The endpoints that list series and labels. They read no samples.
#pragma once

#include <string_view>

#include "engine/session/series_store.h"
#include "tools/serve/parameters.h"
#include "tools/serve/reply.h"

namespace qe::tools::serve {

Reply ListSeries(const RequestParameters& parameters, const OpenedSeries& series);
Reply ListLabelNames(const RequestParameters& parameters, const OpenedSeries& series);
// `name` is as the path spells it.
Reply ListLabelValues(std::string_view name, const RequestParameters& parameters,
                      const OpenedSeries& series);

}  // namespace qe::tools::serve
