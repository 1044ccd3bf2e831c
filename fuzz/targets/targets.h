// What libFuzzer feeds bytes to. Each returns what it found wrong, if anything; bad input is not
// wrong, as long as it is refused with an ordinary error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qe::fuzz {

using Target = std::optional<std::string>(std::string_view bytes);

Target FuzzSql;        // A script, through every stage.
Target FuzzPromql;     // The same in PromQL.
Target FuzzPlan;       // Plan text, through the reader and every later stage.
Target FuzzCsv;        // A file, read whole, in small chunks on threads, and with declared types.
Target FuzzSeries;     // A file of series, read whole, in chunks on threads, and on top of itself.
Target FuzzTsdb;       // The files of a Prometheus data folder, whose checksums are ignored.
Target FuzzGenerator;  // The generator's choices.

// Whether a `load` block here could ask for so many points that the input would take seconds.
bool MayExpandFar(std::string_view bytes);

}  // namespace qe::fuzz
