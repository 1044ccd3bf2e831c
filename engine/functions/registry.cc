#include "engine/functions/registry.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/functions/common_type.h"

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
      {NumericFunctions,    MathFunctions,      TemporalFunctions,      DatePartFunctions,
       DateFormatFunctions, StringFunctions,    StringBuilderFunctions, PatternFunctions,
       HelperFunctions,     TimestampFunctions, DateSpanFunctions,      ListFunctions,
       ListSearchFunctions, ListMathFunctions,  StructFunctions,        MapFunctions,
       SplitFunctions,      JsonFunctions,      BinaryFunctions,        PrintfFunctions},
      semantics);
  return kSqlFunctions;
}

const Function* FindFunction(std::string_view name, std::span<const Argument> arguments,
                             ExprSemantics semantics) {
  for (const Function& function : AllFunctions(semantics)) {
    if (function.name == name && function.Takes(arguments)) return &function;
  }
  return nullptr;
}

const Function* FindFunction(std::string_view name, std::span<const DataType> arguments,
                             ExprSemantics semantics) {
  std::vector<Argument> typed(arguments.size());
  std::ranges::transform(arguments, typed.begin(), [](DataType type) { return Argument{type}; });
  return FindFunction(name, typed, semantics);
}

const Function* FindCast(TypeKind from, TypeKind to) {
  static const auto kCasts = [] {
    std::map<std::pair<TypeKind, TypeKind>, Function> casts;
    for (const Function& cast :
         Concatenated({CastFunctions, NestedCastFunctions}, ExprSemantics::kSql))
      casts.try_emplace({cast.parameters[0], cast.result}, cast);
    return casts;
  }();
  const auto found = kCasts.find({from, to});
  return found != kCasts.end() ? &found->second : nullptr;
}

const Function* FindCast(DataType from, DataType to) {
  const auto casts = [](DataType a, DataType b) { return FindCast(a, b) != nullptr; };
  const bool parts_fit = !IsNested(from) || !IsNested(to) || AllPairedParts(from, to, casts);
  return parts_fit ? FindCast(from.kind, to.kind) : nullptr;
}

}  // namespace qe
