// Making structs and reading their fields. Names are literals, since types depend on them.
#include <algorithm>
#include <unordered_set>

#include "engine/functions/common_type.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"

namespace qe {
namespace {

// Names and values in turn.
std::optional<Signature> BindNamedStruct(std::span<const Argument> arguments) {
  if (arguments.empty() || arguments.size() % 2 != 0) return std::nullopt;
  Signature types;
  std::vector<StructField> fields;
  std::unordered_set<std::string> names;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    if (!IsStringLiteral(arguments[i]) || !names.insert(arguments[i].literal->string()).second)
      return std::nullopt;
    fields.push_back({arguments[i].literal->string(), arguments[i + 1].type});
    types.arguments.insert(types.arguments.end(), {kVarchar, arguments[i + 1].type});
  }
  types.result = DataType::Struct(std::move(fields));
  return types;
}

Fault NamedStruct(const Call& call, Item& result, ItemSpan args) {
  Packer fields;
  for (size_t i = 1; i < args.size(); i += 2) fields.Add(args[i]);
  return GiveNested(call, result, fields);
}

// The name must be exact. The binder is the one that forgives another letter case.
size_t IndexOfField(DataType type, std::string_view name) {
  return std::ranges::find(type.fields(), name, &StructField::name) - type.fields().begin();
}

std::optional<Signature> BindGetField(std::span<const Argument> arguments) {
  if (arguments.size() != 2 || arguments[0].type.kind != TypeKind::kStruct ||
      !IsStringLiteral(arguments[1]))
    return std::nullopt;
  const DataType type = arguments[0].type;
  const size_t index = IndexOfField(type, arguments[1].literal->string());
  if (index == type.fields().size()) return std::nullopt;
  return Signature{{type, kVarchar}, type.fields()[index].type};
}

Fault GetField(const Call& call, Item& result, ItemSpan args) {
  std::string scratch;
  return Give(result,
              Items(args[0]).At(IndexOfField(call.types.arguments[0], args[1].bytes(scratch))));
}

}  // namespace

std::vector<Function> StructFunctions() {
  return {
      Generic("named_struct", BindNamedStruct, NamedStruct, NeverFails, Nulls::kAbsorbed),
      Generic("get_field", BindGetField, GetField, NeverFails, Nulls::kMayArise),
  };
}

}  // namespace qe
