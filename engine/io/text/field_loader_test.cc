#include "engine/io/text/field_loader.h"

#include <random>

#include "gtest/gtest.h"

#include "engine/types/value_text.h"

namespace qe {
namespace {

void ExpectAsParseValue(const std::string& text, DataType type) {
  if (Trim(text).empty()) return;
  const ColumnDefinition definition{"c", type};
  FlatColumn values(RepresentationOf(type));
  std::optional<Value> read;
  try {
    FieldLoader(definition, values).Push({text, 0, false});
    read = values.At(0);
  } catch (const TextFault&) {
    read = std::nullopt;
  }
  const std::optional<Value> expected =
      IsMissingMarker(Trim(text)) ? Value() : ParseValue(text, type);
  ASSERT_TRUE(read == expected) << text << " as " << NameOf(type);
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
          DataType::Decimal(38, 3)}) {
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

TEST(FieldLoader, ShortStringsArePaddedWithZeros) {
  const std::string_view text = "añb€cdefghijklm";
  const ColumnDefinition definition{"c", kVarchar};
  FlatColumn values(Representation::kString);
  for (size_t size = 0; size <= text.size(); ++size) {
    FieldLoader(definition, values).Push({text.substr(0, size), 0, true});
    EXPECT_TRUE(values.values<StringRef>()[size] == StringRef(text.substr(0, size))) << size;
  }
}

}  // namespace
}  // namespace qe
