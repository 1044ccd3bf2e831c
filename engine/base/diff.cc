#include "engine/base/diff.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/base/text.h"

namespace qe {
namespace {

constexpr size_t kContextLines = 3;

struct Edit {
  char mark;
  std::string_view line;
};

// Finds the edits from the longest common subsequence of lines.
std::vector<Edit> Edits(const std::vector<std::string_view>& a,
                        const std::vector<std::string_view>& b) {
  const auto same = [&](size_t i, size_t j) { return Trim(a[i]) == Trim(b[j]); };
  std::vector common(a.size() + 1, std::vector<uint32_t>(b.size() + 1));
  for (size_t i = a.size(); i-- > 0;) {
    for (size_t j = b.size(); j-- > 0;) {
      common[i][j] =
          same(i, j) ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  std::vector<Edit> edits;
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && same(i, j)) {
      edits.push_back({' ', b[j++]});
      ++i;
    } else if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
      edits.push_back({'-', a[i++]});
    } else {
      edits.push_back({'+', b[j++]});
    }
  }
  return edits;
}

}  // namespace

std::string Diff(std::string_view before, std::string_view after) {
  const std::vector<Edit> edits = Edits(SplitLines(before), SplitLines(after));
  std::string text;
  bool skipping = false;
  for (size_t i = 0; i < edits.size(); ++i) {
    const bool near_change =
        std::any_of(edits.begin() + (i - std::min(i, kContextLines)),
                    edits.begin() + std::min(i + kContextLines + 1, edits.size()),
                    [](const Edit& edit) { return edit.mark != ' '; });
    if (near_change) {
      text += std::string{edits[i].mark, ' '} + std::string(edits[i].line) + '\n';
    } else if (!skipping) {
      text += "  ...\n";
    }
    skipping = !near_change;
  }
  return text;
}

}  // namespace qe
