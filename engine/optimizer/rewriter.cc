#include "engine/optimizer/rewriter.h"

#include <utility>

#include "absl/container/flat_hash_set.h"

#include "engine/base/error.h"

namespace qe {
namespace {

// Every rule shrinks the plan or moves a conjunct down, so only a faulty new one gets this far.
constexpr size_t kMaxPasses = 100'000;

OperatorPtr TryRule(const Rule& rule, Host host, const OperatorPtr& op, RuleRunner& runner) {
  const std::vector<OperatorPtr> proposals =
      runner.Propose(rule, op, [](const OperatorPtr& input) { return std::vector{input}; });
  if (proposals.empty()) return op;
  runner.Applied(rule, host, op, proposals.front());
  if (const std::optional<Error> fault = runner.FindFault(rule, *op, *proposals.front()))
    throw Error(*fault);
  return proposals.front();
}

class Rewriter {
 public:
  Rewriter(Host host, RuleRunner& runner)
      : host_(host), rules_(runner.RulesOf(host)), runner_(runner) {}

  // `op` itself if no rule fires anywhere in it.
  OperatorPtr Pass(const OperatorPtr& op) {
    if (settled_.contains(op)) return op;
    std::vector<OperatorPtr> inputs = op->inputs();
    for (OperatorPtr& input : inputs) {
      if (OperatorPtr rewritten = Pass(input); rewritten != input) {
        input = std::move(rewritten);
        return op->WithInputs(std::move(inputs));
      }
    }
    for (const Rule* rule : rules_) {
      if (OperatorPtr rewritten = TryRule(*rule, host_, op, runner_); rewritten != op)
        return rewritten;
    }
    settled_.insert(op);
    return op;
  }

 private:
  Host host_;
  std::vector<const Rule*> rules_;
  RuleRunner& runner_;
  absl::flat_hash_set<OperatorPtr> settled_;
};

}  // namespace

OperatorPtr RewriteToFixpoint(OperatorPtr root, Host host, RuleRunner& runner) {
  Rewriter rewriter(host, runner);
  for (size_t pass = 0; pass < kMaxPasses; ++pass) {
    OperatorPtr next = rewriter.Pass(root);
    if (next == root) return root;
    root = std::move(next);
  }
  FailInvariant("rewriting reaches a fixpoint");
}

OperatorPtr RewriteRoot(OperatorPtr root, Host host, RuleRunner& runner) {
  for (const Rule* rule : runner.RulesOf(host)) root = TryRule(*rule, host, root, runner);
  return root;
}

}  // namespace qe
