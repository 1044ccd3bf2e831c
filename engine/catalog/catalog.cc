#include "engine/catalog/catalog.h"

#include <filesystem>

#include "engine/base/text.h"

namespace qe {

std::vector<size_t> MatchName(std::string_view written, bool quoted,
                              std::span<const std::string> declared) {
  std::vector<size_t> exact;
  std::vector<size_t> folded;
  for (size_t i = 0; i < declared.size(); ++i) {
    if (declared[i].size() != written.size()) continue;
    if (declared[i] == written) {
      exact.push_back(i);
    } else if (!quoted && EqualsIgnoringCase(declared[i], written)) {
      folded.push_back(i);
    }
  }
  return exact.empty() ? folded : exact;
}

std::string TableNameOfFile(const std::string& path) {
  return path == "-" ? "stdin"
                     : std::filesystem::path(WithoutCompressionSuffix(path)).stem().string();
}

}  // namespace qe
