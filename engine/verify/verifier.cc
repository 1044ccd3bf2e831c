#include "engine/verify/verifier.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/properties/validator.h"
#include "engine/plan/text/printer.h"
#include "engine/types/metric_text.h"
#include "engine/vectorized/promql/executor.h"
#include "engine/verify/paths.h"
#include "engine/verify/property_checker.h"
#include "engine/verify/steps.h"

namespace qe {
namespace {

using Kind = Mismatch::Kind;

bool HasCorrelatedSubquery(const Operator& root) {
  bool found = false;
  ForEachOperator(root, [&](const Operator& op) {
    found = found || std::ranges::any_of(SubplansOf(op), &Subplan::is_correlated);
  });
  return found;
}

// Morsels and vectors have one to three rows, or for a large input as many times a 64th of it.
VectorSettings StressFor(uint64_t draw, size_t most_rows) {
  constexpr size_t kFewRows = 200;
  const size_t unit = most_rows <= kFewRows ? 1 : std::min<size_t>(most_rows / 64, 1024);
  return {.morsel_size = unit * (1 + draw % 3),
          .vector_size = unit * (1 + draw / 3 % 3),
          .stress = 1 + draw / 9 % 9999};
}

}  // namespace

class Verifier::Run {
 public:
  Run(Verifier& verifier, const Tables& tables, const VerifyOptions& options)
      : verifier_(verifier), tables_(tables), options_(options), steps_(options.oracle_steps) {}

  Verdict Verify(const OperatorPtr& bound) && {
    try {
      CheckBound(bound);
      CheckOptimized(bound);
      CheckSteps(bound);
    } catch (const Mismatch& mismatch) {
      Report(mismatch);
    } catch (const Error& error) {
      if (error.category() == ErrorCategory::kLimit) {
        verdict_.gaps.push_back(fmt::format("stopped at {}: {}", name_, error.what()));
      } else {
        Report({Kind::kInvariant, error.what()});
      }
    }
    for (const Application& application : journal_.applications)
      verdict_.applications.push_back(application.rule);
    return std::move(verdict_);
  }

 private:
  void Report(Mismatch mismatch) {
    mismatch.text =
        fmt::format("{}: {}\n{}", name_, Printable(mismatch.text), plan_ ? PrintTree(plan_) : "");
    mismatch.plan = plan_;
    verdict_.mismatch = std::move(mismatch);
  }

  void CheckBound(const OperatorPtr& bound) {
    reference_ = RunOnEveryPath("the bound plan", bound);
    if (const auto* rows = std::get_if<Rows>(&reference_)) {
      verdict_.answer = *rows;
      contract_.emplace(bound, *rows, [&](const Operator& unlimited) {
        PropertyChecker checker(steps_);
        return RowsOf(Interpret(unlimited, tables_, &checker));
      });
    } else {
      verdict_.error = std::get<std::string>(reference_);
    }
  }

  void CheckOptimized(const OperatorPtr& bound) {
    name_ = "the optimizer";
    plan_ = nullptr;
    OptimizerOptions checked = options_.optimizer;
    checked.validates_rules = true;
    const Optimizer optimizer(bound, checked, &journal_);
    const Alternatives alternatives = optimizer.AllAlternatives(
        {.per_group = options_.alternatives, .total = options_.alternatives, .samples = true});
    if (!alternatives.complete()) {
      verdict_.sampled = true;
      verdict_.gaps.push_back(
          fmt::format("the memo has more alternatives than the {} that were sampled",
                      alternatives.plans.size()));
    }

    CheckEquivalent("the rewritten plan", optimizer.rewritten());
    CheckEquivalent("the best plan", optimizer.best());
    for (const OperatorPtr& plan : alternatives.plans) {
      CheckEquivalent(fmt::format("{}alternative {}", verdict_.sampled ? "sampled " : "",
                                  verdict_.alternatives),
                      plan);
      ++verdict_.alternatives;
    }
  }

