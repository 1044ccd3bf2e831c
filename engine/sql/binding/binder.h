// From syntax to typed plans. Names are resolved and types inferred here, and nowhere later.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/catalog/catalog.h"
#include "engine/plan/model/plan.h"
#include "engine/sql/parsing/ast.h"
#include "engine/types/value_text.h"

namespace qe::sql {

struct BindOptions {
  bool allow_repeated_output_names = false;
  // The parameters' values, by number or name, without the $.
  std::map<std::string, TypedValue> parameters;
  int64_t now = 0;  // A TIMESTAMP.
  int64_t random_seed = 0;
  std::vector<const Function*> added_functions;
  std::string time_zone = "UTC";  // The session's, by a name that FindTimeZone knows.
  // Runs a plan over the catalog's tables and returns its rows. A PIVOT that does not list its
  // values needs this, since they become its columns.
  std::function<std::vector<std::vector<Value>>(const OperatorPtr&)> run_plan;
};

Plan BindSelect(const Select& select, Catalog& catalog, const BindOptions& options = {});

// The names of the scalar functions and aggregates that a query can call, in lowercase.
std::vector<std::string> FunctionNames();
// Whether a call of this lowercase name parses, and means nothing yet.
bool IsFreeFunctionName(const std::string& name);

// A table, and rows with its columns in its order.
struct TableAndRows {
  TableSchemaPtr table;
  OperatorPtr rows;
};

// The result has a plan for rows only if the statement has an AS query.
TableAndRows BindCreateTable(const CreateTable& create, Catalog& catalog,
                             const BindOptions& options);
TableAndRows BindInsert(const Insert& insert, Catalog& catalog, const BindOptions& options);

// The rows that a DELETE or an UPDATE may change.
struct BoundTarget {
  TableSchemaPtr table;
  // They are scanned under a name that no table has, so that a part of the table can stand for them
  // while subqueries still see all of it.
  Scan candidates;
  std::vector<ScalarExpr> conjuncts;  // Over `candidates`. A row must pass these to be changed.
};

struct BoundDelete {
  BoundTarget target;
  OperatorPtr stays;  // For each candidate, whether it stays.
};
BoundDelete BindDelete(const Delete& statement, Catalog& catalog, const BindOptions& options);

struct BoundUpdate {
  BoundTarget target;
  std::vector<size_t> ordinals;  // Of the columns that it sets.
  // A row has a value for each of those, and then a candidate's number, from 1. The numbers rise,
  // but one is repeated if FROM gives that candidate different values.
  OperatorPtr changes;
};
BoundUpdate BindUpdate(const Update& update, Catalog& catalog, const BindOptions& options);

struct BoundAlter {
  TableSchemaPtr before;
  TableSchema after;
  OperatorPtr rows;              // Null if the rows stay as they are.
  std::optional<size_t> column;  // The ordinal, in `before`, of the one that it changes or drops.
};
// Empty if IF EXISTS or IF NOT EXISTS leaves the table as it is.
std::optional<BoundAlter> BindAlterTable(const AlterTable& alter, Catalog& catalog,
                                         const BindOptions& options);

// Two plans over a table, each with a row for each of the table's.
struct BoundCheck {
  OperatorPtr is_broken;  // Whether the condition is FALSE or raises an error. It never fails.
  OperatorPtr condition;  // The condition itself.
  std::vector<size_t> columns;  // Those that the condition reads.
};
// `check` is one of the table's checks.
BoundCheck BindCheck(const TableSchemaPtr& table, std::string_view check);

View BindCreateView(const CreateView& create, Catalog& catalog, const BindOptions& options);

struct BoundIndex {
  TableSchemaPtr table;
  std::vector<size_t> ordinals;
};
BoundIndex BindCreateIndex(const CreateIndex& create, Catalog& catalog);

// The arguments as parameters 1, 2 and so on, converted to any types that `prepare` declares.
std::map<std::string, TypedValue> BindArguments(const Execute& execute, const Prepare& prepare,
                                                Catalog& catalog, const BindOptions& options);

}  // namespace qe::sql
