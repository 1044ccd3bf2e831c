// What all the parts of one statement share while it is bound.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/sql/binder.h"
#include "engine/sql/scope.h"

namespace qe::sql {

struct VisibleTable;

// A WITH query that does not depend on where it is used.
struct SharedTable {
  std::string name;  // Unique in the statement.
  OperatorPtr plan;
};

// Columns that are unique and NOT NULL in their table, and so decide its others.
struct DeclaredKey {
  std::vector<Column> parts;
  std::vector<Column> decided;
};

struct BindContext {
  Catalog& catalog;
  const BindOptions& options;
  ColumnMint mint;

  const VisibleTable* innermost_table = nullptr;  // Of those that WITH has named.
  std::vector<SharedTable> shared_tables;         // Each reads only those before it.
  std::set<std::string> table_names;
  size_t reads_of_rounds = 0;  // By the recursive queries that are being bound.

  std::vector<std::string> open_views;
  // The syntax that the binder made. It stays, since `random_calls` goes by address.
  std::deque<Select> kept_queries;
  std::deque<WindowSpec> kept_windows;
  std::map<const Expr*, int64_t> random_calls;

  // Those that are a bare NULL, and so take any type.
  std::set<ColumnId> null_columns;
  std::map<ColumnId, std::vector<DeclaredKey>> declared_keys;  // By their first part.

  size_t subqueries = 0;
  size_t query_blocks = 0;
  int depth = 0;    // Of the expressions and queries around the one being bound.
  int deepest = 0;  // The most that it has been.

  // Throws if the plan grows too deep.
  static OperatorPtr Make(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                          Order order = Order::kArbitrary);
  // A new column for the values of `expr`.
  Column Define(std::string binding, std::string name, const ScalarExpr& expr);
  void Declare(DeclaredKey key);
  // The declared keys that begin with `column`.
  std::span<const DeclaredKey> KeysFrom(ColumnId column) const;
  // Declares the keys that the items still show.
  void CarryKeys(std::span<const ProjectItem> items);
  ScalarExpr Read(const Column& column, Span span, int outer_depth = 0) const;
  // For converting a query's column to `type`: text that it selects may be read as that type.
  ScalarExpr ReadFor(DataType type, const Relation& query, size_t index) const;
  // Notes that something of that height stands here. The parser's limit on nesting cannot see
  // through views and WITH queries.
  void Reach(int height, Span span);
};

// One more level of nesting, while it lives.
class Level {
 public:
  Level(BindContext& context, Span span) : context_(context) {
    context.Reach(1, span);
    ++context.depth;
  }
  ~Level() { --context_.depth; }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

 private:
  BindContext& context_;
};

}  // namespace qe::sql
