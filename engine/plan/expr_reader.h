// Reads the expressions of plan text.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/plan/cursor.h"
#include "engine/plan/scalar_expr.h"

namespace qe {

// A column as plan text names it.
struct ColumnLabel {
  std::string binding;
  std::string name;
  uint64_t suffix = 0;

  static ColumnLabel Read(Cursor& cursor);
  bool operator<(const ColumnLabel& other) const {
    return std::tie(binding, name, suffix) < std::tie(other.binding, other.name, other.suffix);
  }
};

using LabelScope = std::map<ColumnLabel, Column>;

// Gives each node the type that its arguments imply, and leaves it to the validator to see
// whether they agree.
class ExprReader {
 public:
  ExprReader(Cursor& cursor, const LabelScope& scope) : cursor_(cursor), scope_(scope) {}

  ScalarExpr Read();
  // Up to and including `close`.
  std::vector<ScalarExpr> ReadList(std::string_view close);

 private:
  ScalarExpr ReadOperator(ScalarExpr left, uint32_t begin);
  ScalarExpr ReadOperand();
  ScalarExpr ReadColumn();
  ScalarExpr ReadCase(uint32_t begin);

  Cursor& cursor_;
  const LabelScope& scope_;
  int depth_ = 0;
};

}  // namespace qe
