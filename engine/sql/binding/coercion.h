// Writes out the implicit conversions of functions/common_type.h, as casts or as retyped literals.
#pragma once

#include <string_view>
#include <vector>

#include "engine/plan/model/scalar_expr.h"

namespace qe::sql {

bool IsNullLiteral(const ScalarExpr& expr);
bool IsStringLiteral(const ScalarExpr& expr);
// The first expression that is not a NULL literal, or the very first if all are.
const ScalarExpr& FirstNotNull(const std::vector<ScalarExpr>& exprs);

// Whether `expr` converts to that kind without a CAST.
bool Converts(const ScalarExpr& expr, TypeKind kind);

// Converts a value of any type to a VARCHAR that holds its printed form.
ScalarExpr ToText(const ScalarExpr& expr);

// Converts, if need be, to exactly that type.
ScalarExpr Convert(const ScalarExpr& expr, DataType type);

// `what` names the construct for the error.
ScalarExpr RequireBoolean(const ScalarExpr& expr, std::string_view what);

// Gives `exprs` one type, as the results of a CASE must have.
void Unify(std::vector<ScalarExpr>& exprs, std::string_view what, Span span);

// Gives `exprs` one kind and their canonical form, and DECIMALs one scale where that cannot
// overflow.
void MakeComparable(std::vector<ScalarExpr>& exprs, Span span);

// Converts a value for INSERT, which may also narrow a number or drop a zone. A string literal is
// read as any type.
ScalarExpr ConvertForColumn(const ScalarExpr& expr, DataType type, std::string_view column,
                            const TimeZone* session_zone);

// Calls the overload of `name` that needs the least conversion.
ScalarExpr CallFunction(std::string_view name, std::vector<ScalarExpr> args, Span span,
                        std::span<const Function* const> added = {});

// A TIMESTAMPTZ that names no zone gets this one, also inside a nested type. Null stands for UTC.
DataType WithDefaultZone(DataType type, const TimeZone* zone);
ScalarExpr WithDefaultZone(const ScalarExpr& expr, const TimeZone* zone);

// The literal that `text` spells. Throws if it is no value of the type.
ScalarExpr ParseLiteral(std::string_view text, DataType type, Span span);

}  // namespace qe::sql
