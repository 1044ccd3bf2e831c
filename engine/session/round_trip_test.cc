// Takes random values of random types through each way out of qe and back in.
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <random>
#include <set>

#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/io/arrow/export.h"
#include "engine/io/arrow/import.h"
#include "engine/io/parquet/module.h"
#include "engine/io/write_file.h"
#include "engine/session/session.h"
#include "engine/types/interval.h"
#include "engine/types/packed.h"
#include "engine/types/time_zone.h"

namespace qe {
namespace {

class RandomTables {
 public:
  // Text has no spelling for the difference between a day and 24 hours.
  RandomTables(uint64_t seed, bool has_clock_days)
      : random_(seed), has_clock_days_(has_clock_days) {}

  Result Make() {
    Result table;
    table.data.rows = Below(30);
    for (size_t i = 0; i < 6; ++i) {
      const DataType type = TypeOf(Below(4));
      table.columns.push_back({fmt::format("c{}", i), type});
      FlatColumn& column = table.data.columns.emplace_back(RepresentationOf(type));
      interval_style_ = Below(3);
      for (size_t row = 0; row < table.data.rows; ++row) column.PushValue(ValueOf(type));
    }
    return table;
  }

 private:
  size_t Below(size_t bound) { return random_() % bound; }
  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  DataType TypeOf(size_t depth) {
    if (depth == 0) {
      const TimeZone* zone = FindTimeZone(OneOf({"Europe/Berlin", "-03:30"}));
      return OneOf({kBoolean, kBigint, kUbigint, kDouble, DataType::Decimal(5, 2),
                    DataType::Decimal(38, 9), kVarchar, kBlob, kUuid, kDate, kTimeOfDay, kInterval,
                    kTimestamp, kTimestampNs, kTimestampTz, kTimestampTzNs,
                    kTimestampTz.InZone(zone), kTimestampTzNs.InZone(zone)});
    }
    const DataType inner = Below(20) == 0 ? kNullType : TypeOf(depth - 1);
    if (Below(3) == 0) return DataType::List(inner);
    if (Below(2) == 0) return DataType::Map(TypeOf(Below(8) == 0 ? 1 : 0), inner);
    std::vector<StructField> fields = {{"a", inner}};
    for (const char* name : {"b c", "é\"': ", "key"}) {
      if (Below(2) == 0) fields.push_back({name, TypeOf(Below(depth))});
    }
    return DataType::Struct(std::move(fields));
  }

  Int128 Within(Range range) {
    const UInt128 high = random_();
    const UInt128 bits =
        (high << 64 | random_()) % (static_cast<UInt128>(range.max) - range.min + 1);
    return OneOf<Int128>(
        {range.min, range.max, std::clamp<Int128>(Int128{Below(600)} - 300, range.min, range.max),
         static_cast<Int128>(range.min + bits), static_cast<Int128>(range.max - bits)});
  }

  // The first two styles are those that Parquet holds as durations.
  Int128 RandomInterval() {
    const Int128 micros = Within({0, 3 * kMicrosPerDay}) * kNanosPerMicro;
    const Int128 months = Within({-1000, 1000});
    const Int128 days = Within({-1000, 1000});
    const Int128 nanos = Within(kInt64Range);
    Interval interval = Interval::Of(0, 0, micros).value();
    if (interval_style_ == 2) interval = Interval::Of(months, days, nanos).value();
    return (has_clock_days_ && interval_style_ != 0 ? interval : interval.Canonical()).Pack();
  }

  std::string RandomBytes(DataType type) {
    std::string bytes;
    for (size_t count = type == kUuid ? kUuidBytes : Below(8); count > 0; --count) {
      bytes += type != kVarchar
                   ? std::string(1, static_cast<char>(OneOf<size_t>({0, 1, '\\', Below(256)})))
                   : OneOf<std::string>({"a",
                                         "NULL",
                                         "é😀",
                                         " ",
                                         ", ",
                                         ": ",
                                         "\"",
                                         "'",
                                         "\\",
                                         "\n",
                                         "]}",
                                         "[{",
                                         {'\0'},
                                         "\x01",
                                         "7"});
    }
    return bytes;
  }

  std::string RandomItems(DataType type) {
    Packer packer;
    if (type.kind == TypeKind::kStruct) {
      for (const StructField& field : type.fields())
        packer.Add(Item::Of(ValueOf(field.type), field.type));
      return packer.packed();
    }
    std::set<std::string> keys;
    for (size_t count = Below(4); count > 0; --count) {
      const Value element = type.kind == TypeKind::kList
                                ? ValueOf(type.element())
                                : Value::String(RandomItems(type.element()));
      const Item item = Item::Of(element, type.element());
      const Item key = type.kind == TypeKind::kMap ? Items(item).At(0) : Item();
      if (type.kind == TypeKind::kList ||
          (!key.is_null() && keys.insert(KeyOf(key, type.key())).second))
        packer.Add(item);
    }
    return packer.packed();
  }

