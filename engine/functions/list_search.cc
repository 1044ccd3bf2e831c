// The list functions that compare items: searching, replacing, sorting and the set operations. As
// in a comparison of whole lists, a NULL item equals another NULL item.
#include <algorithm>
#include <unordered_set>

#include "engine/base/text.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"

namespace qe {
namespace {

// The items of a list argument, each with the bytes that it is compared by.
class KeyedItems {
 public:
  struct Entry {
    std::string_view packed;
    std::string_view key;
  };

  KeyedItems(const Call& call, const Item& list) {
    const DataType type = call.types.arguments[0].element();
    for (Items items(list); !items.empty();) {
      const std::string_view packed = items.Skip();
      entries.push_back({packed, EqualMeansSame(type)
                                     ? packed
                                     : call.arena.Copy(KeyOf(Items(packed).Take(), type))});
    }
  }

  std::unordered_set<std::string_view> Keys() const {
    std::unordered_set<std::string_view> keys;
    for (const Entry& entry : entries) keys.insert(entry.key);
    return keys;
  }

  Fault GiveAll(const Call& call, Item& result) const {
    Packer items;
    for (const Entry& entry : entries) items.AddPacked(entry.packed);
    return GiveNested(call, result, items);
  }

  // Keeps the items that `is_wanted` accepts, and of equal ones the first.
  void KeepDistinct(absl::FunctionRef<bool(std::string_view)> is_wanted) {
    std::unordered_set<std::string_view> seen;
    std::erase_if(entries, [&](const Entry& entry) {
      return !is_wanted(entry.key) || !seen.insert(entry.key).second;
    });
  }

