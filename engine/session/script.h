// Cuts a script into statements, or plan text into plans, while its lines are still arriving.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/source.h"
#include "engine/promql/splitter.h"
#include "engine/sql/parsing/lexer.h"
#include "engine/types/language.h"

namespace qe {

enum class ScriptKind : uint8_t { kSql, kPlans, kPromql };

constexpr ScriptKind ScriptKindOf(Language language) {
  return language == Language::kSql ? ScriptKind::kSql : ScriptKind::kPromql;
}

class ScriptSplitter {
 public:
  ScriptSplitter(std::string file, ScriptKind kind) : file_(std::move(file)), kind_(kind) {}

  // Takes whole lines, and returns the statements that they complete.
  std::vector<Source> Feed(std::string_view lines);
  // Returns any statement that has begun and not ended, since the last one needs no semicolon.
  std::vector<Source> Finish();
  bool pending() const { return PendingBegin().has_value(); }

 private:
  using Extent = std::pair<size_t, size_t>;  // Offsets in the script.

  std::vector<Extent> FeedLine(std::string_view line, size_t offset);
  std::vector<Extent> FeedPlanLine(std::string_view line, size_t offset);
  std::optional<size_t> PendingBegin() const;
  void Cut(const std::vector<Extent>& extents, std::vector<Source>& statements) const;

  std::string file_;
  ScriptKind kind_;
  sql::StatementSplitter sql_;
  promql::StatementSplitter promql_;
  std::optional<size_t> plan_begin_;
  // The script's text, from the line on which the pending statement begins.
  std::string held_;
  size_t held_offset_ = 0;
  size_t held_line_ = 1;
};

std::vector<Source> SplitScript(std::string file, std::string_view text,
                                ScriptKind kind = ScriptKind::kSql);

}  // namespace qe
