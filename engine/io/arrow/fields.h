// The columns of an Arrow schema, with what its metadata says their values mean.
//
// Spark stores an interval, and pandas a Period, as a plain integer, and says so only in metadata.
// Such a column is read as what it is, or else refused.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/arrow/type.h"

namespace qe {

struct ArrowField {
  std::string name;
  std::optional<ArrowType> type;
  std::string refusal;  // Why the column cannot be read, if it has no type.
  // Spark 2 counted the days before October 1582 by the Julian calendar, and later ones can too.
  bool is_julian = false;
  bool is_from_spark = false;
};

// Throws an `input` error if the schema is not that of a table.
std::vector<ArrowField> ArrowFieldsOf(const ArrowSchema& schema);

}  // namespace qe
