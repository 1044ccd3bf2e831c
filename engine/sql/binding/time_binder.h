// The calls of date and time functions whose binding depends on a unit, a format or a zone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// A literal with nanoseconds gets the timestamp type that holds them. Any other keeps `type`.
DataType FineEnoughFor(std::string_view literal, DataType type);

// Beside a constant interval with nanoseconds, a date or timestamp gets the type that holds them.
std::vector<ScalarExpr> KeepingNanoseconds(std::vector<ScalarExpr> args);

ScalarExpr BindAtTimeZone(const ExprBinder& binder, const Expr& expr);

std::vector<std::string> TimeFormNames();
// `name` is one of those.
ScalarExpr BindTimeForm(const ExprBinder& binder, const std::string& name, const Expr& call);

}  // namespace qe::sql
