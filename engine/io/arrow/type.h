// Which of qe's types an Arrow type is read as, and how its values lie in memory.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/arrow/abi.h"
#include "engine/types/data_type.h"

namespace qe {

struct ArrowType {
  enum class Layout : uint8_t {
    kNull,
    kBits,
    kSigned,
    kUnsigned,
    kFloat,
    kOffsets,  // Strings end to end.
    kViews,    // Strings in place, or in any of several buffers.
    kMonths,
    kDaysAndMillis,
    kMonthsDaysAndNanos,
  };

  DataType type;
  Layout layout = Layout::kNull;
  int bytes = 0;  // Of one value, or one offset.
  // Multiplying and dividing by these puts an integer in qe's unit. No remainder may be left.
  Int128 multiplier = 1;
  int64_t divisor = 1;
  // For a dictionary, the type of its indexes, outermost first. The rest describes its entries.
  std::vector<ArrowType> indexes;
};

// Empty if qe has no type for it.
std::optional<ArrowType> ArrowTypeOf(const ArrowSchema& field);

// The error message for a field that qe has no type for.
std::string UnsupportedArrowType(const ArrowSchema& field);

// The names of a struct's fields, fit for a table. Throws an `input` error if they are not.
std::vector<std::string> ArrowColumnNames(const ArrowSchema& schema);

}  // namespace qe
