#include <filesystem>
#include <fstream>
#include <sstream>

#include "gtest/gtest.h"

#include "engine/base/text.h"
#include "engine/sql/binding/binder.h"

namespace qe::sql {
namespace {

TEST(FunctionNames, AreAllInTheReference) {
  std::stringstream page;
  page << std::ifstream(QE_DOCS "/reference/functions.md").rdbuf();
  page << std::ifstream(QE_DOCS "/reference/aggregates.md").rdbuf();
  const std::string text = page.str();
  for (const std::string& name : FunctionNames()) {
    const auto has = [&](char after) { return text.find('`' + name + after) != std::string::npos; };
    EXPECT_TRUE(has('(') || has('`')) << name;
  }
}

// Both engines share a function's code, so only values that a peer confirmed can show its faults.
TEST(FunctionNames, AreAllInTheGoldensOfValues) {
  std::string queries;
  for (const auto& entry : std::filesystem::directory_iterator(QE_DOCS "/../goldens/functions")) {
    std::ifstream golden(entry.path());
    for (std::string line; std::getline(golden, line);) {
      if (!line.starts_with("--")) queries += ' ' + Lowercase(line);
    }
  }
  for (const std::string& name : FunctionNames()) {
    // current_date and current_timestamp take no parentheses.
    const std::string call = name.starts_with("current_") ? name : name + '(';
    const auto follows = [&](char before) {
      return queries.find(before + call) != std::string::npos;
    };
    EXPECT_TRUE(follows(' ') || follows('(')) << name << " is in no file of goldens/functions";
  }
}

}  // namespace
}  // namespace qe::sql
