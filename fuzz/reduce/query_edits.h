// The edits that make a SQL query smaller.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "fuzz/reduce/editor.h"

namespace qe::fuzz {

void ShrinkSelect(sql::Select& select, Editor& editor);
void ShrinkExpr(sql::Expr& expr, Editor& editor);

}  // namespace qe::fuzz
