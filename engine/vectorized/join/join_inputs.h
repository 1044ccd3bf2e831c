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
  JoinInputs(const PhysicalOperator& op, const JoinKeys& keys,
             const std::vector<Column>& right_columns, Execution& execution);

  // It uses up `right`.
  void Run(BuildMatcher build, Pipeline& pipeline, Consumer emit);

  // Runs the left input, or replays it if it has run already.
  void StreamLeft(Pipeline& pipeline, Consumer probe) const;
  // The keys of some rows that are laid out as `right` is.
  std::vector<Vector> KeysOf(const HeldRows& rows) const;
  std::vector<Vector> SearchedOf(const HeldRows& rows) const;
  size_t failure_array() const {
    return right.columns.size() + shapes.size() + searched_shapes.size();
  }
  // About how much memory a table of so many right rows takes, beside the rows.
  size_t TableBytes(size_t rows) const;
  // The same for each row of one partition, whose keys are sparser and so likely to be hashed.
  size_t PartitionTableBytesPerRow() const;

  const PhysicalOperator& op;
  JoinKind kind;
  Expressions left_keys;
  // They are wide enough for both sides, so that a probe needs no range check.
  std::vector<KeyShape> shapes;
  // The values that an index searches by. See join_index.h.
  Expressions left_searched;
  std::vector<KeyShape> searched_shapes;
  // Rows can match only if they agree in so many of the keys, from the first on.
  size_t partitioning_keys;
  std::optional<PagedRows> left;
  // After the columns come the keys, the searched values, and then an array that is NULL where one
  // of those has failed.
  PagedRows right;
};

}  // namespace qe::vectorized
