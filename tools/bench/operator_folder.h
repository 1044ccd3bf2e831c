// The tables and queries of `qe-bench operators`. They depend only on the number of rows.
#pragma once

#include <cstddef>
#include <filesystem>

namespace qe::tools::bench {

// Lays them out as tpch_folder.h describes. Tables that are there already are kept.
void WriteOperatorFolder(const std::filesystem::path& data, size_t rows);

}  // namespace qe::tools::bench
