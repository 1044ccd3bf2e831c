// Which of qe's types an Arrow type is read as, and how its values lie in memory.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/arrow/abi.h"
#include "engine/types/data_type.h"
#include "engine/types/interval.h"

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
    kFixedBytes,
    kMonths,
    kDaysAndMillis,
    kMonthsDaysAndNanos,
    kStruct,
    kList,       // Elements end to end. A map is laid out so too.
    kListViews,  // An offset and a size for each list.
    kFixedList,
  };

  DataType type;
  Layout layout = Layout::kNull;
  int bytes = 0;  // Of one value, or one offset. For a kFixedList, the number of its elements.
  // Multiplying and dividing by these puts an integer in qe's unit. No remainder may be left.
  Int128 multiplier = 1;
  int64_t divisor = 1;
  bool has_calendar_days = false;  // Whether a duration's whole days are days, not 24 hours each.
  // For a dictionary, the type of its indexes, outermost first. The rest describes its entries.
  std::vector<ArrowType> indexes;
  std::vector<ArrowType> children;  // A struct's fields, a list's element or a map's entry.

  // Call this after changing the types of the children.
  void TakeTypesOfChildren();
  // The interval that a duration stands for. Empty if it is too long.
  std::optional<Interval> IntervalOf(int64_t duration) const;
};

// What ArrowTypeOf throws if qe has no type for the field, or for a part of it.
struct UnsupportedArrowType {
  std::string what;  // As in "the type union".
};

ArrowType ArrowTypeOf(const ArrowSchema& field);

// The names of a struct's fields, fit for a table. Throws an `input` error if they are not.
std::vector<std::string> ArrowColumnNames(const ArrowSchema& schema);

}  // namespace qe
