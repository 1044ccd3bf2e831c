// Expressions, aggregates and window functions as SQL.
#pragma once

#include <map>
#include <string>

#include "absl/container/flat_hash_map.h"

#include "engine/emit/dialect.h"
#include "engine/plan/model/subplan.h"

namespace qe::emit {

// What each column is called where it is in sight.
using ColumnTexts = absl::flat_hash_map<ColumnId, std::string>;

// A sort key whose expression has been written as SQL.
struct OrderKey {
  std::string text;
  DataType type;
  bool descending;
  bool nulls_first;
};

std::string OrderByClause(std::span<const OrderKey> keys, const Speller& speller);

class ExprWriter {
 public:
  // Writes a subplan in parentheses, given its outer columns.
  using WriteSubplan = std::function<std::string(const Subplan&, ColumnTexts)>;

  ExprWriter(const Speller& speller, ColumnTexts inputs, const ColumnTexts& outer,
             WriteSubplan write_subplan)
      : speller_(speller),
        inputs_(std::move(inputs)),
        outer_(outer),
        write_subplan_(std::move(write_subplan)) {}

  std::string Write(const ScalarExpr& expr) const { return Spell(expr).sql; }
  // Writes `expr`, in parentheses if it needs them beside an operator.
  std::string Operand(const ScalarExpr& expr) const;
  std::vector<std::string> Conjuncts(const Predicate& predicate) const;
  std::string Subquery(const Subplan& subplan, std::span<const ScalarExpr> correlation) const;

  // `ties` is the order of the input, where it is known and the dialect would not keep it.
  std::string Call(const AggregateCall& call, std::span<const OrderKey> ties) const;
  std::string Call(const WindowCall& call, std::span<const OrderKey> ties) const;

 private:
  struct Text {
    std::string sql;
    bool is_atomic = true;
  };
  class CallWriter;

  Text Spell(const ScalarExpr& expr) const;
  Text Filled(std::string_view form, const ScalarExpr& call) const;
  Text Application(const ScalarExpr& call) const;
  std::optional<std::string> VariadicCall(const ScalarExpr& call) const;
  std::string ForEachItem(const ScalarExpr& expr, const expr::ForEachItem& each) const;
  Text Question(const ScalarExpr& expr, const expr::Subquery& subquery) const;
  std::string Compared(const ScalarExpr& operand, bool orders = false) const;
  std::vector<OrderKey> Keys(std::span<const SortKey> keys) const;

  const Speller& speller_;
  ColumnTexts inputs_;
  const ColumnTexts& outer_;
  WriteSubplan write_subplan_;
  int lambda_depth_ = 0;  // Tells the parameters of lambdas within each other apart.
};

}  // namespace qe::emit