  void CheckSteps(const OperatorPtr& bound) {
    const std::vector<Step> steps = StepsOf(bound, tables_);
    bool any_fails = false;
    for (const auto& [time, plan] : steps) {
      name_ = "the instant query at " + FormatSeconds(time);
      plan_ = plan;
      PropertyChecker budget(steps_);
      const Outcome instant = OutcomeOnOracle(*plan, tables_, budget);
      if (auto mismatch =
              verifier_.CompareWith(instant, Lower(plan), tables_, verifier_.one_thread_, {}))
        throw Mismatch(*mismatch);
      any_fails = any_fails || std::holds_alternative<std::string>(instant);
      if (verdict_.error) continue;
      const Outcome expected = SamplesAt(reference_, time);
      const Outcome actual = SamplesAt(instant, time);
      const auto breach = CompareOutcomes(expected, actual, [&](const Rows& rows) {
        return CompareExactly(std::get<Rows>(expected), rows, plan->columns());
      });
      if (breach)
        throw Mismatch{Kind::kStep, "against the range query: " + *breach, plan, expected, actual};
    }
    if (steps.empty() || !verdict_.error || any_fails || MayFailOnlyAsRange(*bound)) return;
    name_ = "the range query";
    plan_ = bound;
    throw Mismatch{Kind::kStep, "no step fails by itself, but together they do: " + *verdict_.error,
                   bound, reference_, Rows()};
  }

  void CheckEquivalent(std::string name, const OperatorPtr& plan) {
    // The bound, rewritten and best plans often come again.
    const auto is_same = [&](const OperatorPtr& done) { return SamePlan(*done, *plan); };
    const std::span done(verdict_.plans);
    if (std::ranges::any_of(done.first(std::min<size_t>(3, done.size())), is_same)) return;

    const Outcome outcome = RunOnEveryPath(std::move(name), plan);
    if (plan->columns() != verdict_.plans[0]->columns())
      throw Mismatch{Kind::kInvariant, "its columns are not the bound plan's"};
    const auto meets_contract = [&](const Rows& rows) { return contract_->FindBreach(rows); };
    if (const auto breach = CompareOutcomes(reference_, outcome, meets_contract)) {
      throw Mismatch{Kind::kPlan, "against the bound plan: " + *breach, plan, reference_, outcome};
    }
  }

  Outcome RunOnEveryPath(std::string name, const OperatorPtr& plan) {
    name_ = std::move(name);
    plan_ = plan;
    Validate(*plan);
    const uint64_t steps_before = steps_;
    PropertyChecker checker(steps_);
    Outcome oracle = OutcomeOnOracle(*plan, tables_, checker);
    ++verdict_.paths;
    if (checker.is_at_ref())
      throw Mismatch{Kind::kInvariant, "the shared rows have changed: " + *checker.breach()};
    if (checker.breach())
      throw Mismatch{Kind::kProperty, "a derived property is wrong: " + *checker.breach()};
    if (!options_.runs_only_oracle) {
      // It depends on this plan alone, so that a bisection meets the same path again.
      const uint64_t draw = HashCombine(steps_before - steps_, plan->properties().depth);
      RunVectorized(plan, oracle, draw, checker.most_rows());
    }
    verdict_.plans.push_back(plan);
    return oracle;
  }

  void RunVectorized(const OperatorPtr& plan, const Outcome& oracle, uint64_t draw,
                     size_t most_rows) {
    const PhysicalOperator lowered = LowerChecked(plan);
    const auto check = [&](ThreadPool& pool, VectorSettings settings) {
      ++verdict_.paths;
      settings.log = options_.fast_paths;
      if (auto mismatch = verifier_.CompareWith(oracle, lowered, tables_, pool, settings))
        throw Mismatch(*mismatch);
    };
    check(verifier_.one_thread_, {});
    // Waking real threads takes longer than a small plan does, so only a few plans get them.
    constexpr size_t kPlansPerRealThreads = 16;
    check(draw % kPlansPerRealThreads == 0 ? verifier_.three_threads_ : verifier_.three_simulated_,
          StressFor(draw / kPlansPerRealThreads, most_rows));
    if (LanguageOf(*plan) != Language::kSql) return;
    const uint64_t other_draw = HashCombine(draw, most_rows);
    VectorSettings spilling = StressFor(other_draw / kPlansPerRealThreads, 4 * most_rows);
    spilling.spills = true;
    check(other_draw % kPlansPerRealThreads == 0 ? verifier_.three_threads_
                                                 : verifier_.three_simulated_,
          spilling);
  }

