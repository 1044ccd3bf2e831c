// A syntax tree as text: as PromQL that parses to the same tree, or a node on each line.
#pragma once

#include <string>

#include "engine/promql/ast.h"

namespace qe::promql {

// On one line.
std::string FormatExpr(const ast::Expr& expr);

// These two end their last line.
std::string FormatStatement(const ast::Statement& statement);
std::string PrintAst(const ast::Statement& statement);

}  // namespace qe::promql
