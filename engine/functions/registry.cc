#include "engine/functions/registry.h"

#include <algorithm>
#include <utility>

namespace qe {

namespace {

std::vector<Function> Concatenated(std::initializer_list<std::vector<Function> (*)()> lists,
                                   ExprSemantics semantics) {
  std::vector<Function> all;
  for (const auto list : lists) std::ranges::move(list(), std::back_inserter(all));
  for (Function& function : all) function.semantics = semantics;
  return all;
}

}  // namespace

std::span<const Function> AllFunctions(ExprSemantics semantics) {
  if (semantics == ExprSemantics::kPromql) {
    static const std::vector<Function> kPromqlFunctions =
        Concatenated({PromqlNumberFunctions, PromqlLabelFunctions}, semantics);
    return kPromqlFunctions;
  }
  static const std::vector<Function> kSqlFunctions = Concatenated(
      {NumericFunctions, MathFunctions, TemporalFunctions, DatePartFunctions, DateFormatFunctions,
       StringFunctions, StringBuilderFunctions, PatternFunctions, HelperFunctions},
      semantics);
  return kSqlFunctions;
}

const Function* FindFunction(std::string_view name, std::span<const DataType> arguments,
                             ExprSemantics semantics) {
  for (const Function& function : AllFunctions(semantics)) {
    if (function.name == name &&
        std::ranges::equal(function.parameters, arguments, {}, {}, &DataType::kind)) {
      return &function;
    }
  }
  return nullptr;
}

const Function* FindCast(TypeKind from, TypeKind to) {
  static const std::vector<Function> kCasts = CastFunctions();
  for (const Function& cast : kCasts) {
    if (cast.parameters[0] == from && cast.result == to) return &cast;
  }
  return nullptr;
}

}  // namespace qe
