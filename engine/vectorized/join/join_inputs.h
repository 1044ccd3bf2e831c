// Runs a hash join of any kind. It keeps the right input's rows, and if they fit in memory, streams
// the left input past a Matcher of them. If they do not, spilled_join.h takes over.
#pragma once

#include <optional>

#include "engine/vectorized/expression.h"
#include "engine/vectorized/join/matcher.h"
#include "engine/vectorized/key_packer.h"
#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

struct JoinInputs {
  // Runs the right input, and keeps `right_columns` of it. It may run the left input first.
  JoinInputs(const PhysicalOperator& op, const JoinKeys& keys, std::vector<Column> right_columns,
             Execution& execution);

  // It uses up `right`.
  void Run(BuildMatcher build, Pipeline& pipeline, Consumer emit);

  // Runs the left input, or replays it if it has run already.
  void StreamLeft(Pipeline& pipeline, Consumer probe) const;
  // The keys of some rows that are laid out as `right` is.
  std::vector<Vector> KeysOf(const HeldRows& rows) const;
  // About how much memory a table of so many right rows takes, beside the rows.
  size_t TableBytes(size_t rows) const;

  const PhysicalOperator& op;
  JoinKind kind;
  Expressions left_keys;
  // They are wide enough for both sides, so that a probe needs no range check.
  std::vector<KeyShape> shapes;
  // Rows can match only if they agree in so many of the keys, from the first on.
  size_t partitioning_keys;
  std::optional<PagedRows> left;
  // After the columns come the keys, and then an array that is NULL where a key has failed.
  PagedRows right;
};

}  // namespace qe::vectorized
