// What is proven about an operator's rows. Everything here rests on declared and observed facts,
// never on estimates, so rules may use it as a guard and kernels may drop their checks on it.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

enum class ResultKind : uint8_t {
  kRelation,
  kSeries,  // As they are stored, before any step has selected from them.
  kInstantVector,
  kRangeVector,
  kAnswer,  // A PromQL query's, which nothing reads.
};

// The kind's name for a message, with its article: "an instant vector".
std::string_view NameOf(ResultKind kind);

// What is proven of a column, or of an expression's values on the rows where it does not fail.
//
// A filter never narrows a range. A column's range is then the same wherever it is read, and so an
// expression that cannot fail in one place cannot fail in the place that a rule moves it to.
struct Facts {
  Range range;
  bool not_null = false;
  bool can_fail = false;  // Never true of a column.
};

struct Properties {
  ResultKind kind = ResultKind::kRelation;
  // Sets of columns in which no two rows agree, NULLs counting as equal.
  std::vector<std::vector<ColumnId>> keys;
  uint64_t max_rows = 0;
  // Whether this operator, or any below it, can raise a runtime error. An uncorrelated
  // subquery's errors are no operator's: they come first, wherever it stands.
  bool subtree_can_fail = false;
  bool subtree_has_subquery = false;
  int depth = 1;  // In operators, through subplans and definitions too.

  const std::vector<Column>& columns() const { return columns_; }
  void SetColumns(std::vector<Column> columns, std::vector<Facts> facts);
  const std::vector<Facts>& facts() const { return facts_; }
  // Null if the column is not an output.
  const Facts* Find(ColumnId id) const;
  const Column* FindColumn(ColumnId id) const;
  bool Has(const Column& column) const { return Find(column.id()) != nullptr; }
  // Whether every column that `expr` reads is an output.
  bool Covers(const ScalarExpr& expr) const;
  bool HasKeyWithin(std::span<const ColumnId> columns) const;

 private:
  std::vector<Column> columns_;
  std::vector<Facts> facts_;
  std::vector<std::pair<ColumnId, uint32_t>> positions_;  // Sorted.
};

// Whether at most one row of `side` passes, while all other columns are fixed.
bool MatchesAtMostOne(const Predicate& predicate, const Properties& side);

// Operator::properties() caches this.
Properties DeriveProperties(const Operator& op);

// `expr` reads the columns of `owner`'s inputs. It need not be one of `owner`'s own expressions.
Facts FactsOf(const ScalarExpr& expr, const Operator& owner);
// The same for one node, given the facts of its arguments.
Facts FactsOfNode(const ScalarExpr& expr, std::span<const Facts> args, const Operator& owner);

// Whether `op` itself can raise a runtime error, whatever its inputs do.
bool CanFail(const Operator& op);
// `aggregate` is the Aggregate or Window that holds the call.
bool CanFail(const AggregateCall& call, const Operator& aggregate);

bool OverflowDependsOnOrder(const AggregateCall& call, const Operator& aggregate);

}  // namespace qe
