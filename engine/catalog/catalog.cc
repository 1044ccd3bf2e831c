#include "engine/catalog/catalog.h"

#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe {

TableSchemaPtr Catalog::OpenPromql(const PromqlCall& /*call*/) {
  FailUnsupported(Span(), "promql() outside a session");
}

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
  if (path == "-") return "stdin";
  // A folder's path may end in a slash.
  const std::string_view bare = std::string_view(path).substr(0, path.find_last_not_of('/') + 1);
  return std::filesystem::path(WithoutCompressionSuffix(bare)).stem().string();
}

}  // namespace qe
