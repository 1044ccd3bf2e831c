// Writes operators as SQL.
//
// Each operator adds a clause to its input's SELECT where that keeps its meaning, and otherwise
// starts a new one around it. A computed column is never read in the SELECT that computes it, so no
// expression is repeated, dropped or moved, and errors stay where they were.
#pragma once

#include <map>
#include <set>

#include "engine/emit/select_draft.h"

namespace qe::emit {

// What all of one statement's SELECTs share.
struct Statement {
  Speller speller;
  const std::map<std::string, std::string>& sources;
  // The names of tables and columns, in lowercase, which new names must avoid. A WITH query would
  // hide the table, and in some dialects a column hides an alias.
  std::set<std::string> names;
  size_t aliases = 0;
  uint32_t next_column = UINT32_MAX;  // Counts down, away from the plan's ids.

  struct Shared {
    std::string name;
    ColumnTexts columns;
    std::vector<OrderKey> order;  // Their texts are names of columns.
    size_t readers = 0;
  };
  std::map<std::string, Shared> shared;
  // The plan's root, or the first operator under its Withs that has not been written yet.
  const Operator* outermost = nullptr;

  Column NewColumn(std::string name, DataType type) {
    return {ColumnId{next_column--}, "", std::move(name), type};
  }

  std::string NewAlias(char letter = 't') {
    std::string alias = fmt::format("{}{}", letter, ++aliases);
    return names.contains(alias) ? NewAlias(letter) : alias;
  }
};

class QueryWriter {
 public:
  QueryWriter(Statement& statement, ColumnTexts outer)
      : statement_(statement), speller_(statement.speller), outer_(std::move(outer)) {}

  SelectDraft Write(const Operator& op);

 private:
  // Only qe keeps the order of a subquery's rows. For the others, the keys are carried outward.
  bool keeps_order() const { return speller_.Is(SqlDialect::kQe); }
  std::string Inner(const SelectDraft& draft, std::span<const std::string> names) const;
  // A draft that reads `query` under a new alias. `names` are those of its outputs.
  SelectDraft Over(const std::string& query, std::span<const Output> outputs,
                   std::span<const std::string> names);
  // Gives the draft an output for each key of its order, and returns their places.
  std::vector<size_t> ExposeOrder(SelectDraft& draft);
  SelectDraft Wrapped(SelectDraft inner);
  // `draft` itself, if no clause of it comes after `stage`; else a new one around it.
  SelectDraft UpTo(SelectDraft::Stage stage, SelectDraft draft);
  // Like UpTo, for an operator that SQL would apply before the draft's ORDER BY. In qe's dialect an
  // ordered draft is wrapped, so that the operator sees the rows sorted.
  SelectDraft Sorted(SelectDraft::Stage stage, SelectDraft draft);
  ExprWriter Exprs(ColumnTexts inputs);
  std::string WriteSubplan(const Subplan& subplan);
  // In a correlated subquery, the draft reads an outer column even if `op` does not. Otherwise it
  // would run, and perhaps fail, though no row asks for it.
  SelectDraft WriteCorrelated(const Operator& op);
  // Makes a column of each expression that is not one yet, and returns the columns' texts.
  std::vector<std::string> AsColumns(SelectDraft& draft, std::span<const ScalarExpr> exprs);
  // Gives equal values one form, such as 0.0 for -0.0, for an operator that compares whole rows.
  SelectDraft Canonical(SelectDraft draft);
  SelectDraft Write(const Explain& explain, const Operator& op);
  SelectDraft Write(const Promql& promql, const Operator& op);

  // In write_sources.cc.
  SelectDraft Write(const Scan& scan, const Operator& op);
  SelectDraft Write(const Values& values, const Operator& op);
  SelectDraft Write(const GenerateSeries& series, const Operator& op);

  // In write_clauses.cc.
  SelectDraft Write(const Filter& filter, const Operator& op);
  SelectDraft Projected(SelectDraft draft, std::span<const ProjectItem> items);
  SelectDraft Write(const Project& project, const Operator& op);
  SelectDraft Write(const Aggregate& aggregate, const Operator& op);
  SelectDraft Write(const Window& window, const Operator& op);
  SelectDraft Write(const Distinct&, const Operator& op);
  SelectDraft Write(const Sort& sort, const Operator& op);
  SelectDraft Write(const Limit& limit, const Operator& op);

  // In write_joins.cc.
  static void Absorb(SelectDraft& draft, const SelectDraft& other);
  std::vector<std::string> JoinCondition(const Join& join, const SelectDraft& left,
                                         const SelectDraft& right);
  SelectDraft Joining(const Join& join, JoinKind kind, const Operator& left_op,
                      const Operator& right_op);
  SelectDraft Write(const Join& join, const Operator& op);
  SelectDraft Write(const Lateral& lateral, const Operator& op);
  SelectDraft Write(const Unnest& unnest, const Operator& op);

  // In write_sets.cc.
  // One side of a set operation.
  std::string Branch(const Operator& op, std::span<const SetItem> items, size_t side,
                     std::span<const std::string> names);
  static std::vector<Output> OutputsOf(const Operator& op);
  SelectDraft Write(const SetOp& set, const Operator& op);
  // Names the outputs for the Refs that follow.
  std::vector<std::string> Share(const std::string& plan_name, std::span<const Output> outputs);
  SelectDraft Write(const With& with, const Operator& op);
  SelectDraft Write(const Recursive& recursive, const Operator& op);
  SelectDraft Write(const Ref& ref, const Operator& op);
  SelectDraft Write(const GroupRef& groupref, const Operator& op);

  Statement& statement_;
  const Speller& speller_;
  ColumnTexts outer_;
  std::string outer_column_;  // An outer column that the subquery is correlated with, if any.
};

}  // namespace qe::emit
