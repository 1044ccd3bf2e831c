// Making lists, measuring them, and taking them apart by position. Positions count from 1, and
// negative ones from the end.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

bool IsList(DataType type) { return type.kind == TypeKind::kList; }

int CountDimensions(DataType type) {
  return IsList(type) ? 1 + CountDimensions(type.element()) : 0;
}

// For a function that takes any number of arguments of one shape, and gives a list of T.
template <Shape kShape, size_t kLeast>
std::optional<Signature> BindMany(std::span<const Argument> arguments) {
  if (arguments.size() < kLeast) return std::nullopt;
  return BindShapes(std::vector<Parameter>(arguments.size(), kShape), Shape::kListOfT, arguments);
}

Fault MakeArray(const Call& call, Item& result, ItemSpan args) {
  Packer items;
  for (const Item& item : args) items.Add(item);
  return GiveNested(call, result, items);
}

// These three take a NULL list for an empty one.
Fault ConcatLists(const Call& call, Item& result, ItemSpan args) {
  if (std::ranges::all_of(args, &Item::is_null)) return Give(result, Item());
  Packer items;
  for (const Item& list : args) items.AddPacked(list.packed());
  return GiveNested(call, result, items);
}

Fault AppendItem(const Call& call, Item& result, ItemSpan args) {
  Packer items;
  items.AddPacked(args[0].packed());
  items.Add(args[1]);
  return GiveNested(call, result, items);
}

Fault PrependItem(const Call& call, Item& result, ItemSpan args) {
  Packer items;
  items.Add(args[0]);
  items.AddPacked(args[1].packed());
  return GiveNested(call, result, items);
}

Fault AddCopies(const Item& item, Int128 count, Packer& items) {
  if (count > kMaxGeneratedItems) return Fault::kTooManyItems;
  Packer one;
  one.Add(item);
  if (count > 0) RequireValueFits(one.packed().size() * static_cast<size_t>(count));
  for (; count > 0; --count) items.AddPacked(one.packed());
  return Fault::kNone;
}

Fault RepeatItem(const Call& call, Item& result, ItemSpan args) {
  if (args[1].is_null()) return Give(result, Item());
  Packer items;
  const Fault fault = AddCopies(args[0], args[1].integer(), items);
  return fault == Fault::kNone ? GiveNested(call, result, items) : fault;
}

Fault ResizeList(const Call& call, Item& result, ItemSpan args) {
  if (args[0].is_null() || args[1].is_null()) return Give(result, Item());
  Int128 missing = args[1].integer();
  if (missing < 0) return Fault::kInvalidArgument;
  Packer items;
  for (Items list(args[0]); missing > 0 && !list.empty(); --missing) items.AddPacked(list.Skip());
  const Fault fault = AddCopies(args[2], missing, items);
  return fault == Fault::kNone ? GiveNested(call, result, items) : fault;
}

Fault ListElement(const Call&, Item& result, ItemSpan args) {
  const Items list(args[0]);
  const Int128 position = args[1].integer();
  const Int128 index = position < 0 ? list.Count() + position : position - 1;
  return Give(result, index < 0 ? Item() : list.At(static_cast<size_t>(index)));
}

// Both ends count. With a negative step, the first is the later one.
Fault SliceList(const Call& call, Item& result, ItemSpan args) {
  const std::vector<Item> list = Items(args[0]).ToVector();
  const Int128 size = list.size();
  const auto position = [&](const Item& end) {
    return end.integer() + (end.integer() < 0 ? size + 1 : 0);
  };
  const Int128 step = args[3].integer();
  if (step == 0) return Fault::kInvalidArgument;
  const Int128 first =
      step > 0 ? std::max<Int128>(position(args[1]), 1) : std::min(position(args[1]), size);
  const Int128 last =
      step > 0 ? std::min(position(args[2]), size) : std::max<Int128>(position(args[2]), 1);
  Packer items;
  for (Int128 at = first; step > 0 ? at <= last : at >= last; at += step)
    items.Add(list[static_cast<size_t>(at - 1)]);
  return GiveNested(call, result, items);
}

// A slice fails only for a step of 0.
Bounds SliceBounds(const Function&, const Signature&, std::span<const Range> ranges) {
  return {{0, ranges[0].max}, ranges[3].Contains(0)};
}

Fault ReverseList(const Call& call, Item& result, ItemSpan args) {
  std::vector<Item> list = Items(args[0]).ToVector();
  std::ranges::reverse(list);
  return MakeArray(call, result, list);
}

