// The times at which a PromQL operator is evaluated, in milliseconds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qe::promql {

struct RequestTimes {
  int64_t start = 0;
  int64_t end = 0;
  int64_t step = 0;  // 0 for an instant query, whose end is its start.

  bool operator==(const RequestTimes&) const = default;
};

struct TimeGrid {
  int64_t start = 0;
  int64_t step = 0;
  size_t count = 0;

  int64_t operator[](size_t index) const { return start + static_cast<int64_t>(index) * step; }
};

}  // namespace qe::promql
