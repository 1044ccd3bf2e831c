#include "engine/optimizer/rule_runner.h"

#include <algorithm>

#include "engine/base/watch.h"
#include "engine/plan/properties/validator.h"

namespace qe {
namespace {

std::string_view StageOf(Host host) {
  switch (host) {
    case kRewrite: return "rewrite";
    case kBeforePushdown:
    case kPushdown:
    case kAfterPushdown:
    case kUnnesting:
    case kSharing:
    case kOrdering: return "normalize";
    case kMemo: return "memo";
    case kOnBest: break;
  }
  return "best";
}

// A LIMIT may have its rows before a UNION ALL's second input starts, and a recursion may end
// before its second round. Subplans count, since rules make inputs of them.
bool MaySkipAnInput(const Operator& op, bool read_as_prefix) {
  if (op.As<Recursive>() != nullptr || (read_as_prefix && op.As<SetOp>() != nullptr)) return true;
  for (const SubplanPtr& subplan : SubplansOf(op)) {
    if (MaySkipAnInput(*subplan->root, false)) return true;
  }
  if (op.As<Limit>() != nullptr) read_as_prefix = IsJoinFreeStream(*op.input());
  return std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
    return MaySkipAnInput(*input, read_as_prefix && input == op.input());
  });
}

}  // namespace

RuleRunner RuleRunner::For(const Operator& root, const Correlation& correlation) const {
  RuleRunner runner = *this;
  runner.setting_.correlation = correlation;
  runner.setting_.may_not_run = !correlation.empty() || MaySkipAnInput(root, false);
  return runner;
}

std::vector<const Rule*> RuleRunner::RulesOf(Host host) const {
  std::vector<const Rule*> rules;
  const auto consider = [&](const HostedRule& hosted) {
    if ((hosted.hosts & host) != 0 && std::ranges::count(hosted.languages, setting_.language) > 0 &&
        options().Enables(hosted.rule.name))
      rules.push_back(&hosted.rule);
  };
  std::ranges::for_each(AllRules(), consider);
  for (const HostedRule* added : options().added_rules) consider(*added);
  return rules;
}

std::vector<OperatorPtr> RuleRunner::Propose(const Rule& rule, const OperatorPtr& op,
                                             RuleContext::Expand expand) const {
  Checkpoint();
  if (AtLimit()) return {};
  RuleContext context(rule, *op, setting_, expand);
  rule.apply(op, context);
  return context.TakeYielded();
}

std::optional<Error> RuleRunner::FindFault(const Rule& rule, const Operator& op,
                                           const Operator& proposal) const {
  // A rule without its guard may make a plan that no later stage can even read.
  if (!options().validates_rules && options().dropped_guards.empty() && !wants_details())
    return std::nullopt;
  std::string problem = "invalid plan: its columns have changed";
  try {
    Validate(proposal, ErrorCategory::kInternal, setting_.correlation);
    if (std::ranges::is_permutation(proposal.columns(), op.columns())) return std::nullopt;
  } catch (const Error& error) {
    problem = error.what();
  }
  return Error(ErrorCategory::kInternal, fmt::format("after {}: {}", rule.name, problem),
               op.span());
}

void RuleRunner::Applied(const Rule& rule, Host host, OperatorPtr before, OperatorPtr after) {
  if (!wants_details()) before = after = nullptr;
  setting_.journal.applications.push_back(
      {rule.name, StageOf(host), std::move(before), std::move(after)});
}

}  // namespace qe
