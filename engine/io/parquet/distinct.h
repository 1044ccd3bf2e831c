// Estimates how many distinct values a column has, without reading any.
//
// A few row groups are taken as samples. The footer may give a sample's distinct count, and
// otherwise the header of its dictionary page does. The bounds of the other row groups then tell
// whether they repeat those values or have their own. For 50 row groups of 100,000 rows:
//
//   a sample has   the others' bounds   the column has
//   25,000         lie elsewhere        1,250,000, as a key by which the file is sorted does
//   7              are the same         7
//   79,000         overlap              200,000, since 100,000 draws from so many give 79,000
#pragma once

#include <span>

#include "engine/io/parquet/file.h"

namespace qe::parquet {

struct ChunkOfColumn {
  const ParquetFile* file;
  const ParquetFile::Chunk* chunk;
  double values;  // How many of its rows are not NULL. At least one.
};

// `are_comparable` says whether the chunks' bounds have one type. The result depends on the files
// alone.
double EstimateDistinct(std::span<const ChunkOfColumn> chunks, bool are_comparable);

}  // namespace qe::parquet
