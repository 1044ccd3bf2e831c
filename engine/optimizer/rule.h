// A rule is one proof that two plans are equivalent: the same rows, and the same errors.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/optimizer/journal.h"
#include "engine/optimizer/options.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"

namespace qe {

class CostModel;
class RuleContext;

struct Rule {
  std::string_view name;
  // Every name that `apply` passes to RuleContext::Guard.
  std::vector<std::string_view> guards;
  void (*apply)(const OperatorPtr& op, RuleContext& context);
};

// New names and column ids, only for rules that run on the tree. In the memo, a rule that fires
// twice must make the same ids both times.
struct FreshNames {
  ColumnMint columns = ColumnMint::ForRules();
  size_t shared_inputs = 0;  // Numbers the With operators that rules add.
};

// What a rule sees of its host. Once its pattern has matched, it refuses only by name.
class RuleContext {
 public:
  using Expand = absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)>;

  // What all rules on one root share.
  struct Setting {
    const OptimizerOptions& options;
    const CostModel& cost_model;
    Journal& journal;
    Language language = Language::kSql;
    Correlation correlation;  // Of the root.
    bool may_not_run = false;
    std::shared_ptr<FreshNames> names = std::make_shared<FreshNames>();  // Of the whole query.
  };

  RuleContext(const Rule& rule, const Operator& op, const Setting& setting, Expand expand)
      : rule_(rule), op_(op), setting_(setting), expand_(expand) {}

  // The forms of `input` that are a T: itself in a tree, its group's expressions in the memo.
  template <typename T>
  std::vector<OperatorPtr> Match(const OperatorPtr& input) const {
    std::vector<OperatorPtr> forms = expand_(input);
    std::erase_if(forms, [](const OperatorPtr& form) { return form->As<T>() == nullptr; });
    return forms;
  }

  // What --why-not says that a refusal is about: by default, the operator that the rule was given.
  using Subject = std::variant<std::monostate, const Operator*, const ScalarExpr*>;

  // A condition without which the rule would be wrong.
  bool Guard(std::string_view name, bool holds, Subject subject = {}) const;
  // A condition without which the rule would only do more than is wanted.
  bool Policy(std::string_view name, bool holds, Subject subject = {}) const;

  // Proposes a plan in place of the rule's operator. Yielding that very operator does nothing.
  void Yield(OperatorPtr equivalent) {
    if (equivalent.get() != &op_) yielded_.push_back(std::move(equivalent));
  }
  std::vector<OperatorPtr> TakeYielded() { return std::move(yielded_); }

  const CostModel& cost_model() const { return setting_.cost_model; }
  FreshNames& names() const { return *setting_.names; }
  // Whether some operator of the root can be left out of a run of the query.
  bool may_not_run() const { return setting_.may_not_run; }

 private:
  void NoteRefusal(std::string_view name, bool is_guard, Subject subject) const;

  const Rule& rule_;
  const Operator& op_;
  const Setting& setting_;
  Expand expand_;
  std::vector<OperatorPtr> yielded_;
};

// The Order for a new operator that passes on the rows of `input`: pinned if `input` is pinned.
Order OrderOver(const Operator& input);

// Puts a Filter over `input`, pinned if `input` is. Without conjuncts, returns `input` itself.
OperatorPtr Filtered(const OperatorPtr& input, std::vector<ScalarExpr> conjuncts);

// `plan` with just the columns of `original`, in their order.
OperatorPtr WithColumnsOf(const Operator& original, const OperatorPtr& plan);

// Whether EqualMeansSame holds for the type of every column that `expr` reads.
bool EqualMeansSame(const ScalarExpr& expr);

bool HasCorrelatedSubquery(const ScalarExpr& expr);

bool IsJoin(const Operator& op, JoinKind kind);

// `op` must be a Filter or a Join.
const std::vector<ScalarExpr>& ConjunctsOf(const Operator& op);
OperatorPtr WithConjuncts(const Operator& op, std::vector<ScalarExpr> conjuncts);

}  // namespace qe
