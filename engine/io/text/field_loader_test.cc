#include "engine/io/text/field_loader.h"

#include <random>
#include <tuple>

#include "gtest/gtest.h"

#include "engine/types/value_text.h"

namespace qe {
namespace {

// All that later steps can tell of a look.
auto Findings(const FirstLook& look) {
  TypeGuess widened = look.guess;
  widened.Add("0.12345");  // This shows how many whole digits there were.
  return std::tuple(NameOf(look.guess.Type()), NameOf(widened.Type()), look.guess.fraction_digits(),
                    look.guess.has_sure_point(), look.guess.has_point_like_thousands(), look.is_odd,
                    look.is_text, look.is_padded);
}

// Holds both Push and the tight loops to a cast.
void ExpectAsParseValue(const std::string& text, DataType type) {
  if (Trim(text).empty()) return;
  const ColumnDefinition definition{"c", type};
  const std::string padded = text + std::string(kFieldPadding, '7');
  const TextField field{{padded.data(), text.size()}, 0, false};
  const std::optional<Value> expected =
      IsMissingMarker(Trim(text)) ? Value() : ParseValue(text, type);
  for (const bool is_tight : {false, true}) {
    FlatColumn values(RepresentationOf(type));
    FieldLoader loader(definition, values);
    std::optional<Value> read;
    try {
      is_tight ? loader.PushAll({&field, 1}) : loader.Push(field);
      read = values.At(0);
    } catch (const TextFault&) {
      read = std::nullopt;
    }
    ASSERT_TRUE(read == expected) << text << " as " << NameOf(type);
  }
}

TEST(FieldLoader, NumbersReadAsInACast) {
  constexpr std::string_view kCharacters = "00112345678999999..-+e ";
  std::mt19937 random;
  for (int i = 0; i < 5000; ++i) {
    std::string text(random() % (i % 2 == 0 ? 6 : 22), '0');
    for (char& c : text) c = kCharacters[random() % (i % 3 == 0 ? 18 : kCharacters.size())];
    if (i % 5 == 0) text.insert(0, "-");
    for (const DataType type :
         {kBigint, DataType{.narrow_bits = 8}, DataType{.narrow_bits = 8, .is_unsigned = true},
          DataType::Decimal(3, 0), DataType::Decimal(4, 2), DataType::Decimal(18, 17),
          DataType::Decimal(18, 6), kDouble, DataType::Decimal(38, 3)}) {
      ExpectAsParseValue(text, type);
    }
  }
}

TEST(FieldLoader, DatesReadAsInACast) {
  for (const std::string year : {"0000", "0001", "1900", "1969", "2000", "2023", "9999", "19x9"}) {
    for (const char* month : {"-00-", "-01-", "-02-", "-04-", "-12-", "-13-", "- 1-", "/01/"}) {
      for (const char* day : {"00", "01", "28", "29", "30", "31", "32", "1", "1 "})
        ExpectAsParseValue(year + month + day, kDate);
    }
  }
}

TEST(FieldLoader, TimestampsReadAsInACast) {
  for (const std::string day : {"0001-01-01", "1969-12-31", "2023-02-29", "9999-12-31"}) {
    for (const char* time : {" 00:00:00", "T23:59:59", " 24:00:00", " 12:60:00", " 12:00:60",
                             " 12.00.00", "_12:00:00", " 1:00:000"}) {
      for (const char* rest : {"", ".", ".5", ".000001", ".1234567", ".1x", "Z", "+01:00"})
        ExpectAsParseValue(day + time + rest, kTimestamp);
    }
  }
}

TEST(FieldLoader, ALookSeesWhatItWouldFieldByField) {
  const std::vector<std::string> texts = {"",
                                          "0",
                                          "-7",
                                          "12",
                                          "007",
                                          "0.125",
                                          "1.234",
                                          "1234.567",
                                          "-1.5",
                                          "5.",
                                          " 3",
                                          "NA",
                                          "1e3",
                                          "x",
                                          "1,5",
                                          "-999",
                                          "12345678901234",
                                          "1234567890123456",
                                          "2025-01-31",
                                          "2025-01-31 10:00:00"};
  std::vector<std::string> padded;
  padded.reserve(texts.size());
  for (const std::string& text : texts) padded.push_back(text + std::string(kFieldPadding, '1'));
  std::mt19937 random;
  for (int i = 0; i < 3000; ++i) {
    const bool is_json = i % 2 == 0;
    FileOptions options;
    if (i % 5 == 0) options.nulls = {i % 3 == 0 ? "-999" : "x"};
    std::vector<TextField> fields;
    FirstLook expected;
    for (int count = 1 + i % 3; count > 0; --count) {
      const size_t which = random() % texts.size();
      fields.push_back({{padded[which].data(), texts[which].size()}, 0, random() % 4 == 0});
      expected.Add(fields.back(), is_json, options);
    }
    for (const DataType type :
         {kBigint, DataType::Decimal(18, 3), kDouble, kDate, kTimestamp, kVarchar}) {
      const ColumnDefinition definition{"c", type};
      FlatColumn tight(RepresentationOf(type));
      FirstLook look;
      if (!FieldLoader(definition, tight, {&options, true}).TryAll(fields, is_json, look)) continue;
      ASSERT_EQ(Findings(look), Findings(expected)) << i << " as " << NameOf(type);
      FlatColumn single(RepresentationOf(type));
      for (size_t row = 0; row < fields.size(); ++row) {
        FieldLoader(definition, single, {&options, true}).Push(fields[row]);
        ASSERT_TRUE(tight.At(row) == single.At(row)) << i << " as " << NameOf(type);
      }
    }
  }
}

TEST(FieldLoader, ShortStringsArePaddedWithZeros) {
  const std::string padded = "añb€cdefghijklm" + std::string(kFieldPadding, 'x');
  const std::string_view text(padded.data(), padded.size() - kFieldPadding);
  const ColumnDefinition definition{"c", kVarchar};
  FlatColumn values(Representation::kString);
  for (size_t size = 0; size <= text.size(); ++size) {
    const TextField field{text.substr(0, size), 0, true};
    FieldLoader(definition, values).PushAll({&field, 1});
    EXPECT_TRUE(values.values<StringRef>()[size] == StringRef(text.substr(0, size))) << size;
  }
}

}  // namespace
}  // namespace qe
