#include "engine/vectorized/key_table.h"

#include <map>
#include <random>

#include "gtest/gtest.h"

#include "engine/types/decimal.h"

namespace qe::vectorized {
namespace {

struct KeyColumn {
  DataType type;
  Range range;
  std::vector<Value> pool;
};

std::vector<Value> Integers(std::initializer_list<Int128> numbers) {
  std::vector<Value> values = {Value()};
  for (const Int128 number : numbers) values.push_back(Value::Integer(number));
  return values;
}

std::vector<Value> Strings(std::initializer_list<std::string> texts) {
  std::vector<Value> values = {Value()};
  for (const std::string& text : texts) values.push_back(Value::String(text));
  return values;
}

// One for each way of packing, with values that a careless packing would confuse.
std::vector<KeyColumn> KeyColumns() {
  const Int128 big = Int128{1} << 64;
  return {
      {kBigint, {7, 7}, Integers({7})},
      {kBigint, {-1, 2}, Integers({-1, 0, 2})},
      {kBigint, {0, 4000}, Integers({0, 1, 64, 4000})},
      {kBigint, kInt64Range, Integers({INT64_MIN, -1, 0, INT64_MAX})},
      {DataType::Decimal(38, 0), {-big, big}, Integers({-big, 0, 1, big})},
      {DataType::Decimal(38, 0), {big, big + 5}, Integers({big, big + 5})},
      {kDouble,
       {},
       {Value(), Value::Double(0.0), Value::Double(-0.0), Value::Double(NAN), Value::Double(-NAN)}},
      {kVarchar,
       {0, 7},
       Strings({"", std::string(1, '\0'), "abcd", "abcde", "abcdefg", "abcdefh"})},
      {kVarchar,
       {0, 20},
       Strings({"", "twelve bytes", "twelve bytes+", "twelve bytes-", "twelve bytes++"})},
  };
}

TEST(KeyTable, NumbersKeysAsAMapWould) {
  std::mt19937_64 random(4);
  const std::vector<KeyColumn> kinds = KeyColumns();
  for (int round = 0; round < 300; ++round) {
    std::vector<const KeyColumn*> columns(round % 4);
    std::vector<KeyShape> shapes;
    for (const KeyColumn*& column : columns) {
      column = &kinds[random() % kinds.size()];
      shapes.push_back(KeyShape::Of(column->type, {column->range}));
    }
    KeyTable table(shapes, random() % 2 * 1000, {});
    std::map<std::vector<uint64_t>, uint32_t> expected;
    Arena arena;
    for (int step = 0; step < 5; ++step) {
      const bool inserts = step < 3;
      const size_t rows = 1 + random() % 12;
      std::vector<std::vector<uint64_t>> keys(rows);
      std::vector<FlatColumn> arrays;
      std::vector<Vector> vectors;
      for (size_t i = 0; i < columns.size(); ++i) {
        FlatColumn& array = arrays.emplace_back(shapes[i].representation);
        for (std::vector<uint64_t>& key : keys) {
          const std::vector<Value>& pool = columns[i]->pool;
          const Value& value = pool[random() % pool.size()];
          array.PushValue(value);
          key.push_back(std::ranges::find(pool, value.Canonical(), &Value::Canonical) -
                        pool.begin());
        }
        vectors.push_back(ViewOf(array));
      }
      const uint32_t* ids =
          inserts ? table.Insert(vectors, rows, arena) : table.Find(vectors, rows, arena);
      for (size_t row = 0; row < rows; ++row) {
        if (inserts) expected.try_emplace(keys[row], expected.size());
        ASSERT_EQ(ids[row], expected.contains(keys[row]) ? expected[keys[row]] : KeyTable::kAbsent)
            << round;
      }
    }
  }
}

TEST(KeyTable, OfRowsFindsEachKeysFirstRow) {
  std::mt19937_64 random(5);
  ThreadPool pool(3, ThreadPool::Dealing::kInTurn);
  // In an array, by rank, by a hash that is the key, and by one that is not.
  for (const int64_t spacing : {int64_t{1}, int64_t{50}, int64_t{100'000}, int64_t{1} << 40}) {
    FlatColumn keys(Representation::kInt64);
    std::map<int64_t, uint32_t> firsts;
    for (uint32_t row = 0; row < 2000; ++row) {
      keys.Push(static_cast<int64_t>(random() % 1000) * spacing);
      firsts.try_emplace(keys.values<int64_t>()[row], row);
    }
    const KeyTable table({KeyShape::Of(kBigint, {{0, 1000 * spacing}, true})},
                         std::array{ViewOf(keys)}, keys.size(), {&pool, {16, 8}});
    EXPECT_TRUE(table.has_repeats());
    Arena arena;
    for (int64_t key = 0; key < 1000 * spacing; key += spacing) {
      ASSERT_EQ(*table.Find(std::array{Vector{Representation::kInt64, &key}}, 1, arena),
                firsts.contains(key) ? firsts[key] : KeyTable::kAbsent);
    }
  }
}

}  // namespace
}  // namespace qe::vectorized
