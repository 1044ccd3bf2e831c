// The tools' malloc. The library leaves that choice to the program that embeds it.
#pragma once

namespace qe::tools {

// With small pages, a large query spends a third of its time on page faults and TLB misses.
void PreferLargePages();

}  // namespace qe::tools
