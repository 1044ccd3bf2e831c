// Reads the expressions of plan text.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/plan/model/subplan.h"
#include "engine/plan/text/cursor.h"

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

// What one operator's line can name.
struct LabelScope {
  struct Embedded {
    Subplan subplan;                          // Its kind shows only where it is used.
    std::map<SubqueryKind, SubplanPtr> uses;  // None, if the line never names it.
  };

  std::map<ColumnLabel, Column> columns;  // Of its inputs.
  std::map<uint64_t, Embedded> subplans;  // By number.
  // The scope of the operator whose subplan this operator is in.
  const LabelScope* enclosing = nullptr;
  ExprSemantics semantics = ExprSemantics::kSql;
  std::span<const Function* const> added_functions;
};

// Throws unless the expression is a list.
void RequireList(const ScalarExpr& expr);

// Gives each node the type that its arguments imply, and leaves it to the validator to see
// whether they agree.
class ExprReader {
 public:
  ExprReader(Cursor& cursor, LabelScope& scope) : cursor_(cursor), scope_(scope) {}

  ScalarExpr Read();
  // The subquery of a Lateral.
  ScalarExpr ReadRows() { return ReadSubquery(SubqueryKind::kRows, false, {}, cursor_.Position()); }
  // Reads expressions up to and including `close`.
  std::vector<ScalarExpr> ReadList(std::string_view close);

 private:
  ScalarExpr ReadOperator(ScalarExpr left, uint32_t begin);
  ScalarExpr ReadOperand();
  ScalarExpr ReadColumn(uint64_t outer_depth);
  ScalarExpr ReadSubquery(SubqueryKind kind, bool negated, std::optional<ScalarExpr> operand,
                          uint32_t begin, CompareOp op = CompareOp::kEqual);
  ScalarExpr ReadCase(uint32_t begin);
  ScalarExpr Migrated(const ScalarExpr& expr) const;
  ScalarExpr ReadForEachItem(bool filters, uint32_t begin);

  Cursor& cursor_;
  LabelScope& scope_;
  int depth_ = 0;
};

}  // namespace qe
