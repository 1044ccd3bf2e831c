#include "engine/sql/binding/nesting.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"

namespace qe::sql {

int Nesting::HeightOf(absl::FunctionRef<void()> bind) {
  const int deepest_before = std::exchange(deepest_, depth_);
  bind();
  return std::exchange(deepest_, deepest_before) - depth_;
}

void Nesting::Reach(int height, Span span) {
  // Above the parser's limit, so that a function's expansion fits too.
  constexpr int kSlack = 20;
  deepest_ = std::max(deepest_, depth_ + height);
  if (deepest_ > kMaxNesting + kSlack) {
    Fail(ErrorCategory::kLimit, span, "expressions and queries may nest at most {} deep",
         kMaxNesting);
  }
}

void Nesting::CountQuery(Span span) {
  if (++queries_ > kMaxQueries) {
    Fail(ErrorCategory::kLimit, span,
         "a statement may hold at most {} queries, counting each use of a view", kMaxQueries);
  }
}

void Nesting::CountSubquery(Span span) {
  if (++subqueries_ > kMaxSubqueries)
    Fail(ErrorCategory::kLimit, span, "a statement may have at most {} subqueries", kMaxSubqueries);
}

}  // namespace qe::sql
