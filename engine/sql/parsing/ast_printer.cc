#include "engine/sql/parsing/ast_printer.h"

#include <array>
#include <span>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

std::string Heading(std::string_view what, const std::optional<Name>& name, IfExists if_exists) {
  constexpr std::array kEndings = {"", " IF NOT EXISTS", " OR REPLACE"};
  return fmt::format("Create{}{}{}", what, name ? ' ' + FormatName(*name) : "",
                     kEndings[static_cast<size_t>(if_exists)]);
}

class Outline {
 public:
  std::string text;

  void operator()(const Select& select) {
    if (select.explain) Line(0, "Explain");
    Query(select.explain ? 1 : 0, select);
  }

  void operator()(const CreateTable& table) {
    Line(0, Heading("Table", table.name, table.if_exists));
    for (const ColumnSpec& column : table.columns) Line(1, "Column " + FormatColumnSpec(column));
    Columns(table.query_columns);
    for (const KeySpec& key : table.keys) Line(1, "Key " + FormatKeySpec(key));
    for (const ForeignKeySpec& key : table.foreign_keys)
      Line(1, "Key " + FormatForeignKeySpec(key));
    for (const Expr& check : table.checks) Clause(1, "Check", check);
    if (table.query != nullptr) Query(1, *table.query);
  }

  void operator()(const CreateView& view) {
    Line(0, Heading("View", view.name, view.if_exists));
    Columns(view.columns);
    Query(1, *view.query);
  }

  void operator()(const CreateIndex& index) {
    Line(0, Heading(index.unique ? "UniqueIndex" : "Index", index.name, index.if_exists));
    Line(1, "On " + FormatName(index.table));
    Columns(index.columns);
  }

  void operator()(const Insert& insert) {
    Line(0, "Insert " + FormatName(insert.table));
    Columns(insert.columns);
    Query(1, insert.query);
  }

  void operator()(const Delete& statement) {
    Line(0, "Delete " + FormatTableRef({.name = statement.table, .alias = statement.alias}));
    Clause(1, "Where", statement.where);
  }

  void operator()(const Update& update) {
    Line(0, "Update " + FormatTableRef({.name = update.table, .alias = update.alias}));
    for (const auto& [column, value] : update.assignments)
      Clause(1, "Set " + FormatName(column), value);
    for (const FromItem& item : update.from) From(1, item);
    Clause(1, "Where", update.where);
  }

  void operator()(const AlterTable& alter) {
    Line(0, "AlterTable " + FormatName(alter.table) + (alter.if_exists ? " IF EXISTS" : ""));
    Line(1, FormatAlterAction(alter));
  }

  void operator()(const SetTimeZone& set) {
    Line(0, set.zone ? "SetTimeZone " + Quote(set.zone->text, '\'') : "ResetTimeZone");
  }

  void operator()(const Copy& copy) {
    Line(0, "Copy " + Quote(copy.path.text, '\''));
    for (const CopyOption& option : copy.options) Line(1, "Option " + FormatCopyOption(option));
    Query(1, *copy.query);
  }

  void operator()(const Drop& drop) {
    Line(0, fmt::format("Drop {} {}{}", NameOf(drop.kind), Joined(drop.names, ", ", FormatName),
                        drop.if_exists ? " IF EXISTS" : ""));
  }

  void operator()(const Prepare& prepare) {
    Line(0, "Prepare " + FormatName(prepare.name));
    for (const DataType type : prepare.types) Line(1, "Parameter " + NameOf(type));
    Query(1, *prepare.query);
  }

  void operator()(const Execute& execute) {
    Section(0, "Execute " + FormatName(execute.name), execute.arguments);
  }
  void operator()(const Deallocate& statement) {
    Line(0, "Deallocate " + FormatName(statement.name));
  }

 private:
  void Line(size_t depth, std::string_view line) {
    text.append(2 * depth, ' ');
    text += Printable(line) + '\n';
  }

  void Section(size_t depth, std::string_view heading, std::span<const Expr> children) {
    Line(depth, heading);
    for (const Expr& child : children) Tree(depth + 1, child);
  }

  void Clause(size_t depth, std::string_view heading, const std::optional<Expr>& expr) {
    if (expr) Section(depth, heading, {&*expr, 1});
  }

  void Columns(const std::vector<Name>& names) {
    for (const Name& name : names) Line(1, "Column " + FormatName(name));
  }

  void Query(size_t depth, const Select& select) {
    const char* heading = select.distinct ? "Select DISTINCT" : "Select";
    if (select.items.empty()) heading = select.rows.empty() ? "Compound" : "Values";
    if (select.reshaping != nullptr) heading = "Reshape";
    Line(depth++, heading);
    for (const CommonTable& table : select.with) {
      Line(depth, (select.recursive ? "With RECURSIVE " : "With ") + FormatName(table.name) +
                      FormatNames(table.columns));
      Query(depth + 1, *table.query);
    }
    for (const SetOperand& operand : select.operands) {
      Line(depth,
           &operand == select.operands.data() ? "First" : "Then " + FormatSetOperator(operand));
      Query(depth + 1, *operand.query);
    }
    for (const ValuesRow& row : select.rows) Section(depth, "Row", row.cells);
    if (const Reshaping* reshaping = select.reshaping.get()) {
      Line(depth,
           std::string(FormatReshapingVerb(*reshaping)) + FormatReshapingClauses(*reshaping));
      Table(depth, "From", reshaping->source);
    }
    Clauses(depth, select);
    OrderBy(depth, select.order_by);
    Count(depth, "Limit", select.limit);
    Count(depth, "Offset", select.offset);
  }

