#include <unistd.h>

#include <filesystem>

#include "gtest/gtest.h"

#include "engine/session/session.h"

namespace qe {
namespace {

TEST(Copy, NeedsLeaveBothToNameFilesAndToWriteThem) {
  const std::string path = testing::TempDir() + "qe_copy_" + std::to_string(getpid()) + ".csv";
  for (const bool reads : {false, true}) {
    for (const bool writes : {false, true}) {
      Session session({.reads_files = reads, .writes_files = writes});
      EXPECT_EQ(session.Execute("COPY (VALUES (1), (2)) TO '" + path + "'").ok(), reads && writes);
      EXPECT_EQ(std::filesystem::remove(path), reads && writes);
      EXPECT_EQ(session.changed_rows(), reads && writes ? 2 : 0);
    }
  }
}

}  // namespace
}  // namespace qe
