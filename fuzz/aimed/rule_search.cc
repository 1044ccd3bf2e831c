#include "fuzz/aimed/rule_search.h"

#include <algorithm>

#include "engine/base/hash.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/properties/properties.h"
#include "engine/session/script.h"
#include "fuzz/aimed/mutations.h"
#include "fuzz/seeds.h"

namespace qe::fuzz {
namespace {

// In a longer query, one error or one empty table mostly hides whatever the rule did.
constexpr size_t kLongestText = 500;

struct Reaction {
  bool fired = false;
  std::vector<Refusal> refusals;
};

// Many small memos find more than a few large ones.
OptimizerOptions WithShortExploration(OptimizerOptions options) {
  options.exploration_budget = std::min<size_t>(options.exploration_budget, 100);
  return options;
}

Reaction ReactionOf(const std::string& rule, const OperatorPtr& plan, OptimizerOptions options) {
  Journal journal{.watched_rule = rule};
  try {
    Optimizer(plan, WithShortExploration(std::move(options)), &journal).best();
  } catch (const Error& error) {
    // The verifier meets a broken invariant again, and reports it.
    return {.fired = error.category() == ErrorCategory::kInternal};
  }
  return {std::ranges::count(journal.applications, rule, &Application::rule) > 0,
          std::move(journal.refusals)};
}

// A trait is a list of small numbers, of which only the hash is kept.
template <typename... Parts>
uint64_t Trait(Parts... parts) {
  uint64_t hash = sizeof...(parts);
  ((hash = HashCombine(hash, static_cast<uint64_t>(parts))), ...);
  return hash;
}

uint64_t TraitOf(const Operator& op) {
  const JoinKind kind = op.As<Join>() != nullptr ? op.As<Join>()->kind : JoinKind::kInner;
  return Trait(op.payload().index(), kind, CanFail(op), IsPinned(op.order()));
}

// Each operator paired with each of its inputs, its keys' sizes and its kinds of expression.
std::vector<uint64_t> TraitsOf(const Operator& plan) {
  std::vector<uint64_t> traits;
  ForEachOperator(plan, [&](const Operator& op) {
    const uint64_t own = TraitOf(op);
    for (size_t i = 0; i < op.inputs().size(); ++i)
      traits.push_back(Trait(own, i, TraitOf(*op.input(i))));
    for (const std::vector<ColumnId>& key : op.properties().keys)
      traits.push_back(Trait(own, key.size()));
    ForEachExpr(op, [&](const ScalarExpr& expr) {
      const auto is_double = [](const Column& read) { return read.type() == kDouble; };
      traits.push_back(
          Trait(own, expr.payload().index(), expr.has_subquery(), AnyColumn(expr, is_double)));
    });
  });
  return traits;
}

}  // namespace

OptimizerOptions RuleSearch::OptionsFor(const Specimen& specimen) const {
  OptimizerOptions options = settings_.optimizer;
  if (specimen.runs_rule_alone) options.only_rules = {{settings_.rule}};
  return options;
}

bool RuleSearch::IsNearMiss(const Specimen& specimen) const {
  const std::optional<Specimen::Bound> bound = specimen.Bind();
  const auto is_declined_under = [&](const OptimizerOptions& options) {
    return std::ranges::any_of(ReactionOf(settings_.rule, bound->plan, options).refusals,
                               &Refusal::is_guard);
  };
  return bound && (is_declined_under({}) || is_declined_under({.only_rules = {{settings_.rule}}}));
}

std::optional<RuleSearch::Found> RuleSearch::StartFrom(
    const std::string& file, std::string_view script,
    absl::FunctionRef<void(const absl::Status&)> on_failure) {
  const Dialect dialect{settings_.language};
  Session session(dialect.ForSession(1));
  for (const Source& statement : SplitScript(file, script, ScriptKindOf(dialect.language))) {
    const absl::StatusOr<std::optional<Query>> query = session.BindOrApply(statement);
    if (!query.ok()) on_failure(query.status());
    if (!query.ok() || !*query) continue;
    Specimen specimen = Specimen::Of(**query, dialect);
    if (!settings_.takes_near_misses && IsNearMiss(specimen)) continue;
    for (const bool alone : {false, true}) {
      specimen.runs_rule_alone = alone;
      if (std::optional<Found> found = Try(specimen)) return found;
    }
  }
  return std::nullopt;
}

void RuleSearch::DrawSeed() {
  const GeneratedCase generated = GenerateSeed(settings_.language, seed_++);
  Session session(generated.dialect.ForSession(1));
  Check(session.Execute(generated.tables).ok(), "a seed's tables can be made");
  for (const GeneratedQuery& query : generated.queries) {
    if (!query.setup.empty() || query.text.size() > kLongestText ||
        (!settings_.takes_near_misses && query.lane.starts_with("hazard")))
      continue;
    const absl::StatusOr<std::optional<Query>> bound = session.BindOrApply({"<seed>", query.text});
    if (bound.ok()) drawn_.push_back(Specimen::Of(**bound, generated.dialect));
  }
}

Specimen RuleSearch::Mutant() {
  // The shortest of a few, since a change to it more likely touches what the rule matches.
  const Specimen* parent = &pool_[entropy_.Below(pool_.size())];
  for (size_t rivals = entropy_.Below(6); rivals > 0; --rivals) {
    const Specimen& rival = pool_[entropy_.Below(pool_.size())];
    if (rival.text.size() < parent->text.size()) parent = &rival;
  }
  Specimen mutant = *parent;
  do {
    if (mutant.series != nullptr) {
      mutant.text = MutatePromql(entropy_, mutant.text, mutant.series->script);
    } else if (entropy_.Percent(12)) {
      MutateDefinition(entropy_, mutant.database);
    } else {
      mutant.text = MutateSql(entropy_, mutant.text, mutant.database);
    }
  } while (entropy_.Percent(40));
  if (entropy_.Percent(15)) mutant.runs_rule_alone = !mutant.runs_rule_alone;
  return mutant;
}

std::optional<RuleSearch::Found> RuleSearch::Run(size_t attempts) {
  for (; counts_.attempts < attempts; ++counts_.attempts) {
    std::optional<Found> found;
    if (!pool_.empty() && entropy_.Percent(85)) {
      found = Try(Mutant());
    } else {
      while (drawn_.empty()) DrawSeed();
      found = Try(std::move(drawn_.back()));
      drawn_.pop_back();
    }
    if (found) return found;
  }
  return std::nullopt;
}

std::optional<RuleSearch::Found> RuleSearch::Try(Specimen specimen) {
  std::optional<Specimen::Bound> bound =
      specimen.text.size() > kLongestText ? std::nullopt : specimen.Bind();
  if (!bound) return std::nullopt;
  const Reaction reaction = ReactionOf(settings_.rule, bound->plan, OptionsFor(specimen));
  if (!reaction.fired && reaction.refusals.empty()) return std::nullopt;
  ++(reaction.fired ? counts_.fired : counts_.declined);

  const uint64_t outcome = reaction.fired ? 0 : HashBytes(reaction.refusals[0].name);
  bool is_new = false;
  for (const uint64_t trait : TraitsOf(*bound->plan))
    is_new |= traits_met_.insert(Trait(outcome, specimen.runs_rule_alone, trait)).second;
  if (is_new) pool_.push_back(specimen);
  if (!reaction.fired) return std::nullopt;

  // A new shape deserves more tries than one like those before. Series are not drawn anew.
  size_t row_sets = is_new ? 8 : 3;
  if (specimen.series != nullptr) row_sets = 1;
  for (; bound; bound = specimen.Bind()) {
    if (std::optional<Found> found = Verify(specimen, *bound)) return found;
    if (--row_sets == 0) break;
    MutateRows(entropy_, bound->plan, bound->tables, specimen.database);
  }
  return std::nullopt;
}

std::optional<RuleSearch::Found> RuleSearch::Verify(const Specimen& specimen,
                                                    const Specimen::Bound& bound) {
  const VerifyOptions options{.optimizer = WithShortExploration(OptionsFor(specimen)),
                              .alternatives = 6,
                              .oracle_steps = 50'000,
                              .runs_only_oracle = true};
  const Verdict verdict = verifier_.Verify(bound.plan, bound.tables, options);
  if (!verdict.mismatch) return std::nullopt;
  return Found{specimen, options.optimizer, verdict.mismatch->text};
}

}  // namespace qe::fuzz