  // Lowering must refuse a residual correlated subquery if asked to, and nothing else.
  PhysicalOperator LowerChecked(const OperatorPtr& plan) {
    const bool must_refuse = HasCorrelatedSubquery(*plan);
    try {
      PhysicalOperator lowered = Lower(plan, Residuals::kRefuse);
      if (must_refuse)
        throw Mismatch{Kind::kInvariant, "lowering did not refuse its correlated subquery"};
      return lowered;
    } catch (const Error& error) {
      if (!must_refuse || error.category() != ErrorCategory::kUnsupported) throw;
    }
    ++verdict_.refusals;
    return Lower(plan, Residuals::kRunPerKey);
  }

  Verifier& verifier_;
  const Tables& tables_;
  const VerifyOptions& options_;
  uint64_t steps_;
  Verdict verdict_;
  Journal journal_;
  Outcome reference_;
  std::optional<Contract> contract_;
  // What is being checked.
  std::string name_;
  OperatorPtr plan_;
};

Verdict Verifier::Verify(const OperatorPtr& bound, const Tables& tables,
                         const VerifyOptions& options) {
  if (bound->As<Explain>() != nullptr) return {.gaps = {"EXPLAIN runs no plan"}};
  const WatchedWork watched = Watch();
  return Run(*this, tables, options).Verify(bound);
}

std::optional<Mismatch> Verifier::CompareEngines(const OperatorPtr& plan, const Tables& tables,
                                                 size_t threads, VectorSettings settings) {
  const WatchedWork watched = Watch();
  uint64_t steps = VerifyOptions().oracle_steps;
  PropertyChecker budget(steps);
  const Outcome oracle = OutcomeOnOracle(*plan, tables, budget);
  const PhysicalOperator lowered = Lower(plan);
  if (threads == 1) return CompareWith(oracle, lowered, tables, one_thread_, settings);
  if (auto mismatch = CompareWith(oracle, lowered, tables, three_simulated_, settings))
    return mismatch;
  return CompareWith(oracle, lowered, tables, three_threads_, settings);
}

std::optional<Mismatch> Verifier::CompareWith(const Outcome& oracle, const PhysicalOperator& plan,
                                              const Tables& tables, ThreadPool& pool,
                                              VectorSettings settings) {
  const Outcome vectorized = OutcomeOf([&] {
    return LanguageOf(*plan.logical) == Language::kSql
               ? execute_(plan, tables, pool, settings)
               : BatchOf(ExecutePromql(plan, tables, pool, settings));
  });
  const std::optional<std::string> difference =
      CompareOutcomes(oracle, vectorized, [&](const Rows& rows) {
        return CompareExactly(std::get<Rows>(oracle), rows, plan.logical->columns());
      });
  if (!difference) return std::nullopt;
  settings.log = nullptr;
  const std::string text = fmt::format("vectorized with {}, against the oracle: {}",
                                       SpellPath(pool.size(), settings), *difference);
  return Mismatch{Kind::kEngine, text, plan.logical, oracle, vectorized, pool.size(), settings};
}

std::string Verdict::Summary() const {
  const std::string counts =
      fmt::format("plans={} alternatives={} paths={}", plans.size(), alternatives, paths);
  if (mismatch) return "mismatch: " + counts;
  return gaps.empty() ? "verified: " + counts
                      : fmt::format("incomplete: {}; {}", counts, Joined(gaps, "; "));
}

}  // namespace qe
