#include "engine/session/race.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/base/watch.h"
#include "engine/optimizer/optimizer.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/text/printer.h"
#include "engine/session/status.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

using RaceTime = std::chrono::duration<double, std::milli>;

struct Racer {
  std::string name;
  OperatorPtr plan;
  RaceTime time = RaceTime::max();  // It stays so if no run ends.
  std::string failure;
};

// The chosen plan, and then the alternatives that the cost model likes best.
std::vector<Racer> RacersOf(Optimizer& optimizer, size_t most) {
  Alternatives all = optimizer.AllAlternatives();
  // The first plans of a large memo are all much alike, so some are drawn from all over it instead.
  // Those have no number that `qe-run --plan` would take.
  const bool has_numbers = all.complete();
  if (!has_numbers) all = optimizer.AllAlternatives({.samples = true});
  std::vector<Racer> listed;
  listed.reserve(all.plans.size());
  for (const OperatorPtr& plan : all.plans)
    listed.push_back({fmt::format("{}{}", has_numbers ? "" : "sample ", listed.size()), plan});
  const CostModel& model = optimizer.cost_model();
  std::ranges::stable_sort(listed, [&](const Racer& a, const Racer& b) {
    return model.Prefers(model.EstimateRoot(a.plan), model.EstimateRoot(b.plan));
  });

  std::vector<Racer> racers = {{"chosen", optimizer.best()}};
  std::set<std::string> seen = {PrintTree(optimizer.best())};
  for (Racer& racer : listed) {
    if (racers.size() > most) break;
    racer.plan = optimizer.Finished(racer.plan);
    if (seen.insert(PrintTree(racer.plan)).second) racers.push_back(std::move(racer));
  }
  return racers;
}

// The best of a few runs, since the first may read files and warm caches for the others.
void TimeRacer(Racer& racer, const Tables& tables, ThreadPool& pool, const Budget& budget) {
  constexpr int kRuns = 3;
  static const std::atomic<bool> kNeverCancelled = false;
  const PhysicalOperator lowered = Lower(racer.plan);
  const Watch* outer = Watch::Current();
  for (int run = 0; run < kRuns; ++run) {
    std::optional<Watch> capped;
    std::optional<Watch::Scope> scope;
    if (budget.time) {
      scope.emplace(&capped.emplace(budget, outer != nullptr ? outer->cancelled() : kNeverCancelled,
                                    outer != nullptr ? outer->accountant() : nullptr));
    }
    const auto start = std::chrono::steady_clock::now();
    RunUnread(lowered, tables, pool);
    racer.time = std::min<RaceTime>(racer.time, std::chrono::steady_clock::now() - start);
  }
}

std::string RaceTable(const std::vector<Racer>& racers, const CostModel& model, RaceTime cap) {
  std::string text = fmt::format("{:<12}{:>16}{:>12}\n", "plan", "cost", "ms");
  for (const auto& [name, plan, time, failure] : racers) {
    const std::string outcome = time != RaceTime::max() ? fmt::format("{:.2f}", time.count())
                                : failure.empty()       ? fmt::format("> {:.0f}", cap.count())
                                                        : "failed";
    text += fmt::format("{:<12}{:>16.6g}{:>12}{}\n", name, model.EstimateRoot(plan).cost, outcome,
                        failure.empty() ? "" : "  " + Printable(failure));
  }
  return text;
}

}  // namespace

absl::StatusOr<std::string> RaceReport(const Query& query, const OptimizerOptions& options,
                                       const RaceOptions& how) {
  return Guarded(&query.source, [&] {
    Optimizer optimizer(query.WithoutExplain(), options);
    std::vector<Racer> racers = RacersOf(optimizer, how.plans);
    ThreadPool pool(how.threads);
    TimeRacer(racers[0], query.tables, pool, {});
    const RaceTime chosen = racers[0].time;

    constexpr std::chrono::milliseconds kSlack(50);
    const auto cap =
        how.cap.value_or(std::chrono::ceil<std::chrono::milliseconds>(2 * chosen) + kSlack);
    for (Racer& racer : std::span(racers).subspan(1)) {
      const auto start = std::chrono::steady_clock::now();
      try {
        TimeRacer(racer, query.tables, pool, {.time = cap});
      } catch (const Stopped& stopped) {
        if (std::chrono::steady_clock::now() - start < cap) racer.failure = stopped.reason;
      } catch (const Error& error) {
        racer.failure = error.what();
      }
      Checkpoint();  // The statement's own timeout, or a cancellation, ends the race.
    }
    std::ranges::stable_sort(racers, {}, &Racer::time);

    const std::string table = RaceTable(racers, optimizer.cost_model(), cap);
    const Racer& fastest = racers[0];
    if (fastest.plan == optimizer.best())
      return table + fmt::format("the chosen plan is the fastest of {}\n", racers.size());
    return table + fmt::format("the chosen plan takes {:.2f}x the time of plan {}:\n{}",
                               chosen / fastest.time, fastest.name,
                               Indented(PrintTree(fastest.plan)));
  });
}

}  // namespace qe