Fault CompactList(const Call& call, Item& result, ItemSpan args) {
  std::vector<Item> list = Items(args[0]).ToVector();
  std::erase_if(list, [](const Item& item) { return item.is_null(); });
  return MakeArray(call, result, list);
}

std::optional<Signature> BindFlatten(std::span<const Argument> arguments) {
  std::optional<Signature> types =
      BindShapes(std::array<Parameter, 1>{Shape::kAnyList}, Shape::kAnyList, arguments);
  if (types && IsList(types->result.element())) types->result = types->result.element();
  return types;
}

// Removes one level, if there is one to remove.
Fault FlattenList(const Call& call, Item& result, ItemSpan args) {
  if (call.types.result == call.types.arguments[0]) return Give(result, args[0]);
  Packer items;
  for (const Item inner : Items(args[0])) items.AddPacked(inner.packed());
  return GiveNested(call, result, items);
}

std::optional<Signature> BindZip(std::span<const Argument> arguments) {
  if (arguments.empty()) return std::nullopt;
  std::optional<Signature> types =
      BindShapes(std::vector<Parameter>(arguments.size(), Shape::kAnyList), kNullType, arguments);
  if (!types) return std::nullopt;
  std::vector<StructField> fields(arguments.size());
  for (size_t i = 0; i < fields.size(); ++i)
    fields[i] = {std::to_string(i + 1), types->arguments[i].element()};
  types->result = DataType::List(DataType::Struct(std::move(fields)));
  return types;
}

// Shorter lists are filled up with NULLs.
Fault ZipLists(const Call& call, Item& result, ItemSpan args) {
  if (std::ranges::all_of(args, &Item::is_null)) return Give(result, Item());
  std::vector<Items> lists(args.begin(), args.end());
  Packer rows;
  while (!std::ranges::all_of(lists, &Items::empty)) {
    rows.Open();
    for (Items& list : lists) rows.Add(list.empty() ? Item() : list.Take());
    rows.Close();
  }
  return GiveNested(call, result, rows);
}

Fault ListLength(const Call&, Item& result, ItemSpan args) {
  return Give(result, Item::Integer(Items(args[0]).Count()));
}

// Each item takes at least a byte.
Bounds AtMostItsBytes(const Function&, const Signature&, std::span<const Range> ranges) {
  return {{0, ranges[0].max}};
}

// The length of a list, of its first item, of that one's first, and so on.
std::vector<Item> DimensionsOf(Item list, DataType type) {
  std::vector<Item> lengths;
  for (; IsList(type) && !list.is_null(); list = Items(list).At(0), type = type.element())
    lengths.push_back(Item::Integer(Items(list).Count()));
  return lengths;
}

Fault LengthOfDimension(const Call& call, Item& result, ItemSpan args) {
  const std::vector<Item> lengths = DimensionsOf(args[0], call.types.arguments[0]);
  const Int128 index = args[1].integer() - 1;
  return Give(result, index >= 0 && index < std::ssize(lengths)
                          ? lengths[static_cast<size_t>(index)]
                          : Item());
}

Fault ListDimensions(const Call& call, Item& result, ItemSpan args) {
  if (Items(args[0]).empty()) return Give(result, Item());
  return MakeArray(call, result, DimensionsOf(args[0], call.types.arguments[0]));
}

Fault NumberOfDimensions(const Call& call, Item& result, ItemSpan) {
  return Give(result, Item::Integer(CountDimensions(call.types.arguments[0])));
}

size_t CountLeaves(const Item& list, DataType type) {
  if (!IsList(type.element())) return Items(list).Count();
  size_t count = 0;
  for (const Item inner : Items(list)) count += CountLeaves(inner, type.element());
  return count;
}

Fault Cardinality(const Call& call, Item& result, ItemSpan args) {
  return Give(result, Item::Integer(CountLeaves(args[0], call.types.arguments[0])));
}

template <bool kIncludesStop>
Fault IntegerSeries(const Call& call, Item& result, ItemSpan args) {
  const Int128 step = args[2].integer();
  if (step == 0) return Fault::kInvalidArgument;
  const Int128 distance =
      (args[1].integer() - args[0].integer()) * (step < 0 ? -1 : 1) - (kIncludesStop ? 0 : 1);
  const Int128 count = distance < 0 ? 0 : distance / (step < 0 ? -step : step) + 1;
  if (count > kMaxGeneratedItems) return Fault::kTooManyItems;
  Packer items;
  for (Int128 i = 0; i < count; ++i) items.Add(Item::Integer(args[0].integer() + i * step));
  return GiveNested(call, result, items);
}

