#include "engine/io/json/cursor.h"

#include <array>
#include <random>

#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

#include "engine/io/text/text_field.h"

namespace qe {
namespace {

// Its strings have brackets and escapes, and cross the blocks in which the cursor skips.
nlohmann::json RandomJson(std::mt19937& random, int depth) {
  const auto text = [&] {
    constexpr std::array kPieces = {
        "\"", "\\", "]", "}", "[{", "\n", "é", "€😀", "plain and rather long"};
    std::string string;
    for (size_t count = random() % 9; count > 0; --count)
      string += kPieces[random() % kPieces.size()];
    return string;
  };
  const size_t kind = random() % (depth == 0 ? 2 : 4);
  if (kind < 2) return kind == 0 ? nlohmann::json(text()) : nlohmann::json(random());
  nlohmann::json value = kind == 2 ? nlohmann::json::array() : nlohmann::json::object();
  for (size_t count = random() % 5; count > 0; --count) {
    nlohmann::json& item = kind == 2 ? value.emplace_back() : value[text()];
    item = RandomJson(random, depth - 1);
  }
  return value;
}

TEST(JsonCursor, AgreesWithAnotherParser) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    const nlohmann::json value = RandomJson(random, 3);
    const std::string own = value.dump(seed % 3 == 0 ? 1 : -1, ' ', /*ensure_ascii=*/seed % 2 == 0);
    const std::string padded = own + R"(,"\"]"]})" + std::string(kFieldPadding, '}');
    const JsonCursor start({padded.data(), padded.size() - kFieldPadding}, 0);
    ASSERT_EQ(JsonCursor(start).Skip(), own);
    JsonCursor checked = start;
    checked.Check();
    ASSERT_EQ(checked.offset(), own.size()) << own;
    if (std::string scratch; value.is_string()) {
      ASSERT_EQ(JsonCursor(start).String(scratch), value.get<std::string>());
    }
    // What lies in the padding must not close a value that was cut short.
    if (value.is_number()) continue;
    const JsonCursor cut({padded.data(), 1 + random() % (own.size() - 1)}, 0);
    ASSERT_THROW(JsonCursor(cut).Skip(), TextFault) << own;
    ASSERT_THROW(JsonCursor(cut).Check(), TextFault) << own;
  }
}

TEST(JsonCursor, AnExpectedKeyMatchesOnlyItself) {
  const auto accepts = [](const std::string& name, const std::string& text) {
    const std::string padded = text + std::string(kFieldPadding, ':');
    return JsonCursor({padded.data(), text.size()}, 0).AcceptKey(ExpectedKey(name));
  };
  for (size_t size = 1; size < 40; ++size) {
    const std::string name(size, 'a');
    const std::string quoted = '"' + name + '"';
    EXPECT_TRUE(accepts(name, ' ' + quoted + ':'));
    EXPECT_FALSE(accepts(name, quoted));
    EXPECT_FALSE(accepts(name.substr(1), quoted + ':'));
    EXPECT_FALSE(accepts(name.substr(1) + 'b', quoted + ':'));
  }
  EXPECT_FALSE(accepts("\\n", R"("\n":)"));
}

TEST(JsonCursor, RefusesBadEscapes) {
  for (const std::string bad : {R"("\q")", R"("\u12")", R"("\u+123")", R"("\ud83d")", R"("\ude00")",
                                R"("\ud83d\u0041")", "\"\t\""}) {
    const std::string padded = bad + std::string(kFieldPadding, 0);
    EXPECT_THROW(JsonCursor({padded.data(), bad.size()}, 0).Check(), TextFault) << bad;
  }
}

}  // namespace
}  // namespace qe
