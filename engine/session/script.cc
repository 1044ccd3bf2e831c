#include "engine/session/script.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/files/file.h"

namespace qe {

std::vector<Source> ScriptSplitter::Feed(std::string_view lines) {
  if (held_offset_ == 0 && held_.empty()) lines = WithoutByteOrderMark(lines);
  std::vector<Source> statements;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
    lines.remove_prefix(line.size());
    const size_t offset = held_offset_ + held_.size();
    held_ += line;
    Cut(FeedLine(line, offset), statements);

    const std::optional<size_t> pending = PendingBegin();
    if (pending && *pending < offset) continue;
    const size_t done = held_.size() - (pending ? line.size() : 0);
    held_line_ += std::ranges::count(std::string_view(held_).substr(0, done), '\n');
    held_offset_ += done;
    held_.erase(0, done);
  }
  return statements;
}

std::vector<Source> ScriptSplitter::Finish() {
  std::vector<Source> statements;
  if (const std::optional<size_t> begin = PendingBegin())
    Cut({{*begin, held_offset_ + held_.size()}}, statements);
  return statements;
}

std::vector<ScriptSplitter::Extent> ScriptSplitter::FeedLine(std::string_view line, size_t offset) {
  switch (kind_) {
    case ScriptKind::kSql: return sql_.Feed(line, offset);
    case ScriptKind::kPromql: return promql_.Feed(line, offset);
    case ScriptKind::kPlans: break;
  }
  return FeedPlanLine(line, offset);
}

std::vector<ScriptSplitter::Extent> ScriptSplitter::FeedPlanLine(std::string_view line,
                                                                 size_t offset) {
  const std::string_view content = Trim(line.substr(0, line.find("--")));
  if (content.empty()) return {};
  const size_t begin = plan_begin_.value_or(offset);
  plan_begin_ = content == "end" ? std::nullopt : std::optional(begin);
  if (plan_begin_) return {};
  return {{begin, offset + line.size()}};
}

std::optional<size_t> ScriptSplitter::PendingBegin() const {
  if (kind_ == ScriptKind::kPromql) return promql_.pending_begin();
  return sql_.pending() ? sql_.pending_begin() : plan_begin_;
}

void ScriptSplitter::Cut(const std::vector<Extent>& extents,
                         std::vector<Source>& statements) const {
  if (extents.empty()) return;
  const auto lines = std::make_shared<const std::string>(held_);
  for (const auto& [begin, end] : extents) {
    statements.emplace_back(file_, lines, held_line_, begin - held_offset_, end - held_offset_);
  }
}

std::vector<Source> SplitScript(std::string file, std::string_view text, ScriptKind kind) {
  ScriptSplitter splitter(std::move(file), kind);
  std::vector<Source> statements = splitter.Feed(text);
  for (Source& last : splitter.Finish()) statements.push_back(std::move(last));
  return statements;
}

}  // namespace qe
