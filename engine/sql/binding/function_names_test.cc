#include <fstream>
#include <sstream>

#include "gtest/gtest.h"

#include "engine/sql/binding/binder.h"

namespace qe::sql {
namespace {

TEST(FunctionNames, AreAllInTheReference) {
  std::stringstream page;
  page << std::ifstream(QE_DOCS "/reference/functions.md").rdbuf();
  const std::string text = page.str();
  for (const std::string& name : FunctionNames()) {
    const auto has = [&](char after) { return text.find('`' + name + after) != std::string::npos; };
    EXPECT_TRUE(has('(') || has('`')) << name;
  }
}

}  // namespace
}  // namespace qe::sql
