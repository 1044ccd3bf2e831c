// A syntax tree back as SQL, which parses to the same tree.
#pragma once

#include <functional>
#include <string>

#include "engine/sql/ast.h"

namespace qe::sql {

std::string FormatName(const Name& name);
std::string FormatTableRef(const TableRef& table);
std::string_view NameOf(JoinType type);
std::string FormatDirection(const OrderItem& item);
std::string FormatFrame(FrameUnit unit);
std::string FormatColumnSpec(const ColumnSpec& column);
std::string FormatKeySpec(const KeySpec& key);

// `spell_column`, if given, replaces the spelling that a column reference was written with.
using SpellColumn = std::function<std::string(const Expr&)>;
std::string FormatExpr(const Expr& expr, const SpellColumn& spell_column = nullptr);

// A clause a line, with the closing semicolon.
std::string FormatStatement(const Statement& statement);

}  // namespace qe::sql
