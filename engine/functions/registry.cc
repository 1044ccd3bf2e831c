#include "engine/functions/registry.h"

#include <algorithm>
#include <utility>

namespace qe {

std::span<const Function> AllFunctions() {
  static const std::vector<Function> kFunctions = [] {
    std::vector<Function> all;
    for (const auto list : {NumericFunctions, MathFunctions, TemporalFunctions, DatePartFunctions,
                            DateFormatFunctions, StringFunctions, StringBuilderFunctions,
                            PatternFunctions, HelperFunctions}) {
      for (Function& function : list()) all.push_back(std::move(function));
    }
    return all;
  }();
  return kFunctions;
}

const Function* FindFunction(std::string_view name, std::span<const DataType> arguments) {
  for (const Function& function : AllFunctions()) {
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
