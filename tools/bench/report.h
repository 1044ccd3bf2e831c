// Output in Markdown, so that it can be pasted into the docs.
#pragma once

#include <string>
#include <vector>

namespace qe::tools::bench {

using ReportRow = std::vector<std::string>;

// Prints a blank line and then the table. The first row is the heading, and a short row ends in
// empty cells.
void PrintTable(const std::vector<ReportRow>& rows);

std::string Figure(double number);
// "1 thread", "2 threads".
std::string Counted(size_t count, const std::string& noun);
// qe's version and build type, the processor and its cores.
std::string DescribeBuildAndMachine();

}  // namespace qe::tools::bench
