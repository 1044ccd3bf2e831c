#include "engine/session/reports.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "engine/base/meter.h"
#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/optimizer/optimizer.h"
#include "engine/session/status.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

Profile ProfileOf(const OperatorPtr& plan, const Tables& tables, const ExplainOptions& how) {
  const PhysicalOperator lowered = Lower(plan);
  Profile profile;
  ThreadPool one_thread(1);
  RunUnread(lowered, tables, one_thread, &profile);
  if (!how.timing) return profile;

  std::map<const Operator*, Meter> meters;
  ForEachOperator(*plan, [&](const Operator& op) { meters[&op]; });
  ThreadPool pool(how.threads);
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const auto start = std::chrono::steady_clock::now();
  RunUnread(lowered, tables, pool, nullptr, &meters);
  profile.milliseconds = Milliseconds(std::chrono::steady_clock::now() - start).count();
  for (const auto& [op, meter] : meters) {
    profile.operators[op].milliseconds = Milliseconds(meter.time()).count();
    profile.operators[op].peak_bytes = meter.peak_bytes();
  }
  return profile;
}

std::string Verdict(const std::string& rule, const Journal& journal,
                    const OptimizerOptions& options) {
  if (!options.Enables(rule)) return rule + " is switched off\n";
  std::vector<std::string> numbers;
  for (size_t i = 0; i < journal.applications.size(); ++i) {
    if (journal.applications[i].rule == rule) numbers.push_back(fmt::format("#{}", i + 1));
  }
  if (!numbers.empty()) return fmt::format("{} fired: {}\n", rule, Joined(numbers, ", "));
  if (journal.applications.size() >= options.rule_limit)
    return rule + " did not fire within the rule limit\n";
  return rule + (journal.refusals.empty() ? " did not fire: its pattern matched nowhere\n"
                                          : " did not fire\n");
}

}  // namespace

absl::StatusOr<std::string> ExplainReport(const Query& query, const OptimizerOptions& options,
                                          ExplainOptions how) {
  return Guarded(&query.source, [&] {
    const bool as_json = how.format == ExplainOptions::Format::kJson;
    Journal journal{.detailed = as_json};
    const Optimizer optimizer(query.WithoutExplain(), options, &journal);
    Profile counts;
    if (how.analyze) counts = ProfileOf(optimizer.best(), query.tables, how);
    const Profile* actual = how.analyze ? &counts : nullptr;
    return as_json ? optimizer.ReportAsJson(Trim(query.source.text()), actual)
                   : optimizer.Report(actual);
  });
}

absl::StatusOr<std::string> TraceText(const Query& query, const OptimizerOptions& options) {
  Journal journal{.detailed = true};
  absl::Status status =
      Guarded(&query.source, [&] { Optimizer(query.WithoutExplain(), options, &journal).best(); });
  // Where a rule broke the plan, the trace up to it is what is wanted most.
  if (!status.ok() && !absl::IsInternal(status)) return status;
  std::string text;
  size_t number = 0;
  for (const Application& application : journal.applications) {
    text += fmt::format("#{} {} ({})\n{}", ++number, application.rule, application.stage,
                        application.Diff());
  }
  return number == 0 ? "no rule fired\n\n" : text + '\n';
}

absl::StatusOr<std::string> WhyNotText(const Query& query, const std::string& rule,
                                       const OptimizerOptions& options) {
  return Guarded(&query.source, [&] {
    Journal journal{.watched_rule = rule};
    Optimizer(query.WithoutExplain(), options, &journal).best();
    std::vector<std::string> lines;
    for (const Refusal& refusal : journal.refusals) {
      const Place place = query.source.PlaceOf(refusal.span);
      std::string line = fmt::format(
          "{}:{}:{}: {} {} declined {}\n", Printable(place.file), place.line, place.column,
          refusal.is_guard ? "guard" : "policy", refusal.name, refusal.about);
      // The memo meets the same thing in many forms.
      if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    }
    return Verdict(rule, journal, options) + Joined(lines, "");
  });
}

}  // namespace qe
