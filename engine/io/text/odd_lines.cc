#include "engine/io/text/odd_lines.h"

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe {
namespace {

constexpr size_t kListedLines = 10;

std::string Describe(OddLines::Reason reason, size_t count) {
  const std::string_view plural = count == 1 ? "" : "s";
  switch (reason) {
    case OddLines::Reason::kComment: return fmt::format("passed over {} comment{}", count, plural);
    case OddLines::Reason::kRepeatedHeader:
      return fmt::format("passed over {} repeat{} of the header", count, plural);
    case OddLines::Reason::kEmpty:
      return fmt::format("without option skip_empty_rows, {} empty row{} read as NULLs", count,
                         count == 1 ? " is" : "s are");
    case OddLines::Reason::kSubtotal:
      return fmt::format("{} row{} labelled as a subtotal, and read as data", count,
                         count == 1 ? " is" : "s are");
    case OddLines::Reason::kMalformed: break;
  }
  return fmt::format("set aside {} malformed row{}", count, plural);
}

}  // namespace

void OddLines::Add(Reason reason, size_t at, const std::string& detail) {
  Lines& lines = by_reason_[static_cast<size_t>(reason)];
  if (lines.count++ == 0) lines.detail = detail;
  if (lines.first_few.size() < kListedLines) lines.first_few.push_back(at);
}

void OddLines::Append(const OddLines& later, size_t base) {
  for (size_t i = 0; i < by_reason_.size(); ++i) {
    const Lines& more = later.by_reason_[i];
    for (const size_t at : more.first_few) Add(static_cast<Reason>(i), base + at, more.detail);
    by_reason_[i].count += more.count - more.first_few.size();
  }
}

void OddLines::AddNotes(const std::string& file, absl::FunctionRef<size_t(size_t)> line_at,
                        std::vector<Note>& notes) const {
  for (size_t i = 0; i < by_reason_.size(); ++i) {
    const auto& [count, first_few, detail] = by_reason_[i];
    if (count == 0) continue;
    const size_t line = line_at(first_few[0]);
    const std::string numbers =
        Joined(first_few, ", ", [&](size_t at) { return std::to_string(line_at(at)); });
    notes.push_back(
        {file, line,
         fmt::format("{}, on line{} {}{}{}{}", Describe(static_cast<Reason>(i), count),
                     count == 1 ? "" : "s", numbers, count > first_few.size() ? " and later" : "",
                     detail.empty() ? "" : "; here ", detail)});
  }
}

}  // namespace qe
