// Every scalar function that qe has. To add one, add an entry to the list of its kind.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/functions/function.h"

namespace qe {

// Names are lowercase. An operator's name is its symbol.
std::span<const Function> AllFunctions(ExprSemantics semantics = ExprSemantics::kSql);

// The overload that takes these arguments with no conversion, or null.
const Function* FindFunction(std::string_view name, std::span<const Argument> arguments,
                             ExprSemantics semantics = ExprSemantics::kSql);
const Function* FindFunction(std::string_view name, std::span<const DataType> arguments,
                             ExprSemantics semantics = ExprSemantics::kSql);

// Null if no value of the one kind converts to the other.
const Function* FindCast(TypeKind from, TypeKind to);
// The same for types, whose parts must convert too.
const Function* FindCast(DataType from, DataType to);

// The lists, a file each. Where overloads fit a call equally well, the earlier is taken.
std::vector<Function> NumericFunctions();
std::vector<Function> TemporalFunctions();
std::vector<Function> MathFunctions();
std::vector<Function> DatePartFunctions();
std::vector<Function> DateFormatFunctions();
std::vector<Function> StringFunctions();
std::vector<Function> StringBuilderFunctions();
std::vector<Function> PatternFunctions();
std::vector<Function> HelperFunctions();
std::vector<Function> TimestampFunctions();
std::vector<Function> DateSpanFunctions();
std::vector<Function> ListFunctions();
std::vector<Function> ListSearchFunctions();
std::vector<Function> ListMathFunctions();
std::vector<Function> StructFunctions();
std::vector<Function> MapFunctions();
std::vector<Function> SplitFunctions();
std::vector<Function> JsonFunctions();
std::vector<Function> BinaryFunctions();
std::vector<Function> PrintfFunctions();
std::vector<Function> CastFunctions();
std::vector<Function> NestedCastFunctions();
std::vector<Function> PromqlNumberFunctions();
std::vector<Function> PromqlLabelFunctions();

// Whether the first argument of one of the latter, or its result, is a label set and not text.
bool TakesLabelSet(const Function& function);
bool GivesLabelSet(const Function& function);

}  // namespace qe
