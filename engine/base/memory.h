// How much memory there is, in bytes.
#pragma once

#include <cstddef>
#include <string>

namespace qe {

// The machine's memory, or the container's limit if that is less.
size_t InstalledMemory();

// As in "1.5 GiB".
std::string FormatBytes(size_t bytes);

}  // namespace qe
