// What a query's text alone says about whether SQL fixes its answer. The bound plan cannot be asked
// that: if the binder lost an ORDER BY, the plan would leave open what the query does not.
#pragma once

#include <string_view>

namespace qe::fuzz {

struct WrittenOrder {
  // It has a construct whose value can depend on the order of rows, and which the text does not
  // order fully. `(SELECT a, b FROM t ORDER BY a LIMIT 1)` is one, but not with `ORDER BY a, b`.
  bool decides_values = false;
  // It has a LIMIT or an OFFSET, so an engine need not compute every row.
  bool may_stop_early = false;
  // It has a SUM, whose running total may overflow in one order and not in another.
  bool has_sum = false;
};

WrittenOrder ReadWrittenOrder(std::string_view sql);

}  // namespace qe::fuzz
