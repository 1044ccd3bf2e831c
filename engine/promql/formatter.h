// A syntax tree as text: as PromQL that parses to the same tree, or a node on each line.
#pragma once

#include <string>

#include "engine/promql/ast.h"

namespace qe::promql {

// Formats the expression on one line.
std::string FormatExpr(const ast::Expr& expr);

// The results of these two end in a line feed.
std::string FormatStatement(const ast::Statement& statement);
std::string PrintAst(const ast::Statement& statement);

}  // namespace qe::promql
