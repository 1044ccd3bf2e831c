#include "engine/verify/verifier.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/printer.h"
#include "engine/plan/validator.h"
#include "engine/vectorized/executor.h"
#include "engine/verify/property_checker.h"

namespace qe {
namespace {

// Rows, or the message of a runtime error.
using Outcome = std::variant<Rows, std::string>;

// Ends the verification.
struct Mismatch {
  std::string what;
};

Outcome OutcomeOf(absl::FunctionRef<ColumnarBatch()> run) {
  try {
    return RowsOf(run());
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kRuntime) throw;
    return error.what();
  }
}

// Which of several errors comes first may depend on the plan, so only failing as such is compared.
std::optional<std::string> CompareOutcomes(
    const Outcome& expected, const Outcome& actual,
    absl::FunctionRef<std::optional<std::string>(const Rows&)> compare_rows) {
  const auto* expected_error = std::get_if<std::string>(&expected);
  if (const auto* rows = std::get_if<Rows>(&actual)) {
    if (expected_error == nullptr) return compare_rows(*rows);
    return "it succeeds, and should fail with: " + *expected_error;
  }
  if (expected_error != nullptr) return std::nullopt;
  return "it should succeed, and fails with: " + std::get<std::string>(actual);
}

bool HasCorrelatedSubquery(const Operator& root) {
  bool found = false;
  ForEachOperator(root, [&](const Operator& op) {
    found = found || std::ranges::any_of(SubplansOf(op), &Subplan::is_correlated);
  });
  return found;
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
    } catch (const Mismatch& mismatch) {
      Report(mismatch.what);
    } catch (const Error& error) {
      if (error.category() == ErrorCategory::kLimit) {
        verdict_.gaps.push_back(fmt::format("stopped at {}: {}", name_, error.what()));
      } else {
        Report(error.what());
      }
    }
    return std::move(verdict_);
  }

 private:
  void Report(std::string_view what) {
    verdict_.mismatch =
        fmt::format("{}: {}\n{}", name_, Printable(what), plan_ ? PrintTree(plan_) : "");
  }

  void CheckBound(const OperatorPtr& bound) {
    reference_ = RunOnEveryPath("the bound plan", bound);
    if (const auto* rows = std::get_if<Rows>(&reference_)) {
      verdict_.answer = *rows;
      contract_.emplace(bound, *rows, [&](const Operator& unlimited) {
        PropertyChecker checker(steps_);
        return RowsOf(Interpret(unlimited, tables_, &checker));
      });
    }
  }

  void CheckOptimized(const OperatorPtr& bound) {
    name_ = "the optimizer";
    plan_ = nullptr;
    OptimizerOptions checked = options_.optimizer;
    checked.validates_rules = true;
    const Optimizer optimizer(bound, checked);
    verdict_.applications = optimizer.applications();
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

  void CheckEquivalent(std::string name, const OperatorPtr& plan) {
    // The bound, rewritten and best plans often come again.
    const auto is_same = [&](const OperatorPtr& done) { return SamePlan(*done, *plan); };
    const std::span done(verdict_.plans);
    if (std::ranges::any_of(done.first(std::min<size_t>(3, done.size())), is_same)) return;

    const Outcome outcome = RunOnEveryPath(std::move(name), plan);
    if (plan->columns() != verdict_.plans[0]->columns())
      throw Mismatch{"its columns are not the bound plan's"};
    Require("against the bound plan", CompareOutcomes(reference_, outcome, [&](const Rows& rows) {
              return contract_->FindBreach(rows);
            }));
  }

  Outcome RunOnEveryPath(std::string name, const OperatorPtr& plan) {
    name_ = std::move(name);
    plan_ = plan;
    Validate(*plan);
    PropertyChecker checker(steps_);
    Outcome oracle = OutcomeOf([&] { return Interpret(*plan, tables_, &checker); });
    ++verdict_.paths;
    Require("a derived property is wrong", checker.breach());

    const PhysicalOperator lowered = LowerChecked(plan);
    const auto check = [&](ThreadPool& pool, VectorSettings settings) {
      const Outcome vectorized =
          OutcomeOf([&] { return ExecuteVectorized(lowered, tables_, pool, settings); });
      ++verdict_.paths;
      const std::optional<std::string> difference =
          CompareOutcomes(oracle, vectorized, [&](const Rows& rows) {
            return CompareExactly(std::get<Rows>(oracle), rows, plan->columns());
          });
      if (!difference) return;
      Require(
          fmt::format(
              "vectorized with --threads {} --morsel-size {} --vector-size {}, against the oracle",
              pool.size(), settings.morsel_size, settings.vector_size),
          difference);
    };
    check(verifier_.one_thread_, {});
    const size_t turn = verdict_.plans.size() + plan->columns().size();
    check(verifier_.three_threads_, {1 + turn % 3, 1 + turn / 3 % 3});
    verdict_.plans.push_back(plan);
    return oracle;
  }

  // Lowering must refuse a residual correlated subquery if asked to, and nothing else.
  PhysicalOperator LowerChecked(const OperatorPtr& plan) {
    const bool must_refuse = HasCorrelatedSubquery(*plan);
    try {
      PhysicalOperator lowered = Lower(plan, Residuals::kRefuse);
      if (must_refuse) throw Mismatch{"lowering did not refuse its correlated subquery"};
      return lowered;
    } catch (const Error& error) {
      if (!must_refuse || error.category() != ErrorCategory::kUnsupported) throw;
    }
    ++verdict_.refusals;
    return Lower(plan, Residuals::kRunPerKey);
  }

  static void Require(std::string_view check, const std::optional<std::string>& breach) {
    if (breach) throw Mismatch{fmt::format("{}: {}", check, *breach)};
  }

  Verifier& verifier_;
  const Tables& tables_;
  const VerifyOptions& options_;
  uint64_t steps_;
  Verdict verdict_;
  Outcome reference_;
  std::optional<Contract> contract_;
  // What is being checked.
  std::string name_;
  OperatorPtr plan_;
};

Verdict Verifier::Verify(const OperatorPtr& bound, const Tables& tables,
                         const VerifyOptions& options) {
  if (bound->As<Explain>() != nullptr) return {.gaps = {"EXPLAIN runs no plan"}};
  return Run(*this, tables, options).Verify(bound);
}

std::string Verdict::Summary() const {
  const std::string counts =
      fmt::format("plans={} alternatives={} paths={}", plans.size(), alternatives, paths);
  if (mismatch) return "mismatch: " + counts;
  return gaps.empty() ? "verified: " + counts
                      : fmt::format("incomplete: {}; {}", counts, Joined(gaps, "; "));
}

}  // namespace qe
