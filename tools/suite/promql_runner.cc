#include "tools/suite/promql_runner.h"

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "engine/types/metric_text.h"
#include "tools/suite/promql_comparison.h"

namespace qe::suite {
namespace {

std::string StatementOf(const Rerun& request) {
  const auto& [start, end, step] = request.times;
  if (!step) return fmt::format("eval instant at {} {}", FormatSeconds(start), request.query);
  return fmt::format("eval range from {} to {} step {} {}", FormatSeconds(start),
                     FormatSeconds(end), FormatSeconds(*step), request.query);
}

// A rerun spells the query anew, which may move what an annotation points at. A regular
// expression may hold that place anywhere, so it counts only in the first run.
void Unplace(std::string& annotation) {
  annotation.resize(std::min(annotation.size(), annotation.rfind(" (")));
}

Eval Unplaced(Eval eval) {
  for (ExpectedAnnotations* level : {&eval.warnings, &eval.infos}) {
    for (MessagePattern& pattern : level->patterns) {
      if (pattern.kind == MessagePattern::Kind::kWhole) Unplace(pattern.text);
      if (pattern.kind == MessagePattern::Kind::kRegex) pattern = {};
    }
  }
  return eval;
}

PromqlResult Unplaced(PromqlResult result) {
  std::ranges::for_each(result.warnings, Unplace);
  std::ranges::for_each(result.infos, Unplace);
  return result;
}

std::string Unexpected(const absl::Status& status) {
  return "unexpected error\n" + std::string(status.message());
}

}  // namespace

absl::StatusOr<Result> PromqlRunner::Run(const Rerun& request, size_t line) {
  const auto text = std::make_shared<const std::string>(StatementOf(request));
  const absl::StatusOr<std::optional<Query>> query =
      session_.BindOrApply(Source(file_, text, line, 0, text->size()));
  if (!query.ok()) return query.status();
  if (absl::Status status = verification_.Verify(**query, settings_); !status.ok()) return status;
  return session_.Run(**query, settings_.run);
}

std::optional<std::string> PromqlRunner::CheckOnce(const Eval& eval, const Rerun& request,
                                                   size_t line) {
  const absl::StatusOr<Result> result = Run(request, line);
  const absl::Status& status = result.status();
  verification_.found_fault |= absl::IsInternal(status);
  if (!result.ok()) {
    if (!eval.failure || absl::IsInternal(status) || absl::IsUnimplemented(status))
      return Unexpected(status);
    // Without a message to go by, a mistyped query would pass for one that fails as it runs.
    if (eval.failure->kind == MessagePattern::Kind::kAny && !absl::IsOutOfRange(status))
      return "expected a runtime error\n" + std::string(status.message());
    return CompareFailure(*eval.failure, DetailsOf(status).what());
  }
  if (eval.failure) return "expected an error";
  const PromqlResult& found = *result->promql;
  if (request.times.step && !eval.times.step) {
    if (eval.is_ordered) return std::nullopt;
    return CompareValues(eval, MiddleStepOf(found, request.times, eval.result.type));
  }
  if (auto difference = CompareValues(eval, found)) return difference;
  if (request.query == eval.query) return CompareAnnotations(eval, found);
  return CompareAnnotations(Unplaced(eval), Unplaced(found));
}

std::optional<std::string> PromqlRunner::Check(const Command& command) {
  if (const auto* error = std::get_if<Error>(&command.action))
    return "cannot run this\n" + error->Diagnostic();
  if (const auto* change = std::get_if<Source>(&command.action)) {
    const absl::Status status = session_.BindOrApply(*change).status();
    return status.ok() ? std::nullopt : std::optional(Unexpected(status));
  }
  const Eval& eval = std::get<Eval>(command.action);
  if (auto failure = CheckOnce(eval, {eval.query, eval.times}, command.line)) return failure;
  for (const Rerun& rerun : RerunsOf(eval)) {
    if (auto failure = CheckOnce(eval, rerun, command.line))
      return fmt::format("when run again as: {}\n{}", Printable(StatementOf(rerun)), *failure);
  }
  return std::nullopt;
}

}  // namespace qe::suite
