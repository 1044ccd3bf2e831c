// The types of a recursive query's columns. They start as those of its first part, and widen until
// they hold what the recursive part makes of them: 0.0 and then balance + 0.25 settle on two digits
// after the point. balance * 1.05 never settles, since each round adds two digits.
#pragma once

#include <optional>
#include <vector>

#include "engine/base/error.h"
#include "engine/sql/binding/scope.h"

namespace qe::sql {

class RecursiveTypes {
 public:
  // `step` is the syntax of the recursive part, for an error's hint.
  RecursiveTypes(const std::vector<ScalarExpr>& start, const Select& step);

  DataType operator[](size_t column) const { return columns_[column].type; }

  // Returns false if `next`, the recursive part's outputs, fit the types as they are. Throws if a
  // column has no type that could hold both parts.
  bool WidenFor(const std::vector<ScalarExpr>& next, const std::vector<Field>& fields);

 private:
  struct ColumnType {
    DataType type;
    bool is_bare_null;  // In the first part, so that it takes any type.
    size_t widenings = 0;
    std::optional<Error> first_misfit;
  };

  Error Misfit(size_t column, const ScalarExpr& next, const Field& field) const;

  std::vector<ColumnType> columns_;
  const Select& step_;
};

}  // namespace qe::sql
