// Keeps one statement within the limits on its depth and its number of queries. The parser checks
// depth too, but it cannot see through views and WITH queries.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

#include "engine/base/source.h"

namespace qe::sql {

// Each call throws a `limit` error at `span` if it passes a limit.
class Nesting {
 public:
  // Adds one to the depth of nesting until it is destroyed.
  class Level {
   public:
    Level(Nesting& nesting, Span span) : nesting_(nesting) {
      nesting.Reach(1, span);
      ++nesting.depth_;
    }
    ~Level() { --nesting_.depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Nesting& nesting_;
  };

  // How many levels `bind` goes down. They count only where Reach is later told of them.
  int HeightOf(absl::FunctionRef<void()> bind);
  // Notes that something of that height stands at the current level.
  void Reach(int height, Span span);
  void CountQuery(Span span);
  void CountSubquery(Span span);

 private:
  int depth_ = 0;    // How many expressions and queries surround the one being bound.
  int deepest_ = 0;  // The greatest depth so far.
  size_t queries_ = 0;
  size_t subqueries_ = 0;
};

}  // namespace qe::sql
