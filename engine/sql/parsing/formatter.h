// A syntax tree back as SQL, which parses to the same tree.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "engine/sql/parsing/ast.h"

namespace qe::sql {

// expr_formatter.cc
std::string FormatName(const Name& name);
// A space and then the names in parentheses, or nothing if there are none.
std::string FormatNames(const std::vector<Name>& names);
std::string FormatDirection(const OrderItem& item);
std::string FormatOrderBy(const std::vector<OrderItem>& items);
std::string FormatFrame(const FrameSpec& frame);
std::string FormatWindow(const WindowSpec& window);

// `spell_column`, if given, replaces the spelling that a column reference was written with.
using SpellColumn = std::function<std::string(const Expr&)>;
std::string FormatExpr(const Expr& expr, const SpellColumn& spell_column = nullptr);
std::string FormatExprs(std::span<const Expr> exprs);

// formatter.cc
std::string FormatRenamings(const std::vector<Renaming>& renamings);
std::string FormatSample(const Sample& sample);
// What follows the table in PIVOT or UNPIVOT, with a space before it.
std::string FormatReshapingClauses(const Reshaping& reshaping);
// The words before that table.
std::string_view FormatReshapingVerb(const Reshaping& reshaping);
// The alias and any TABLESAMPLE, with a space before them.
std::string FormatAlias(const TableRef& table);
std::string FormatTableRef(const TableRef& table);
std::string FormatJoinType(const JoinClause& join);
std::string FormatSetOperator(const SetOperand& operand);
std::string FormatColumnSpec(const ColumnSpec& column);
std::string FormatKeySpec(const KeySpec& key);
std::string FormatForeignKeySpec(const ForeignKeySpec& key);
// What follows the table's name.
std::string FormatAlterAction(const AlterTable& alter);
std::string FormatCopyOption(const CopyOption& option);

// Formats the query on one line.
std::string FormatQuery(const Select& select);
// Puts each clause on its own line, and ends with a semicolon.
std::string FormatStatement(const Statement& statement);

}  // namespace qe::sql
