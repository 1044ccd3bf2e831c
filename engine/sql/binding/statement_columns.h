// Makes a statement's columns, and remembers which of them are a bare NULL. Such a column takes
// whatever type it meets, as the literal does: SELECT x || 'a' FROM (SELECT NULL AS x).
#pragma once

#include <set>
#include <string>

#include "engine/sql/binding/scope.h"

namespace qe::sql {

class StatementColumns : public ColumnMint {
 public:
  explicit StatementColumns(const TimeZone* session_zone) : session_zone_(session_zone) {}

  // A new column for the values of `expr`.
  Column Define(std::string binding, std::string name, const ScalarExpr& expr);
  void MarkAsNull(const Column& column) { bare_nulls_.insert(column.id()); }

  // A reference to the column, or a NULL literal in its place. Instants that name no zone are read
  // in the session's.
  ScalarExpr Read(const Column& column, Span span, int outer_depth = 0) const;
  // For converting a query's column to `type`: text that it selects may be read as that type.
  ScalarExpr ReadFor(DataType type, const Relation& query, size_t index) const;

 private:
  std::set<ColumnId> bare_nulls_;
  const TimeZone* session_zone_;
};

}  // namespace qe::sql
