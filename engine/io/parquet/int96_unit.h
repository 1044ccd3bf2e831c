// Chooses the unit of INT96 timestamps.
//
// An INT96 holds nanoseconds in any year, which no type of qe's does, and a footer says nothing of
// its values. Files use it both for 9999-12-31 and for nanoseconds. A column that has nanoseconds
// has them in nearly every row, so its first rows decide. A later value that does not fit is
// refused, and the option `types` can then choose the other unit.
#pragma once

#include "engine/io/parquet/module_reader.h"

namespace qe::parquet {

// Makes a TIMESTAMP_NS of each INT96 leaf in `type` whose first rows have nanoseconds.
void ChooseInt96Units(const OpenChunk& chunk, const StoredNode& node, ArrowType& type);

}  // namespace qe::parquet
