// Queries and other statements as they were written. expr_ast.h has their expressions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/source.h"
#include "engine/sql/parsing/expr_ast.h"
#include "engine/types/data_type.h"

namespace qe::sql {

struct NamedWindow {
  Name name;
  WindowSpec window;
};

// `from` AS `to`, after RENAME.
struct Renaming {
  Name from;
  Name to;
};

struct SelectItem {
  Expr expr;
  std::optional<Name> alias;
  // These three follow a star.
  std::vector<Name> excluded;
  std::vector<SelectItem> replacements;
  std::vector<Renaming> renamings;
};

enum class SampleKind : uint8_t {
  kRows,    // So many rows.
  kChance,  // Each row has that chance, in percent.
  kShare,   // That percentage of the rows.
};

// What follows TABLESAMPLE or USING SAMPLE.
struct Sample {
  SampleKind kind;
  Expr size;
  std::optional<Expr> seed;
};

enum class TableKind : uint8_t {
  kNamed,     // name
  kFile,      // name: the path; args: the rest of a list of paths; reader; options
  kSubquery,  // subquery; lateral
  kFunction,  // name; args
  kJoins,     // joins, in parentheses
  kColumns,   // DESCRIBE: subquery, or joins with just a table
  kTables,    // SHOW TABLES
};

// NAME = VALUE, NAME = [VALUE, ...] or NAME = {KEY: VALUE, ...}. Each value is a literal.
struct FileOption {
  enum class Shape : uint8_t { kOne, kList, kMap };

  Name name;
  Shape shape = Shape::kOne;
  std::vector<std::string> keys;
  std::vector<Expr> values;
};

struct FromItem;

struct TableRef {
  TableKind kind;
  Name name;  // Always has the span.
  std::vector<Expr> args;
  SelectPtr subquery;
  std::shared_ptr<const FromItem> joins;
  bool lateral = false;
  std::optional<Name> alias;
  std::vector<Name> column_aliases;
  std::string reader;  // The format in read_FORMAT(...), if the path stands in such a call.
  std::vector<FileOption> options;
  bool with_ordinality = false;
  std::shared_ptr<const Sample> sample;
};

// One expression, or several in parentheses, and a name for them.
struct LabeledRow {
  std::vector<Expr> cells;
  std::optional<Name> label;
  Span span;
};

// What one entry of PIVOT's ON spreads over columns. If it has neither `values` nor `query`, the
// values are those that the rows have.
struct PivotKey {
  std::vector<Expr> parts;
  std::vector<LabeledRow> values;
  SelectPtr query;
};

struct Pivot {
  std::vector<PivotKey> keys;
  std::vector<SelectItem> measures;
  std::vector<Name> group_by;
};

struct Unpivot {
  bool includes_nulls = false;
  std::vector<LabeledRow> entries;
  Name name_column;
  std::vector<Name> value_columns;
};

struct Summarize {};

// A query whose columns follow from the columns or the values of one table.
struct Reshaping {
  TableRef source;
  std::variant<Pivot, Unpivot, Summarize> how;
};

enum class JoinType : uint8_t {
  kInner,
  kLeft,
  kRight,
  kCross,
  kFull,
  kLeftSemi,
  kLeftAnti,
  kRightSemi,
  kRightAnti,
};

struct JoinClause {
  JoinType type;
  Span span;
  TableRef table;
  std::optional<Expr> on;
  std::vector<Name> using_columns;
  bool natural = false;
  bool as_of = false;  // Each left row matches only the nearest right row.
};

// What stands between two commas of a FROM clause.
struct FromItem {
  TableRef first;
  std::vector<JoinClause> joins;
};

struct ValuesRow {
  std::vector<Expr> cells;
  Span span;
};

struct CommonTable {
  Name name;
  std::vector<Name> columns;
  SelectPtr query;
};

enum class SetOperator : uint8_t { kUnion, kIntersect, kExcept };

// A query, and how it combines with all those before it.
struct SetOperand {
  SelectPtr query;
  SetOperator op = SetOperator::kUnion;
  bool all = false;
  bool by_name = false;
  Span span;
};

// Any query. Its body is `operands`, `rows` or `reshaping`, or else `items` and the clauses after
// them.
struct Select {
  Span span;
  Span parentheses;  // Of a subquery.
  bool explain = false;
  bool converts_zones = false;  // Whether its statement has an AT TIME ZONE, or a timezone().
  std::vector<CommonTable> with;
  bool recursive = false;

  std::vector<SetOperand> operands;
  std::vector<ValuesRow> rows;
  std::shared_ptr<const Reshaping> reshaping;

