// CAST of lists, structs and maps, which converts them part by part, and of the NULL type.
#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/functions/generic.h"
#include "engine/functions/json_text.h"
#include "engine/functions/registry.h"
#include "engine/types/map_keys.h"
#include "engine/types/nested_text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

Fault AddConverted(const Item& item, DataType from, DataType to, Packer& out);

Fault ConvertFields(const Item& value, DataType from, DataType to, Packer& out) {
  const std::vector<Item> items = Items(value).ToVector();
  const std::vector<std::optional<size_t>> sources = PairFields(from, to);
  for (size_t i = 0; i < sources.size(); ++i) {
    const size_t source = sources[i].value_or(0);
    const Fault fault = AddConverted(sources[i] ? items[source] : Item(),
                                     from.fields()[source].type, to.fields()[i].type, out);
    if (fault != Fault::kNone) return fault;
  }
  return Fault::kNone;
}

Fault ConvertItems(const Item& value, DataType from, DataType to, Packer& out) {
  if (from.kind == TypeKind::kStruct) return ConvertFields(value, from, to, out);
  const size_t start = out.packed().size();
  for (const Item item : Items(value)) {
    const Fault fault = AddConverted(item, from.element(), to.element(), out);
    if (fault != Fault::kNone) return fault;
  }
  // The keys 1.1 and 1.2 become the same integer.
  const bool has_new_keys = to.kind == TypeKind::kMap && from.key() != to.key();
  const std::string_view entries = std::string_view(out.packed()).substr(start);
  return has_new_keys && FindFaultOfKeys(entries, to) ? Fault::kBadMapKey : Fault::kNone;
}

Fault AddConverted(const Item& item, DataType from, DataType to, Packer& out) {
  if (item.is_null() || from == to) {
    out.Add(item);
    return Fault::kNone;
  }
  if (IsNested(from) && IsNested(to)) {
    out.Open();
    const Fault fault = ConvertItems(item, from, to, out);
    out.Close();
    return fault;
  }
  Value converted;
  const Fault fault =
      FindCast(from.kind, to.kind)->Apply({{from}, to}, std::array{item.ToValue()}, converted);
  if (fault == Fault::kNone) out.Add(Item::Of(converted, to));
  return fault == Fault::kMalformedText ? Fault::kMalformedItem : fault;
}

Fault ConvertNested(const Call& call, Item& result, ItemSpan args) {
  Packer items;
  const Fault fault = ConvertItems(args[0], call.types.arguments[0], call.types.result, items);
  return fault == Fault::kNone ? GiveNested(call, result, items) : fault;
}

bool CastNeverFails(DataType from, DataType to) {
  if (from == to) return true;
  if (IsNested(from) && IsNested(to)) {
    const bool keeps_keys = to.kind != TypeKind::kMap || from.key() == to.key();
    return keeps_keys && AllPairedParts(from, to, CastNeverFails);
  }
  const Function& cast = *FindCast(from.kind, to.kind);
  return !cast.bounds(cast, {{from}, to}, std::array{RangeOf(from)}).can_fail;
}

Bounds PartByPart(const Function&, const Signature& types, std::span<const Range>) {
  return {RangeOf(types.result), !CastNeverFails(types.arguments[0], types.result)};
}

Fault NestedToText(const Call& call, Item& result, ItemSpan args) {
  return GiveBytes(call, result, FormatValue(args[0].ToValue(), call.types.arguments[0]));
}

// The text is JSON, or else as a nested value prints.
Fault NestedFromText(const Call& call, Item& result, ItemSpan args) {
  const std::string text = args[0].string();
  std::optional<std::string> packed = ParseJsonAs(text, call.types.result);
  if (!packed) packed = ParseNested(text, call.types.result);
  if (!packed) return Fault::kMalformedText;
  return Give(result, Item::Nested(call.arena.Copy(*packed)));
}

Fault StayNull(const Call&, Item& result, ItemSpan) { return Give(result, Item()); }

Function ItemCast(TypeKind from, TypeKind to, ItemRoutine routine, BoundsRule bounds) {
  return {
      .name = "cast", .parameters = {from}, .result = to, .bounds = bounds, .on_items = routine};
}

}  // namespace

std::vector<Function> NestedCastFunctions() {
  std::vector<Function> casts;
  for (const TypeKind kind : kAllTypeKinds) {
    casts.push_back(ItemCast(TypeKind::kNull, kind, StayNull, NeverFails));
    if (!TraitsOf(kind).is_nested) continue;
    casts.push_back(ItemCast(kind, kind, ConvertNested, PartByPart));
    casts.push_back(ItemCast(kind, TypeKind::kVarchar, NestedToText, NeverFails));
    casts.push_back(ItemCast(TypeKind::kVarchar, kind, NestedFromText, MayFail));
  }
  return casts;
}

}  // namespace qe
