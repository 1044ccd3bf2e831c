// Making maps, and looking into them.

#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/map_keys.h"

namespace qe {
namespace {

DataType ElementOrNull(DataType list) { return list == kNullType ? list : list.element(); }

std::optional<Signature> BindMapOfLists(std::span<const Argument> arguments) {
  const std::array<Parameter, 2> lists = {Shape::kAnyList, Shape::kAnyList};
  std::optional<Signature> types = BindShapes(lists, kNullType, arguments);
  if (types)
    types->result =
        DataType::Map(ElementOrNull(arguments[0].type), ElementOrNull(arguments[1].type));
  return types;
}

Fault GiveMap(const Call& call, Item& result, const Packer& entries) {
  if (FindFaultOfKeys(entries.packed(), call.types.result)) return Fault::kBadMapKey;
  return GiveNested(call, result, entries);
}

Fault MapOfLists(const Call& call, Item& result, ItemSpan args) {
  Items keys(args[0]);
  Items values(args[1]);
  Packer entries;
  while (!keys.empty() && !values.empty()) {
    entries.Open();
    entries.AddPacked(keys.Skip());
    entries.AddPacked(values.Skip());
    entries.Close();
  }
  return keys.empty() && values.empty() ? GiveMap(call, result, entries) : Fault::kUnequalLengths;
}

std::optional<Signature> BindMapOfEntries(std::span<const Argument> arguments) {
  if (arguments.size() != 1 || arguments[0].type.kind != TypeKind::kList) return std::nullopt;
  const DataType entry = arguments[0].type.element();
  if (entry.kind != TypeKind::kStruct || entry.fields().size() != 2) return std::nullopt;
  return Signature{{arguments[0].type},
                   DataType::Map(entry.fields()[0].type, entry.fields()[1].type)};
}

Fault MapOfEntries(const Call& call, Item& result, ItemSpan args) {
  result = args[0];
  return FindFaultOfKeys(args[0].packed(), call.types.result) ? Fault::kBadMapKey : Fault::kNone;
}

std::optional<Signature> BindEntries(std::span<const Argument> arguments) {
  std::optional<Signature> types =
      BindShapes(std::array<Parameter, 1>{Shape::kMapOfT}, kNullType, arguments);
  if (types) types->result = DataType::List(types->arguments[0].element());
  return types;
}

Fault MapEntries(const Call&, Item& result, ItemSpan args) { return Give(result, args[0]); }

// Part 0 of an entry is its key, and part 1 its value.
template <size_t kPart>
std::optional<Signature> BindEntryParts(std::span<const Argument> arguments) {
  std::optional<Signature> types = BindEntries(arguments);
  if (types) types->result = DataType::List(types->result.element().fields()[kPart].type);
  return types;
}

template <size_t kPart>
Fault EntryParts(const Call& call, Item& result, ItemSpan args) {
  Packer parts;
  for (const Item entry : Items(args[0])) parts.Add(Items(entry).At(kPart));
  return GiveNested(call, result, parts);
}

std::optional<Item> FindMapValue(const Call& call, ItemSpan args) {
  const DataType key_type = call.types.arguments[1];
  const std::string key = KeyOf(args[1], key_type);
  for (const Item entry : Items(args[0])) {
    Items parts(entry);
    if (EqualMeansSame(key_type) ? parts.Skip() == key : KeyOf(parts.Take(), key_type) == key)
      return parts.Take();
  }
  return std::nullopt;
}

Fault MapValue(const Call& call, Item& result, ItemSpan args) {
  return Give(result, FindMapValue(call, args).value_or(Item()));
}

Fault MapContains(const Call& call, Item& result, ItemSpan args) {
  return Give(result, Item::Boolean(FindMapValue(call, args).has_value()));
}

Fault CountEntries(const Call&, Item& result, ItemSpan args) {
  return Give(result, Item::Integer(Items(args[0]).Count()));
}

}  // namespace

std::vector<Function> MapFunctions() {
  using enum Shape;
  return {
      Generic("map", BindMapOfLists, MapOfLists, MayFail),
      Generic("map_from_entries", BindMapOfEntries, MapOfEntries, MayFail),
      Generic("map_entries", BindEntries, MapEntries),
      Generic("map_keys", BindEntryParts<0>, EntryParts<0>),
      Generic("map_values", BindEntryParts<1>, EntryParts<1>),
      Generic("map_extract_value", {kMapOfT, kT}, kValueOfT, MapValue, NeverFails,
              Nulls::kMayArise),
      Generic("map_contains", {kMapOfT, kT}, kBoolean, MapContains),
      Generic("cardinality", {kMapOfT}, kBigint, CountEntries),
  };
}

}  // namespace qe