  bool distinct = false;
  std::vector<Expr> distinct_on;
  std::vector<SelectItem> items;
  std::vector<FromItem> from;
  std::optional<Expr> where;
  std::vector<Expr> group_by;
  bool group_by_all = false;
  std::optional<Expr> having;
  std::vector<NamedWindow> windows;
  std::optional<Expr> qualify;
  std::shared_ptr<const Sample> sample;  // Of the rows that FROM gives.

  std::vector<OrderItem> order_by;  // ORDER BY ALL is one item, a star.
  std::optional<Expr> limit;
  std::optional<Expr> offset;

  bool sorts_or_limits() const { return !order_by.empty() || limit || offset; }
  bool orders_by_all() const {
    return order_by.size() == 1 && order_by[0].expr.kind == ExprKind::kStar &&
           order_by[0].expr.names.empty();
  }
  bool is_only_body() const { return with.empty() && !sorts_or_limits(); }
  // Whether the result is `rows`, one for one and in their order.
  bool is_plain_values() const { return !rows.empty() && is_only_body(); }
};

struct ColumnSpec {
  Name name;
  DataType type;
  bool not_null = false;
  std::optional<Expr> default_value;
};

struct KeySpec {
  bool primary = false;
  std::vector<Name> columns;
};

struct ForeignKeySpec {
  std::vector<Name> columns;
  Name parent;
  std::vector<Name> parent_columns;  // Empty for its primary key.
};

// What CREATE does if the name is taken.
enum class IfExists : uint8_t { kFail, kKeep, kReplace };

struct CreateTable {
  Name name;
  IfExists if_exists = IfExists::kFail;
  std::vector<ColumnSpec> columns;
  std::vector<KeySpec> keys;
  std::vector<ForeignKeySpec> foreign_keys;
  std::vector<Expr> checks;
  SelectPtr query;
  std::vector<Name> query_columns;  // Instead of `columns`: names that take the query's types.
};

struct CreateView {
  Name name;
  IfExists if_exists = IfExists::kFail;
  std::vector<Name> columns;
  SelectPtr query;
};

struct CreateIndex {
  std::optional<Name> name;
  IfExists if_exists = IfExists::kFail;
  bool unique = false;
  Name table;
  std::vector<Name> columns;
};

struct Insert {
  Name table;
  std::vector<Name> columns;
  Select query;
  bool default_values = false;  // `query` is then VALUES (DEFAULT), for the first column.
};

struct Delete {
  Name table;
  std::optional<Name> alias;
  std::optional<Expr> where;
};

struct Assignment {
  Name column;
  Expr value;  // It may be DEFAULT.
};

struct Update {
  Name table;
  std::optional<Name> alias;
  std::vector<Assignment> assignments;
  std::vector<FromItem> from;
  std::optional<Expr> where;
};

enum class AlterAction : uint8_t {
  kAdd,           // added
  kDropColumn,    // column
  kRenameColumn,  // column; new_name
  kRenameTable,   // new_name
  kSetType,       // column; type; value, after USING
  kSetDefault,    // column; value
  kDropDefault,   // column
  kSetNotNull,    // column
  kDropNotNull,   // column
};

struct AlterTable {
  Name table;
  bool if_exists = false;
  AlterAction action = AlterAction::kAdd;
  // Whether it does nothing if a column to add is there already, or one to drop is not.
  bool is_conditional = false;
  Name column;
  Name new_name;
  DataType type;
  std::optional<Expr> value;
  CreateTable added;  // One column with its constraints, or one constraint.
};

// SET TIME ZONE, in any of its spellings.
struct SetTimeZone {
  std::optional<Name> zone;  // Empty for RESET.
};

enum class ObjectKind : uint8_t { kTable, kView, kIndex };

struct Drop {
  ObjectKind kind;
  std::vector<Name> names;
  bool if_exists = false;
};

struct Prepare {
  Name name;
  std::vector<DataType> types;
  SelectPtr query;
  size_t highest_parameter = 0;  // Of the numbered ones in the query.
};

struct Execute {
  Name name;
  std::vector<Expr> arguments;
};

struct Deallocate {
  Name name;
};

struct CopyOption {
  std::string name;  // In uppercase.
  std::optional<std::string> value;
  Span span;
  std::vector<Name> columns;  // In place of a value, for PARTITION_BY.
};

struct Copy {
  SelectPtr query;
  Name path;  // "-" for STDOUT.
  std::vector<CopyOption> options;
};

using Statement = std::variant<Select, Copy, CreateTable, CreateView, CreateIndex, Insert, Delete,
                               Update, AlterTable, SetTimeZone, Drop, Prepare, Execute, Deallocate>;

std::string_view NameOf(JoinType type);
std::string_view NameOf(SetOperator op);
std::string_view NameOf(ObjectKind kind);

}  // namespace qe::sql
