#include <cerrno>
#include <cmath>
#include <deque>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/arrow/borrowed_table.h"
#include "engine/io/arrow/export.h"
#include "engine/io/arrow/import.h"
#include "engine/io/arrow/metadata.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

std::string Described(const Table& table) {
  ThreadPool pool(1);
  const Table stored = table.InMemory(pool);
  std::vector<std::string> columns;
  for (const ColumnDefinition& column : table.schema()->columns) {
    std::string text = NameOf(column.type) + ":";
    for (const SegmentPtr& segment : stored.segments()) {
      for (size_t row = 0; row < segment->rows; ++row) {
        const Value value = segment->columns[columns.size()].At(row);
        text += " " + (value.is_null() ? "NULL" : FormatValue(value, column.type));
      }
    }
    columns.push_back(text);
  }
  return Joined(columns, "\n");
}

// A stream of one batch of one column, `c`, over the test's own buffers.
struct OneColumn {
  OneColumn(const char* format, int64_t length, std::vector<const void*> given)
      : buffers(std::move(given)),
        field{.format = format, .name = "c"},
        array{length, -1, 0, std::ssize(buffers), 0, buffers.data()},
        rows(length) {}

  // They must outlive this.
  OneColumn& With(std::initializer_list<OneColumn*> children) {
    for (OneColumn* child : children) {
      child_fields.push_back(&child->field);
      child_arrays.push_back(&child->array);
    }
    field.n_children = array.n_children = std::ssize(children);
    field.children = child_fields.data();
    array.children = child_arrays.data();
    return *this;
  }

  // The table, or the error. Both must be the same whether the rows are copied or borrowed.
  std::string Import() {
    const std::string copied = ReadBy(ImportArrowStream);
    ThreadPool pool(1);
    EXPECT_EQ(copied, ReadBy([&](std::string name, ArrowArrayStream* stream) {
                return BorrowArrowStream(std::move(name), stream, pool);
              }));
    return copied;
  }

  std::string ReadBy(absl::FunctionRef<Table(std::string, ArrowArrayStream*)> read) {
    sent = false;
    releases = 0;
    static constexpr auto kRelease = [](auto* self) { self->release = nullptr; };
    ArrowArrayStream stream{[](ArrowArrayStream* self, ArrowSchema* out) {
                              *out = {"+s", "", nullptr, 0, 1, &Of(self).fields, nullptr, kRelease};
                              return 0;
                            },
                            [](ArrowArrayStream* self, ArrowArray* out) {
                              OneColumn& one = Of(self);
                              *out = {one.rows, 0,           one.first_row, 0,       1,
                                      nullptr,  &one.arrays, nullptr,       kRelease};
                              if (std::exchange(one.sent, true)) *out = {};
                              return one.failure;
                            },
                            [](ArrowArrayStream*) { return "the source broke"; },
                            [](ArrowArrayStream* self) { ++Of(self).releases; }, this};
    std::string outcome;
    try {
      outcome = Described(read("t", &stream));
    } catch (const Error& error) {
      outcome = error.what();
    }
    EXPECT_EQ(releases, 1);
    return outcome;
  }
  static OneColumn& Of(ArrowArrayStream* self) {
    return *static_cast<OneColumn*>(self->private_data);
  }

  std::vector<const void*> buffers;
  std::vector<ArrowSchema*> child_fields;
  std::vector<ArrowArray*> child_arrays;
  ArrowSchema field;
  ArrowArray array;
  int64_t rows;
  int64_t first_row = 0;
  int failure = 0;
  ArrowSchema* fields = &field;
  ArrowArray* arrays = &array;
  bool sent = false;
  int releases = 0;
};

template <typename T>
std::string Import(const char* format, std::vector<T> values, int parts = 1) {
  return OneColumn(format, std::ssize(values) / parts, {nullptr, values.data()}).Import();
}