  std::vector<Entry> entries;
};

// Calls `visit` with each packed item of args[0] and whether it equals args[1], while that returns
// true.
template <typename Visit>
void CompareEach(const Call& call, ItemSpan args, Visit visit) {
  const DataType type = call.types.arguments[1];
  const std::string wanted = KeyOf(args[1], type);
  for (Items items(args[0]); !items.empty();) {
    const std::string_view packed = items.Skip();
    if (!visit(packed, packed == wanted ||
                           (!EqualMeansSame(type) && KeyOf(Items(packed).Take(), type) == wanted)))
      return;
  }
}

Fault ListHas(const Call& call, Item& result, ItemSpan args) {
  bool has = false;
  CompareEach(call, args, [&](std::string_view, bool is_equal) {
    has = is_equal;
    return !has;
  });
  return Give(result, Item::Boolean(has));
}

Fault FirstPosition(const Call& call, Item& result, ItemSpan args) {
  result = Item();
  if (args[2].is_null()) return Fault::kNone;
  Int128 position = 0;
  CompareEach(call, args, [&](std::string_view, bool is_equal) {
    if (++position >= args[2].integer() && is_equal) result = Item::Integer(position);
    return result.is_null();
  });
  return Fault::kNone;
}

Fault AllPositions(const Call& call, Item& result, ItemSpan args) {
  if (args[0].is_null()) return Give(result, Item());
  Packer positions;
  Int128 position = 0;
  CompareEach(call, args, [&](std::string_view, bool is_equal) {
    ++position;
    if (is_equal) positions.Add(Item::Integer(position));
    return true;
  });
  return GiveNested(call, result, positions);
}

// Puts `replacement` in the place of the first `most` items that are equal, or drops them.
Fault Substitute(const Call& call, Item& result, ItemSpan args, const Item* replacement,
                 Int128 most) {
  Packer items;
  CompareEach(call, args, [&](std::string_view packed, bool is_equal) {
    if (!is_equal || most-- <= 0) {
      items.AddPacked(packed);
    } else if (replacement != nullptr) {
      items.Add(*replacement);
      RequireValueFits(items.packed().size());
    }
    return true;
  });
  return GiveNested(call, result, items);
}

Fault RemoveItems(const Call& call, Item& result, ItemSpan args) {
  return Substitute(call, result, args, nullptr, args[2].integer());
}

Fault ReplaceItems(const Call& call, Item& result, ItemSpan args) {
  if (args[0].is_null() || args[3].is_null()) return Give(result, Item());
  return Substitute(call, result, args, &args[2], args[3].integer());
}

template <bool kAll>
Fault HasItemsOf(const Call& call, Item& result, ItemSpan args) {
  const std::unordered_set<std::string_view> keys = KeyedItems(call, args[0]).Keys();
  const KeyedItems wanted(call, args[1]);
  const auto found = std::ranges::count_if(
      wanted.entries, [&](const auto& entry) { return keys.contains(entry.key); });
  return Give(result, Item::Boolean(kAll ? found == std::ssize(wanted.entries) : found > 0));
}

// Of one list, or the union of two.
Fault DistinctItems(const Call& call, Item& result, ItemSpan args) {
  KeyedItems list(call, args[0]);
  if (args.size() > 1)
    std::ranges::copy(KeyedItems(call, args[1]).entries, std::back_inserter(list.entries));
  list.KeepDistinct([](std::string_view) { return true; });
  return list.GiveAll(call, result);
}

template <bool kIsInOther>
Fault DistinctItemsWhere(const Call& call, Item& result, ItemSpan args) {
  const std::unordered_set<std::string_view> other = KeyedItems(call, args[1]).Keys();
  KeyedItems list(call, args[0]);
  list.KeepDistinct([&](std::string_view key) { return other.contains(key) == kIsInOther; });
  return list.GiveAll(call, result);
}

bool IsNullEntry(const KeyedItems::Entry& entry) { return Items(entry.packed).Take().is_null(); }

Fault SortList(const Call& call, Item& result, ItemSpan args) {
  const std::string direction = Uppercase(args[1].string());
  const std::string nulls = Uppercase(args[2].string());
  if ((direction != "ASC" && direction != "DESC") ||
      (nulls != "NULLS FIRST" && nulls != "NULLS LAST"))
    return Fault::kInvalidArgument;
  KeyedItems list(call, args[0]);
  std::ranges::stable_sort(list.entries,
                           [descends = direction == "DESC"](const auto& a, const auto& b) {
                             return descends ? b.key < a.key : a.key < b.key;
                           });
  std::ranges::stable_partition(list.entries,
                                [is_first = nulls == "NULLS FIRST"](const auto& entry) {
                                  return IsNullEntry(entry) == is_first;
                                });
  return list.GiveAll(call, result);
}

template <bool kGreatest>
Fault ExtremeItem(const Call& call, Item& result, ItemSpan args) {
  std::vector<KeyedItems::Entry> entries = KeyedItems(call, args[0]).entries;
  std::erase_if(entries, IsNullEntry);
  if (entries.empty()) return Give(result, Item());
  constexpr auto kKey = &KeyedItems::Entry::key;
  const auto extreme = kGreatest ? std::ranges::max_element(entries, {}, kKey)
                                 : std::ranges::min_element(entries, {}, kKey);
  return Give(result, Items(extreme->packed).Take());
}

// OR or AND over a list of conditions, in three-valued logic.
template <bool kDecisive>
Fault ConnectItems(const Call&, Item& result, ItemSpan args) {
  result = Item::Boolean(!kDecisive);
  for (const Item item : Items(args[0])) {
    if (!item.is_null() && (item.integer() != 0) == kDecisive) return Give(result, item);
    if (item.is_null()) result = item;
  }
  return Fault::kNone;
}

}  // namespace

std::vector<Function> ListSearchFunctions() {
  using enum Shape;
  using enum Nulls;
  const DataType conditions = DataType::List(kBoolean);
  return {
      Generic("array_has", {kListOfT, kT}, kBoolean, ListHas),
      Generic("array_has_all", {kListOfT, kListOfT}, kBoolean, HasItemsOf<true>),
      Generic("array_has_any", {kListOfT, kListOfT}, kBoolean, HasItemsOf<false>),
      Generic("array_position", {kListOfT, kT, kBigint}, kBigint, FirstPosition, NeverFails,
              kHandled),
      Generic("array_positions", {kListOfT, kT}, DataType::List(kBigint), AllPositions, NeverFails,
              kHandled),
      Generic("array_remove_n", {kListOfT, kT, kBigint}, kListOfT, RemoveItems),
      Generic("array_replace_n", {kListOfT, kT, kT, kBigint}, kListOfT, ReplaceItems, NeverFails,
              kHandled),

      Generic("array_distinct", {kListOfT}, kListOfT, DistinctItems),
      Generic("array_union", {kListOfT, kListOfT}, kListOfT, DistinctItems),
      Generic("array_intersect", {kListOfT, kListOfT}, kListOfT, DistinctItemsWhere<true>),
      Generic("array_except", {kListOfT, kListOfT}, kListOfT, DistinctItemsWhere<false>),

      Generic("array_sort", {kListOfT, kVarchar, kVarchar}, kListOfT, SortList, MayFail),
      Generic("array_min", {kListOfT}, kT, ExtremeItem<false>, NeverFails, kMayArise),
      Generic("array_max", {kListOfT}, kT, ExtremeItem<true>, NeverFails, kMayArise),
      Generic("array_any", {conditions}, kBoolean, ConnectItems<true>, NeverFails, kMayArise),
      Generic("array_all", {conditions}, kBoolean, ConnectItems<false>, NeverFails, kMayArise),
  };
}

}  // namespace qe