  void Clauses(size_t depth, const Select& select) {
    if (!select.distinct_on.empty()) Section(depth, "DistinctOn", select.distinct_on);
    for (const SelectItem& item : select.items) Item(depth, "Item", item);
    for (const FromItem& item : select.from) From(depth, item);
    Clause(depth, "Where", select.where);
    if (select.group_by_all) Line(depth, "GroupBy ALL");
    if (!select.group_by.empty()) Section(depth, "GroupBy", select.group_by);
    Clause(depth, "Having", select.having);
    for (const NamedWindow& named : select.windows)
      Window(depth, "Window " + FormatName(named.name), named.window);
    Clause(depth, "Qualify", select.qualify);
    if (select.sample != nullptr) Line(depth, "Sample " + FormatSample(*select.sample));
  }

  void Count(size_t depth, const std::string& heading, const std::optional<Expr>& count) {
    if (count && count->kind == ExprKind::kNumber) return Line(depth, heading + ' ' + count->text);
    Clause(depth, heading, count);
  }

  void Item(size_t depth, const std::string& heading, const SelectItem& item) {
    Section(depth, item.alias ? heading + " AS " + FormatName(*item.alias) : heading,
            {&item.expr, 1});
    if (!item.excluded.empty()) Line(depth + 1, "Exclude" + FormatNames(item.excluded));
    for (const SelectItem& replacement : item.replacements) Item(depth + 1, "Replace", replacement);
    if (!item.renamings.empty()) Line(depth + 1, "Rename " + FormatRenamings(item.renamings));
  }

  void From(size_t depth, const FromItem& item) {
    Table(depth, "From", item.first);
    for (const JoinClause& join : item.joins) {
      Table(depth + 1, "Join " + FormatJoinType(join), join.table);
      if (join.on) Tree(depth + 2, *join.on);
      if (!join.using_columns.empty()) Line(depth + 2, "Using" + FormatNames(join.using_columns));
    }
  }

  void Table(size_t depth, const std::string& heading, const TableRef& table) {
    if (table.subquery == nullptr && table.joins == nullptr)
      return Line(depth, heading + ' ' + FormatTableRef(table));
    Line(depth, heading + (table.lateral ? " LATERAL" : "") +
                    (table.kind == TableKind::kColumns ? " DESCRIBE" : "") + FormatAlias(table));
    if (table.subquery != nullptr) Query(depth + 1, *table.subquery);
    if (table.joins != nullptr) From(depth + 1, *table.joins);
  }

  void OrderBy(size_t depth, const std::vector<OrderItem>& items) {
    for (const OrderItem& item : items) {
      Section(depth, "OrderBy" + FormatDirection(item), {&item.expr, 1});
    }
  }

  void Window(size_t depth, std::string_view heading, const WindowSpec& window) {
    Line(depth, heading);
    if (window.base) Line(depth + 1, "Base " + FormatName(*window.base));
    if (!window.partition_by.empty()) Section(depth + 1, "PartitionBy", window.partition_by);
    OrderBy(depth + 1, window.order_by);
    if (window.frame) Line(depth + 1, "Frame " + FormatFrame(*window.frame));
  }

  void Tree(size_t depth, const Expr& expr) {
    if (expr.kind == ExprKind::kCase) return Case(depth, expr);
    Section(depth, Heading(expr), expr.args);
    if (expr.subquery != nullptr) Query(depth + 1, *expr.subquery);
    if (expr.clauses != nullptr) Clauses(depth + 1, *expr.clauses);
    if (expr.over != nullptr) Window(depth + 1, "Over", *expr.over);
  }

  void Clauses(size_t depth, const CallClauses& clauses) {
    if (clauses.distinct) Line(depth, "Distinct");
    if (clauses.within_group) Line(depth, "WithinGroup");
    OrderBy(depth + (clauses.within_group ? 1 : 0), clauses.order_by);
    if (clauses.ignores_nulls) Line(depth, "IgnoreNulls");
    Clause(depth, "Filter", clauses.filter);
  }

  void Case(size_t depth, const Expr& expr) {
    std::span<const Expr> args = expr.args;
    const size_t operands = expr.has_operand ? 1 : 0;
    Section(depth, Heading(expr), args.first(operands));
    for (args = args.subspan(operands); args.size() >= 2; args = args.subspan(2)) {
      Section(depth + 1, "When", args.first(2));
    }
    if (!args.empty()) Section(depth + 1, "Else", args);
  }
};

}  // namespace

std::string PrintAst(const Statement& statement) {
  Outline outline;
  std::visit(outline, statement);
  return std::move(outline.text);
}

}  // namespace qe::sql
