// How much memory there is, and how much this process holds. In bytes.
#pragma once

#include <cstddef>
#include <string>

namespace qe {

size_t ResidentMemory();
// The machine's memory, or the container's limit if that is less.
size_t InstalledMemory();

// Makes the C library give its free pages back.
void TrimHeap();

// As in "1.5 GiB".
std::string FormatBytes(size_t bytes);

}  // namespace qe
