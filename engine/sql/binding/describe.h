// DESCRIBE and SHOW TABLES. Each is a table of constants, which a query can also select from.
#pragma once

#include <string>

#include "engine/sql/binding/context.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

bool SeesDescription(const TokenStream& tokens, size_t ahead);
// A table of kind kColumns or kTables.
TableRef ParseDescription(TokenStream& tokens);
// Parses the same, and returns SELECT * from that table.
Select ParseDescribeStatement(TokenStream& tokens);

// The table, if the query is no more than such a statement.
const TableRef* AsDescription(const Select& select);
std::string FormatDescription(const TableRef& table);

Relation BindColumnList(const TableRef& table, const std::string& binding, BindContext& context);
Relation BindTableList(const TableRef& table, const std::string& binding, BindContext& context);

}  // namespace qe::sql
