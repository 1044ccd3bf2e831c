#include "engine/types/packed.h"

#include <cmath>
#include <random>

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// A nested value as a plain tree, which knows nothing of packing.
struct ValueTree {
  Value leaf;
  std::optional<std::vector<ValueTree>> items;

  bool is_null() const { return leaf.is_null() && !items; }
};

int CompareTrees(const ValueTree& a, const ValueTree& b) {
  if (a.is_null() || b.is_null()) return int{a.is_null()} - int{b.is_null()};
  if (!a.items || !b.items) return CompareValues(a.leaf, b.leaf);
  for (size_t i = 0; i < std::min(a.items->size(), b.items->size()); ++i) {
    if (const int order = CompareTrees((*a.items)[i], (*b.items)[i]); order != 0) return order;
  }
  return int{a.items->size() > b.items->size()} - int{a.items->size() < b.items->size()};
}

void AddTree(const ValueTree& tree, DataType type, Packer& packer) {
  if (!tree.items) return packer.Add(Item::Of(tree.leaf, type));
  packer.Open();
  for (size_t i = 0; i < tree.items->size(); ++i)
    AddTree((*tree.items)[i], TypeOfItem(type, i), packer);
  packer.Close();
}

bool HoldsTree(const Item& item, const ValueTree& tree) {
  if (!tree.items) return item.ToValue() == tree.leaf;
  return !item.is_null() && std::ranges::equal(Items(item).ToVector(), *tree.items, HoldsTree);
}

class RandomTrees {
 public:
  DataType Type(int depth) {
    if (depth == 0) return std::array{DataType::Decimal(38, 0), kDouble, kVarchar}[random_() % 3];
    const DataType part = Type(static_cast<int>(random_() % depth));
    return random_() % 2 == 0 ? DataType::List(part)
                              : DataType::Struct({{"a: b", part}, {"c", Type(depth - 1)}});
  }

  ValueTree Tree(DataType type) {
    if (random_() % 8 == 0) return {};
    if (!IsNested(type)) return {Leaf(type)};
    std::vector<ValueTree> items(type.kind == TypeKind::kStruct ? type.fields().size()
                                                                : random_() % 3);
    for (size_t i = 0; i < items.size(); ++i) items[i] = Tree(TypeOfItem(type, i));
    return {.items = std::move(items)};
  }

 private:
  // Integers lie where their size changes, and text has the bytes that packing and printing escape.
  Value Leaf(DataType type) {
    if (type == kDouble)
      return Value::Double(std::array<double, 8>{0.0, -0.0, 1.5, -1.5, 5e-324, NAN, INFINITY,
                                                 -INFINITY}[random_() % 8]);
    if (type != kVarchar) {
      const Int128 edge = Int128{1} << 8 * (random_() % 2 == 0 ? random_() % 2 : random_() % 16);
      const Int128 near = edge + static_cast<int>(random_() % 3) - 1;
      return Value::Integer(random_() % 2 == 0 ? near : -near);
    }
    constexpr std::string_view kBytes("\0\1\2a ,:]'\"\\", 11);
    std::string text(random_() % 3, ' ');
    for (char& c : text) c = kBytes[random_() % kBytes.size()];
    return Value::String(text);
  }

  std::mt19937_64 random_{1};
};

TEST(Packed, KeepsValuesAndTheirOrder) {
  RandomTrees trees;
  for (int round = 0; round < 20'000; ++round) {
    const DataType type = trees.Type(1 + round % 3);
    const std::array pair = {trees.Tree(type), trees.Tree(type)};
    std::array<std::string, 2> keys;
    for (const size_t side : {0, 1}) {
      Packer packer;
      AddTree(pair[side], type, packer);
      const Item item = Items(packer.packed()).Take();
      ASSERT_TRUE(HoldsTree(item, pair[side])) << NameOf(type);
      keys[side] = KeyOf(item, type);
      if (item.is_null()) continue;
      const std::string text = FormatValue(item.ToValue(), type);
      ASSERT_TRUE(ParseValue(text, type) == item.ToValue()) << text << " as " << NameOf(type);
    }
    ASSERT_EQ(std::clamp(keys[0].compare(keys[1]), -1, 1), CompareTrees(pair[0], pair[1]))
        << NameOf(type);
    if (pair[0].is_null() || pair[1].is_null()) continue;
    // A whole value has no tag and no end, and still compares the same.
    const int order =
        CompareValues(Items(keys[0]).Take().ToValue(), Items(keys[1]).Take().ToValue());
    ASSERT_EQ(order, CompareTrees(pair[0], pair[1])) << NameOf(type);
  }
}

TEST(NestedTypes, AreLimitedInDepthAndInParts) {
  DataType deep = kBigint;
  for (int depth = 0; depth < kMaxTypeDepth; ++depth) deep = DataType::List(deep);
  EXPECT_THROW(DataType::List(deep), Error);

  const auto doubled = [](int times) {
    DataType type = kBigint;
    for (; times > 0; --times) type = DataType::Struct({{"a", type}, {"b", type}});
    return type;
  };
  EXPECT_TRUE(doubled(15) == doubled(15));
  EXPECT_THROW(doubled(16), Error);
}

}  // namespace
}  // namespace qe