  Value ValueOf(DataType type) {
    if (type == kNullType || Below(6) == 0) return {};
    if (type == kInterval) return Value::Integer(RandomInterval());
    if (IsHeldAsInteger(type)) return Value::Integer(Within(RangeOf(type)));
    if (IsHeldAsBytes(type))
      return Value::String(IsNested(type) ? RandomItems(type) : RandomBytes(type));
    const auto any = std::bit_cast<double>(random_());
    return Value::Double(OneOf<double>({-0.0, 0.1, NAN, -INFINITY, CanonicalDouble(any)}));
  }

  std::mt19937_64 random_;
  bool has_clock_days_;
  size_t interval_style_ = 0;
};

class RoundTripTest : public testing::Test {
 protected:
  static constexpr uint64_t kSeeds = 150;

  ~RoundTripTest() override { std::filesystem::remove_all(folder); }

  static void ExpectSame(const Result& given, const Table& table) {
    ASSERT_EQ(table.rows(), given.rows());
    for (size_t i = 0; i < given.columns.size(); ++i)
      ASSERT_EQ(NameOf(table.schema()->columns[i].type), NameOf(given.columns[i].type));
    size_t row = 0;
    table.ForEachRow([&](const std::vector<Value>& values) {
      for (size_t i = 0; i < values.size(); ++i) {
        const auto text = [&](const Value& value) {
          return value.is_null() ? "NULL" : FormatExactly(value, given.columns[i].type);
        };
        EXPECT_TRUE(values[i] == given.At(row, i))
            << NameOf(given.columns[i].type) << ": " << text(given.At(row, i)) << " became "
            << text(values[i]);
      }
      return ++row > 0;
    });
  }

  static void ForEachTable(bool has_clock_days, absl::FunctionRef<void(const Result&)> check) {
    for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      check(RandomTables(seed, has_clock_days).Make());
    }
  }

  Table ThroughFile(const Result& given, const std::string& name, FileOptions options = {}) {
    std::filesystem::create_directories(folder);
    const std::string path = folder / name;
    WriteOptions how = WriteOptions::ForPath(path);
    how.row_group_rows = 20;
    OutputFile file(path);
    WriteFile(ResultPieces::Of(given), how, pool, file);
    file.Commit();
    return OpenFileTable({path, std::move(options)}, {"t"}, pool)->Settle(std::nullopt, pool).table;
  }

  // Text has no types, so they are given as an option would give them.
  void ExpectSameThroughText(const std::string& name) {
    ForEachTable(/*has_clock_days=*/false, [&](const Result& given) {
      if (given.rows() == 0) return;
      FileOptions options;
      for (const ColumnDefinition& column : given.columns)
        options.Set("types", column.name + ':' + NameOf(column.type));
      ExpectSame(given, ThroughFile(given, name, options));
    });
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("qe-round-trip-{}", getpid());
  ThreadPool pool{1};
};

TEST_F(RoundTripTest, Arrow) {
  ForEachTable(/*has_clock_days=*/true, [](const Result& given) {
    ArrowArrayStream stream;
    ExportArrowStream({std::shared_ptr<void>(), &given}, &stream);
    ExpectSame(given, ImportArrowStream("t", &stream));
  });
}

TEST_F(RoundTripTest, Parquet) {
  try {
    ParquetModule();
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  ForEachTable(/*has_clock_days=*/true,
               [&](const Result& given) { ExpectSame(given, ThroughFile(given, "t.parquet")); });
}

TEST_F(RoundTripTest, JsonLines) { ExpectSameThroughText("t.jsonl"); }

TEST_F(RoundTripTest, Csv) { ExpectSameThroughText("t.csv"); }

TEST_F(RoundTripTest, PlanText) {
  ForEachTable(/*has_clock_days=*/true, [](const Result& given) {
    ArrowArrayStream stream;
    ExportArrowStream({std::shared_ptr<void>(), &given}, &stream);
    Session first({.threads = 1});
    ASSERT_TRUE(first.AddTable("t", &stream).ok());
    const auto bound = first.BindOrApply({"query", "FROM t"});
    ASSERT_TRUE(bound.ok()) << bound.status();
    const absl::StatusOr<Query> read =
        Session({.threads = 1}).ReadPlan({"plan", PrintQuery(bound->value())});
    ASSERT_TRUE(read.ok()) << read.status();
    ExpectSame(given, read->tables.by_name.at("t"));
  });
}

}  // namespace
}  // namespace qe