TEST(ArrowImport, NumbersOfEveryWidth) {
  EXPECT_EQ(Import<int8_t>("c", {-128, 127}), "BIGINT: -128 127");
  EXPECT_EQ(Import<uint8_t>("C", {255}), "BIGINT: 255");
  EXPECT_EQ(Import<int16_t>("s", {-300}), "BIGINT: -300");
  EXPECT_EQ(Import<uint32_t>("I", {UINT32_MAX}), "BIGINT: 4294967295");
  EXPECT_EQ(Import<uint64_t>("L", {UINT64_MAX}), "UBIGINT: 18446744073709551615");
  EXPECT_EQ(Import<float>("f", {0.25F, 0.3F, NAN}), "DOUBLE: 0.25 0.3 NaN");
  EXPECT_EQ(Import<uint16_t>("e", {0x3E00, 0xC000, 0x34CD, 0x7C00}), "DOUBLE: 1.5 -2.0 0.3 inf");
  EXPECT_EQ(Import<int32_t>("d:5,2,32", {-150}), "DECIMAL(5,2): -1.50");
  EXPECT_EQ(Import<Int128>("d:3,-2", {7}), "DECIMAL(5,0): 700");
  EXPECT_EQ(Import<Int128>("d:9,1,256", {-5, -1}, 2), "DECIMAL(9,1): -0.5");
}

TEST(ArrowImport, TimesOfEveryUnit) {
  EXPECT_EQ(Import<int64_t>("tdm", {-86'400'000}), "DATE: 1969-12-31");
  EXPECT_EQ(Import<int64_t>("tss:", {61}), Import<int64_t>("tsu:", {61'000'000}));
  EXPECT_EQ(Import<int64_t>("tsn:", {-1}), "TIMESTAMP_NS: 1969-12-31T23:59:59.999999999");
  EXPECT_EQ(Import<int64_t>("tsm:UTC", {1}), "TIMESTAMPTZ: 1970-01-01T00:00:00.001Z");
  EXPECT_EQ(Import<int64_t>("tss:No/Such", {1}), "TIMESTAMPTZ: 1970-01-01T00:00:01Z");
  EXPECT_EQ(Import<int64_t>("tsn:Asia/Tokyo", {1}),
            "TIMESTAMPTZ_NS('Asia/Tokyo'): 1970-01-01T09:00:00.000000001+09:00");
  EXPECT_EQ(Import<int32_t>("tts", {3661}), "TIME: 01:01:01");
  EXPECT_EQ(Import<int32_t>("ttm", {1}), Import<int64_t>("ttu", {1000}));
  EXPECT_EQ(Import<int64_t>("ttn", {1}), "TIME: 00:00:00.000000001");
  EXPECT_EQ(Import<int64_t>("tDn", {1}), "INTERVAL: 0.000000001 secs");
  EXPECT_EQ(Import<int32_t>("tiD", {1, 500}, 2), Import<int64_t>("tDm", {86'400'500}));
  EXPECT_EQ(Import<int32_t>("tiM", {14}), Import<int32_t>("tin", {14, 0, 0, 0}, 4));
}

