#include "engine/verify/bisect.h"

#include <set>

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/promql/nodes.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

std::string Section(std::string_view title, std::string_view lines) {
  return fmt::format("{}:\n{}", title, Indented(lines));
}

// Whether `op` reads shared rows that it does not define.
bool HasFreeRef(const Operator& op) {
  std::set<std::string> undefined;
  ForEachOperator(op, [&](const Operator& part) {
    if (const auto* ref = part.As<Ref>()) undefined.insert(ref->name);
    if (const auto* with = part.As<With>()) undefined.erase(with->name);
    if (const auto* recursive = part.As<Recursive>()) undefined.erase(recursive->name);
  });
  return !undefined.empty();
}

// A plan that runs one part of `whole` by itself, or null if there is none.
OperatorPtr PlanFor(const OperatorPtr& part, const OperatorPtr& whole) {
  if (const auto* request = promql::As<promql::Request>(*whole)) {
    if (part->properties().kind != ResultKind::kInstantVector) return nullptr;
    return whole->With(promql::MakePayload({*request}), {part});
  }
  if (!OuterReferences(*part).empty()) return nullptr;
  OperatorPtr plan =
      HasFreeRef(*part) ? MapBelowWiths(whole, [&](const OperatorPtr&) { return part; }) : part;
  return HasFreeRef(*plan) ? nullptr : plan;
}

// Inputs come before their operators, so the first that differs is a lowest one.
Culprit BlameOperator(Verifier& verifier, const Mismatch& whole, const Tables& tables) {
  std::optional<Mismatch> lowest;
  OperatorPtr culprit = whole.plan;
  ForEachOperator(*whole.plan, [&](const Operator& op) {
    if (lowest) return;
    OperatorPtr part = op.WithInputs(op.inputs());
    const OperatorPtr plan = PlanFor(part, whole.plan);
    if (plan == nullptr) return;
    try {
      lowest = verifier.CompareEngines(plan, tables, whole.threads, whole.settings);
    } catch (const Error& error) {
      // Without its LIMIT, a generate_series or a recursion may have no end.
      if (error.category() != ErrorCategory::kLimit) throw;
    }
    if (lowest) culprit = part;
  });
  const Mismatch& found = lowest ? *lowest : whole;
  return {"vectorized", "",
          fmt::format("stage: vectorized\noperator: {}\nwith: {}\n",
                      PlanPrinter(found.plan).Fields(*culprit),
                      SpellPath(whole.threads, whole.settings)) +
              Section("its plan", PrintTree(found.plan)) +
              Section("rows (- the oracle's, + the vectorized engine's)",
                      DiffOutcomes(found.expected, found.actual, found.plan->columns()))};
}

Journal DetailedJournal(const OperatorPtr& bound, OptimizerOptions options) {
  options.validates_rules = true;
  Journal journal{.detailed = true};
  try {
    Optimizer(bound, std::move(options), &journal).best();
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kInternal) throw;
  }
  return journal;
}

Culprit BlameRule(const Application& application, size_t number, const Mismatch& mismatch) {
  std::string report = fmt::format("stage: {}\nrule: {}\napplication: {}\n", application.stage,
                                   application.rule, number) +
                       Section("plan (- before, + after)", application.Diff());
  report +=
      mismatch.kind == Mismatch::Kind::kPlan
          ? Section("rows (- right, + wrong)",
                    DiffOutcomes(mismatch.expected, mismatch.actual, mismatch.plan->columns()))
          : Section("error", mismatch.text);
  return {std::string(application.stage), std::string(application.rule), std::move(report)};
}

}  // namespace

std::optional<Culprit> Bisect(Verifier& verifier, const OperatorPtr& bound, const Tables& tables,
                              VerifyOptions options) {
  Verdict verdict = verifier.Verify(bound, tables, options);
  if (!verdict.mismatch) return std::nullopt;
  Mismatch mismatch = *std::move(verdict.mismatch);
  // Every limit below `low` passes, as far as is known, and `high` fails.
  size_t high = verdict.applications.size();
  for (size_t low = 0; low < high;) {
    options.optimizer.rule_limit = low + (high - low) / 2;
    if (std::optional<Mismatch> found = verifier.Verify(bound, tables, options).mismatch) {
      mismatch = *std::move(found);
      high = options.optimizer.rule_limit;
    } else {
      low = options.optimizer.rule_limit + 1;
    }
  }

  if (mismatch.kind == Mismatch::Kind::kEngine) return BlameOperator(verifier, mismatch, tables);
  if (mismatch.kind == Mismatch::Kind::kProperty || high == 0) {
    const std::string stage = mismatch.kind == Mismatch::Kind::kProperty ? "properties"
                              : mismatch.kind == Mismatch::Kind::kStep   ? "steps"
                                                                         : "invariant";
    return Culprit{stage, "", fmt::format("stage: {}\n{}", stage, Section("error", mismatch.text))};
  }
  options.optimizer.rule_limit = high;
  return BlameRule(DetailedJournal(bound, options.optimizer).applications.at(high - 1), high,
                   mismatch);
}

}  // namespace qe
