#include "tools/suite/runner.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "tools/suite/spelling.h"

namespace qe::suite {
namespace {

// What a statement that changes rows gives as a query.
Result CountAsResult(uint64_t count) {
  Result result{{{"count", kBigint}}, ColumnarBatch(std::array{RepresentationOf(kBigint)})};
  result.data.PushRow(std::array{Value::Integer(count)});
  return result;
}

std::string Shown(const std::vector<std::string>& lines) {
  constexpr size_t kShown = 20;
  std::string text;
  for (size_t i = 0; i < std::min(lines.size(), kShown); ++i) text += "\n  " + Printable(lines[i]);
  return lines.size() > kShown ? fmt::format("{}\n  and {} more", text, lines.size() - kShown)
                               : text;
}

// All but the time zone tune DataFusion's plans, and mean nothing to qe.
bool IsSetting(std::string_view sql) {
  const std::string text = Lowercase(Trim(sql));
  return (text.starts_with("set datafusion.") || text.starts_with("reset datafusion.")) &&
         text.find("datafusion.execution.time_zone") == std::string::npos;
}

}  // namespace

absl::Status Verification::Verify(const Query& query, const Settings& settings) {
  if (!settings.verify) return absl::OkStatus();
  const absl::StatusOr<Verdict> verdict = Guarded(&query.source, [&] {
    return verifier.Verify(query.plan.root, query.tables, {settings.run.optimizer});
  });
  if (!verdict.ok()) return verdict.status();
  if (verdict->mismatch) return absl::InternalError("mismatch in " + verdict->mismatch->text);
  if (!verdict->gaps.empty()) ++partly_verified;
  return absl::OkStatus();
}

absl::StatusOr<Result> Runner::Run(const Record& record) {
  const Source source(record.file, std::make_shared<const std::string>(record.sql), record.line + 1,
                      0, record.sql.size());
  const absl::StatusOr<std::optional<Query>> query = session_.BindOrApply(source);
  if (!query.ok()) return query.status();
  if (!*query) return CountAsResult(session_.changed_rows());
  if (absl::Status status = verification_.Verify(**query, settings_); !status.ok()) return status;
  return session_.Run(**query, settings_.run);
}

std::optional<std::string> Runner::Compare(const Record& record, const Result& result) {
  if (record.types.size() != result.columns.size() &&
      (settings_.style == Style::kSqlite || result.rows() > 0)) {
    return fmt::format("expected {} columns, found {}", record.types.size(), result.columns.size());
  }
  std::vector<std::string> lines = LinesOf(result, record, settings_.style);
  const std::string hash = HashLine(lines);
  if (record.expected.size() == 1 &&
      record.expected[0].find(" values hashing to ") != std::string::npos)
    lines = {hash};
  const auto matches = [&](const std::string& expected, const std::string& actual) {
    return MatchesLine(expected, actual, settings_.style);
  };
  if (!std::ranges::equal(record.expected, lines, matches))
    return "wrong result\nexpected:" + Shown(record.expected) + "\nfound:" + Shown(lines);
  if (settings_.style == Style::kSqlite && !record.label.empty() &&
      hashes_.try_emplace(record.label, hash).first->second != hash) {
    return "the result differs from an earlier one with the label " + Printable(record.label);
  }
  return std::nullopt;
}

std::optional<std::string> Runner::Check(const Record& record) {
  if (settings_.style == Style::kDatafusion && !record.expects_error && IsSetting(record.sql))
    return std::nullopt;
  const absl::StatusOr<Result> result = Run(record);
  const bool is_fault = absl::IsInternal(result.status());
  verification_.found_fault |= is_fault;
  if (!result.ok() && (is_fault || !record.expects_error)) {
    expected_errors_.NoteFailure(record);
    return "unexpected error\n" + std::string(result.status().message());
  }
  if (record.expects_error) return expected_errors_.Compare(record, result.status());
  if (record.is_query) return Compare(record, *result);
  if (record.changed_rows.value_or(session_.changed_rows()) == session_.changed_rows())
    return std::nullopt;
  return fmt::format("expected {} changed rows, found {}", *record.changed_rows,
                     session_.changed_rows());
}

}  // namespace qe::suite