TEST(ArrowImport, RefusesWhatItWouldNotHoldExactly) {
  EXPECT_EQ(Import<int32_t>("tts", {0, 86'400}), "row 2 of column 'c' is out of range for TIME");
  EXPECT_EQ(Import<int64_t>("tdm", {5}), "row 1 of column 'c' is not a whole day");
  EXPECT_EQ(Import<int32_t>("tdD", {3'000'000}), "row 1 of column 'c' is out of range for DATE");
  EXPECT_THAT(Import<int64_t>("tss:", {INT64_MAX}), testing::EndsWith("range for TIMESTAMP"));
  EXPECT_THAT(Import<Int128>("d:2,0", {100}), testing::EndsWith("range for DECIMAL(2,0)"));
  EXPECT_THAT(Import<Int128>("d:2,0,256", {1, 1}, 2), testing::EndsWith("range for DECIMAL(2,0)"));
  EXPECT_EQ(Import<int>("+ud:", {}), "column 'c' has the type union, which is not supported");
  EXPECT_THAT(Import<int>("d:40,0,256", {}), testing::HasSubstr("the type decimal(40,0,256)"));
}

TEST(ArrowImport, AddsTheOffsetsOfBatchAndColumn) {
  const int32_t values[] = {10, 11, 12, 13, 14};
  const uint8_t valid = 0b10111;
  OneColumn column("i", 4, {&valid, values});
  column.array.offset = column.first_row = 1;
  column.rows = 3;
  EXPECT_EQ(column.Import(), "BIGINT: 12 NULL 14");
  EXPECT_EQ(OneColumn("n", 2, {}).Import(), "VARCHAR: NULL NULL");
}

TEST(ArrowImport, Strings) {
  const int64_t offsets[] = {0, 1, 3};
  EXPECT_EQ(OneColumn("U", 2, {nullptr, offsets, "abc"}).Import(), "VARCHAR: a bc");
  EXPECT_EQ(OneColumn("U", 2, {nullptr, offsets, "a\xC3("}).Import(),
            "row 2 of column 'c' is not UTF-8");
  const int32_t views[] = {1, 'x', 0, 0, 13, 0, 0, 2};
  int64_t size = 15;
  const std::vector<const void*> buffers = {nullptr, views, "..thirteen-long", &size};
  EXPECT_EQ(OneColumn("vu", 2, buffers).Import(), "VARCHAR: x thirteen-long");
  size = 14;
  EXPECT_EQ(OneColumn("vu", 2, buffers).Import(), "row 2 of column 'c' lies outside its buffer");
}

TEST(ArrowImport, Bytes) {
  const int32_t offsets[] = {0, 2};
  EXPECT_EQ(OneColumn("z", 1, {nullptr, offsets, "a\xFF"}).Import(), "BLOB: a\\xFF");
  EXPECT_EQ(OneColumn("w:2", 2, {nullptr, "abcd"}).Import(), "BLOB: ab cd");
  OneColumn uuid("w:16", 1, {nullptr, "0123456789abcdef"});
  const std::string metadata = EncodeMetadata({{"ARROW:extension:name", "arrow.uuid"}});
  uuid.field.metadata = metadata.c_str();
  EXPECT_EQ(uuid.Import(), "UUID: 30313233-3435-3637-3839-616263646566");
}

TEST(ArrowImport, ListsOfEveryLayout) {
  const int8_t values[] = {0, 1, 2, 3, 4};
  const uint8_t valid = 0b11011;
  OneColumn elements("c", 4, {&valid, values});
  elements.array.offset = 1;
  const auto import = [&](const char* format, std::vector<const void*> buffers) {
    return OneColumn(format, 2, std::move(buffers)).With({&elements}).Import();
  };
  const int32_t narrow[] = {1, 1, 4};
  const int64_t wide[] = {0, 3, 5};
  const int32_t sizes[] = {3, 2};
  const uint8_t second = 0b10;
  EXPECT_EQ(import("+l", {nullptr, narrow}), "BIGINT[]: [] [NULL, 3, 4]");
  EXPECT_EQ(import("+vl", {nullptr, narrow, sizes}), "BIGINT[]: [NULL, 3, 4] [NULL, 3]");
  EXPECT_EQ(import("+w:2", {&second}), "BIGINT[]: NULL [3, 4]");
  EXPECT_EQ(import("+L", {nullptr, wide}),
            "row 2 of column 'c' lies outside its array of elements");
  EXPECT_EQ(import("+vl", {nullptr, narrow}),
            "row 1 of column 'c' is not laid out as its type says");
  elements.field.format = "n";
  EXPECT_EQ(import("+l", {nullptr, narrow}), "NULL[]: [] [NULL, NULL, NULL]");
}

TEST(ArrowImport, StructsAndMaps) {
  int8_t numbers[] = {1, 2, 3};
  uint8_t has_key = 0b111;
  int32_t days[] = {0, 1, 2};
  OneColumn keys("c", 3, {&has_key, numbers});
  OneColumn values("tdD", 3, {nullptr, days});
  const auto structs = [&] {
    OneColumn column("+s", 1, {nullptr});
    column.array.offset = 2;
    return column.With({&keys, &values}).Import();
  };
  EXPECT_THAT(structs(), testing::HasSubstr("has a struct with two fields named 'c'"));
  values.field.name = "";
  EXPECT_EQ(structs(), "STRUCT(c BIGINT, field_2 DATE): {c: 3, field_2: 1970-01-03}");

  OneColumn entries("+s", 3, {nullptr});
  entries.With({&keys, &values});
  const int32_t offsets[] = {0, 1, 3};
  const auto maps = [&] {
    return OneColumn("+m", 2, {nullptr, offsets}).With({&entries}).Import();
  };
  EXPECT_EQ(maps(), "MAP(BIGINT, DATE): {1: 1970-01-01} {2: 1970-01-02, 3: 1970-01-03}");
  numbers[2] = 2;
  EXPECT_EQ(maps(), "row 2 of column 'c' has a map with a key twice");
  has_key = 0b011;
  EXPECT_EQ(maps(), "row 2 of column 'c' has a map with a NULL key");
  days[2] = INT32_MAX;
  EXPECT_EQ(maps(), "row 2 of column 'c' is out of range for DATE");
}

TEST(ArrowImport, RefusesATypeThatNestsTooDeep) {
  std::deque<OneColumn> levels;
  levels.emplace_back("n", 1, std::vector<const void*>());
  while (levels.size() < 100'000) {
    OneColumn* inner = &levels.back();
    levels.emplace_back("+s", 1, std::vector<const void*>(1)).With({inner});
  }
  EXPECT_THAT(levels[64].Import(), testing::StartsWith("STRUCT(c STRUCT("));
  EXPECT_THAT(levels[65].Import(), testing::HasSubstr("'c' has a type that nests over 64 deep"));
  EXPECT_THAT(levels.back().Import(), testing::HasSubstr("nests over 64 deep"));
}

TEST(ArrowImport, Dictionaries) {
  const int32_t offsets[] = {0, 2, 5};
  OneColumn entries("u", 2, {nullptr, offsets, "noyes"});
  const auto import = [&](std::vector<int8_t> indexes) {
    OneColumn column("c", std::ssize(indexes), {nullptr, indexes.data()});
    column.field.dictionary = &entries.field;
    column.array.dictionary = &entries.array;
    return column.Import();
  };
  EXPECT_EQ(import({1, 0, 1}), "VARCHAR: yes no yes");
  EXPECT_EQ(import({0, 2}), "row 2 of column 'c' lies outside its array or dictionary");
}

TEST(ArrowImport, ReportsTheProducersError) {
  OneColumn column("n", 1, {});
  column.failure = EIO;
  EXPECT_EQ(column.Import(), "the source broke");
}

TEST(ArrowExport, EveryTypeComesBackAcrossBatches) {
  const std::vector<std::pair<DataType, const char*>> samples = {
      {kBoolean, "true"},
      {kBigint, "-9223372036854775808"},
      {kDouble, "-0.0"},
      {DataType::Decimal(5, 2), "-1.25"},
      {DataType::Decimal(38, 1), "1234567890123456789012345678901234567.8"},
      {kVarchar, "longer than twelve bytes"},
      {kDate, "0001-01-01"},
      {kTimestamp, "9999-12-31 23:59:59.999999"},
      {kInterval, "1 month -2 days -3.000004 seconds"}};
  constexpr size_t kRows = kArrowSegmentRows + 3;
  auto result = std::make_shared<Result>();
  result->data.rows = kRows;
  for (const auto& [type, text] : samples) {
    result->columns.push_back({NameOf(type), type});
    FlatColumn& column = result->data.columns.emplace_back(RepresentationOf(type));
    const Value value = ParseValue(text, type).value();
    for (size_t row = 0; row < kRows; ++row) column.PushValue(row % 3 == 0 ? Value() : value);
  }
  ArrowArrayStream stream;
  ExportArrowStream(result, &stream);
  const Table table = ImportArrowStream("t", &stream);
  EXPECT_EQ(result.use_count(), 1);
  ASSERT_EQ(table.rows(), kRows);
  for (size_t i = 0; i < samples.size(); ++i) {
    EXPECT_EQ(table.schema()->columns[i].type, samples[i].first);
    EXPECT_EQ(table.schema()->statistics->columns[i].nulls, (kRows + 2) / 3);
    for (size_t row = 0; row < 3; ++row)
      EXPECT_EQ(table.segments()[1]->columns[i].At(row), result->At(kArrowSegmentRows + row, i));
  }
}

}  // namespace
}  // namespace qe