// Each time is the start plus a multiple of the step, so months do not drift after a short one.
template <bool kIncludesStop>
Fault TimeSeriesList(const Call& call, Item& result, ItemSpan args) {
  const Interval step = Interval::Unpack(args[2].integer());
  const bool counts_days = call.types.arguments[0] == kDate;
  const DataType type = counts_days ? kTimestamp : call.types.arguments[0];
  const int64_t unit = counts_days ? kMicrosPerDay : 1;
  const int64_t finest = counts_days ? kNanosPerDay : static_cast<int64_t>(NanosOf(1, type));
  if (step.length() == 0 || step.nanos % finest != 0) return Fault::kInvalidArgument;
  const auto start = static_cast<int64_t>(args[0].integer() * unit);
  const auto stop = static_cast<int64_t>(args[1].integer() * unit);
  if ((NanosOf(stop, type) - NanosOf(start, type)) / step.length() > kMaxGeneratedItems)
    return Fault::kTooManyItems;
  Packer items;
  for (Int128 i = 0;; ++i) {
    const std::optional<Interval> distance = step.Times(i);
    const std::optional<int64_t> time = distance ? Shifted(start, type, *distance) : std::nullopt;
    if (!time || (step.length() > 0 ? *time > stop : *time < stop) ||
        (!kIncludesStop && *time == stop))
      return GiveNested(call, result, items);
    if (i > kMaxGeneratedItems) return Fault::kTooManyItems;
    items.Add(Item::Integer(*time / unit));
  }
}

template <bool kIncludesStop>
void AddSeries(std::string_view name, std::vector<Function>& functions) {
  using enum Shape;
  functions.push_back(Generic(name, {kBigint, kBigint, kBigint}, DataType::List(kBigint),
                              IntegerSeries<kIncludesStop>, MayFail));
  functions.push_back(Generic(name, {kDate, kDate, kInterval}, DataType::List(kDate),
                              TimeSeriesList<kIncludesStop>, MayFail));
  functions.push_back(Generic(name, {kMoment, kMoment, kInterval}, kListOfT,
                              TimeSeriesList<kIncludesStop>, MayFail));
}

}  // namespace

std::vector<Function> ListFunctions() {
  using enum Shape;
  using enum Nulls;
  std::vector<Function> functions = {
      Generic("make_array", BindMany<kT, 0>, MakeArray, NeverFails, kAbsorbed),
      Generic("array_concat", BindMany<kListOfT, 1>, ConcatLists, NeverFails, kHandled),
      Generic("array_append", {kListOfT, kT}, kListOfT, AppendItem, NeverFails, kAbsorbed),
      Generic("array_prepend", {kT, kListOfT}, kListOfT, PrependItem, NeverFails, kAbsorbed),
      Generic("array_repeat", {kT, kBigint}, kListOfT, RepeatItem, MayFail, kHandled),
      Generic("array_resize", {kListOfT, kBigint, kT}, kListOfT, ResizeList, MayFail, kHandled),
      Generic("array_element", {kListOfT, kBigint}, kT, ListElement, NeverFails, kMayArise),
      Generic("array_slice", {kListOfT, kBigint, kBigint, kBigint}, kListOfT, SliceList,
              SliceBounds),
      Generic("array_reverse", {kListOfT}, kListOfT, ReverseList),
      Generic("array_compact", {kListOfT}, kListOfT, CompactList),
      Generic("flatten", BindFlatten, FlattenList),
      Generic("arrays_zip", BindZip, ZipLists, NeverFails, kHandled),

      Generic("array_length", {kAnyList}, kBigint, ListLength, AtMostItsBytes),
      Generic("array_length", {kAnyList, kBigint}, kBigint, LengthOfDimension, AtMostItsBytes,
              kMayArise),
      Generic("array_dims", {kAnyList}, DataType::List(kBigint), ListDimensions, NeverFails,
              kMayArise),
      Generic("array_ndims", {kAnyList}, kBigint, NumberOfDimensions),
      Generic("cardinality", {kAnyList}, kBigint, Cardinality, AtMostItsBytes),
  };
  AddSeries<false>("range", functions);
  AddSeries<true>("generate_series", functions);
  return functions;
}

}  // namespace qe
