#include "engine/session/planning.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/optimizer/rule_list.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/text/table_text.h"
#include "engine/session/status.h"

namespace qe {
namespace {

bool IsExplain(const Query& query) { return query.plan.root->As<Explain>() != nullptr; }

OperatorPtr Choose(const Optimizer& optimizer, PlanChoice choice) {
  switch (choice.stage) {
    case Stage::kRewritten: return optimizer.rewritten();
    case Stage::kBound:
    case Stage::kCanonical: return optimizer.Canonical();
    case Stage::kBest: return optimizer.best();
    case Stage::kAlternative: break;
  }
  constexpr size_t kLastReachable = 99'999;
  const size_t count = std::min(choice.alternative, kLastReachable) + 1;
  const std::vector<OperatorPtr> plans = optimizer.AllAlternatives({count, count}).plans;
  if (choice.alternative >= plans.size()) {
    Fail(ErrorCategory::kInput, std::nullopt, "there is no alternative {}: this query's last is {}",
         choice.alternative, plans.size() - 1);
  }
  return plans[choice.alternative];
}

// A plan that was read back has premises already, and whatever is made of it inherits them.
Premises WithInherited(Premises found, const Query& query) {
  for (const TableSchemaPtr& table : query.Schemas()) {
    for (const ObservedFact& fact : query.PremisesOn(*table)) {
      if (std::ranges::count(found[table->name], fact) == 0) found[table->name].push_back(fact);
    }
  }
  return found;
}

absl::Status CheckNames(std::span<const std::string> names, bool of_guards) {
  if (names.empty()) return absl::OkStatus();
  std::vector<std::string> known = ListRules(Language::kSql);
  std::ranges::move(ListRules(Language::kPromql), std::back_inserter(known));
  std::erase_if(known, [&](const std::string& name) {
    return (name.find('.') != std::string::npos) != of_guards;
  });
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    const std::string hint = Suggest(name, known);
    return absl::InvalidArgumentError(fmt::format(
        "there is no {} {}; {}", of_guards ? "guard" : "rule", Printable(QuoteBriefly(name)),
        hint.empty() ? "see qe-plan --list-rules" : hint));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckOptions(const OptimizerOptions& options) {
  absl::Status status = CheckNames(options.disabled_rules, /*of_guards=*/false);
  if (options.only_rules) status.Update(CheckNames(*options.only_rules, /*of_guards=*/false));
  status.Update(CheckNames(options.dropped_guards, /*of_guards=*/true));
  return status;
}

absl::StatusOr<Query> Optimize(const Query& query, PlanChoice choice,
                               const OptimizerOptions& options) try {
  if (IsExplain(query) || choice.stage == Stage::kBound) return query;
  return Guarded(&query.source, [&] {
    return query.WithPlan({Choose(Optimizer(query.plan.root, options), choice), choice.stage});
  });
} catch (...) {
  return StatusOfException(&query.source);
}

absl::StatusOr<Query> PlanToRun(const Query& query, PlanChoice choice,
                                const OptimizerOptions& options) try {
  if (choice.stage == Stage::kBest && query.plan.stage != Stage::kBound) return query;
  return Optimize(query, choice, options);
} catch (...) {
  return StatusOfException(&query.source);
}

absl::StatusOr<Query> OptimizeToSave(const Query& query, PlanChoice choice,
                                     const OptimizerOptions& options) {
  absl::StatusOr<Query> planned = Optimize(query, choice, options);
  if (!planned.ok() || planned->premises) return planned;
  return Guarded(&query.source, [&] {
    const Premises premises = FindPremises(query.plan.root, [&](const OperatorPtr& root) {
      return std::vector{Choose(Optimizer(root, options), choice)};
    });
    return query.WithPlan(planned->plan, WithInherited(premises, query));
  });
}

absl::StatusOr<Query> ForAnyData(const Query& query) {
  return Guarded(&query.source, [&] {
    for (const TableSchemaPtr& table : query.Schemas()) {
      const std::vector<ObservedFact> premises = query.PremisesOn(*table);
      if (premises.empty()) continue;
      throw Error(ErrorCategory::kInput,
                  fmt::format("the plan holds only while table '{}' has {}", table->name,
                              PrintFact(*table, premises[0])),
                  std::nullopt, "start from the query or from qe-bind's plan, or pass --observed");
    }
    return query.WithPlan({TrustingOnly(query.plan.root, {}), query.plan.stage}, Premises());
  });
}

absl::StatusOr<AlternativeQueries> ListAlternativesToSave(const Query& query,
                                                          const OptimizerOptions& options) {
  absl::StatusOr<AlternativeQueries> list = ListAlternatives(query, options);
  if (!list.ok() || IsExplain(query)) return list;
  return Guarded(&query.source, [&] {
    const Premises premises = FindPremises(query.plan.root, [&](const OperatorPtr& root) {
      return Optimizer(root, options).AllAlternatives().plans;
    });
    for (Query& alternative : list->queries) alternative.premises = WithInherited(premises, query);
    return *std::move(list);
  });
}

absl::StatusOr<AlternativeQueries> ListAlternatives(const Query& query,
                                                    const OptimizerOptions& options) try {
  if (IsExplain(query)) return AlternativeQueries{{query}, true};
  return Guarded(&query.source, [&] {
    const Alternatives alternatives = Optimizer(query.plan.root, options).AllAlternatives();
    AlternativeQueries list{.complete = alternatives.complete()};
    for (const OperatorPtr& root : alternatives.plans) {
      list.queries.push_back(query.WithPlan({root, Stage::kAlternative}));
    }
    return list;
  });
} catch (...) {
  return StatusOfException(&query.source);
}

absl::StatusOr<std::string> MemoText(const Query& query, const OptimizerOptions& options) {
  return Guarded(&query.source,
                 [&] { return Optimizer(query.WithoutExplain(), options).MemoText(); });
}

absl::StatusOr<std::string> PhysicalText(const Query& query, const OptimizerOptions& options) try {
  const absl::StatusOr<Query> best =
      PlanToRun(query.WithPlan({query.WithoutExplain(), query.plan.stage}), {}, options);
  if (!best.ok()) return best.status();
  return Guarded(&query.source, [&] { return PrintPhysicalPlan(Lower(best->plan.root)); });
} catch (...) {
  return StatusOfException(&query.source);
}

absl::StatusOr<std::string> ExplainText(const Query& query, const OptimizerOptions& options) {
  return Guarded(&query.source,
                 [&] { return Optimizer(query.WithoutExplain(), options).Report(); });
}

}  // namespace qe
