#include "engine/optimizer/premises.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"

#include "engine/base/error.h"
#include "engine/catalog/observed_facts.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

// Rebuilds each operator once, from the leaves up, through subplans and the definitions of Refs.
class PlanCopier {
 public:
  explicit PlanCopier(absl::FunctionRef<void(Operator::Payload&, Order&)> change)
      : change_(change) {}

  OperatorPtr Copy(const OperatorPtr& op) {
    if (const auto found = copies_.find(op.get()); found != copies_.end()) return found->second;
    const OperatorPtr mapped =
        MapSubplans(MapInputs(op, [&](const OperatorPtr& input) { return Copy(input); }),
                    [&](const SubplanPtr& subplan) { return Copy(subplan->root); });
    Operator::Payload payload = mapped->payload();
    if (auto* ref = std::get_if<Ref>(&payload); ref != nullptr && ref->definition != nullptr)
      ref->definition = Copy(ref->definition);
    Order order = op->order();
    change_(payload, order);
    return copies_[op.get()] =
               MakeOperator(std::move(payload), mapped->inputs(), op->span(), order);
  }

 private:
  absl::FunctionRef<void(Operator::Payload&, Order&)> change_;
  absl::flat_hash_map<const Operator*, OperatorPtr> copies_;
};

// Pins only tell the optimizer what it may do, so plans that differ in no more run alike.
std::string TextWithoutPins(const std::vector<OperatorPtr>& plans) {
  const auto unpin = [](Operator::Payload&, Order& order) { order = Order::kArbitrary; };
  std::string text;
  for (const OperatorPtr& plan : plans) text += PrintTree(PlanCopier(unpin).Copy(plan));
  return text;
}

class PremiseSearch {
 public:
  PremiseSearch(const OperatorPtr& root,
                absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)> optimize)
      : root_(root), optimize_(optimize), wanted_(TextWithoutPins(optimize(root))) {
    // Planning takes time in step with the plan's size, and a count of tries repeats exactly.
    constexpr size_t kTextBudget = 1 << 20;
    tries_left_ = std::clamp<size_t>(kTextBudget / (wanted_.size() + 1), 2, 400);
    std::map<std::string, const TableSchema*> tables;
    ForEachOperator(*root, [&](const Operator& op) {
      if (const auto* scan = op.As<Scan>()) tables[scan->table->name] = scan->table.get();
    });
    for (const auto& [name, table] : tables) {
      for (const ObservedFact& fact : ObservedFactsOf(*table)) facts_.push_back({table, fact});
    }
    // Where either of two facts would do, the one that new rows break sooner goes first.
    std::ranges::stable_sort(facts_, {}, [](const Candidate& candidate) {
      return std::pair(candidate.fact.kind != ObservedFact::Kind::kRows,
                       candidate.fact.kind != ObservedFact::Kind::kRange);
    });
  }

  Premises Run() && {
    Drop(facts_);
    for (Candidate& candidate : facts_) {
      if (candidate.kept) Loosen(candidate);
    }
    return Kept();
  }

 private:
  struct Candidate {
    const TableSchema* table;
    ObservedFact fact;
    bool kept = true;
  };

  void Drop(std::span<Candidate> run) {
    if (run.empty() || tries_left_ == 0) return;
    for (Candidate& candidate : run) candidate.kept = false;
    if (GivesSamePlans()) return;
    for (Candidate& candidate : run) candidate.kept = true;
    if (run.size() == 1) return;
    Drop(run.first(run.size() / 2));
    Drop(run.subspan(run.size() / 2));
  }

  void Loosen(Candidate& candidate) {
    const ObservedFact exact = candidate.fact;
    for (const ObservedFact& looser : LooserForms(*candidate.table, exact)) {
      candidate.fact = looser;
      if (GivesSamePlans()) return;
    }
    candidate.fact = exact;
  }

  bool GivesSamePlans() {
    if (tries_left_ == 0) return false;
    --tries_left_;
    try {
      return TextWithoutPins(optimize_(TrustingOnly(root_, Kept()))) == wanted_;
    } catch (const Error&) {
      return false;  // With fewer facts, the memo may lack the alternative that was asked for.
    }
  }

  Premises Kept() const {
    Premises premises;
    for (const auto& [table, fact, kept] : facts_) {
      if (kept) premises[table->name].push_back(fact);
    }
    return premises;
  }

  const OperatorPtr& root_;
  absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)> optimize_;
  std::string wanted_;
  size_t tries_left_;
  std::vector<Candidate> facts_;
};

}  // namespace

OperatorPtr WithTables(const OperatorPtr& root,
                       absl::FunctionRef<TableSchemaPtr(const TableSchema&)> replace) {
  std::map<std::string, TableSchemaPtr> tables;
  const auto change = [&](Operator::Payload& payload, Order&) {
    auto* scan = std::get_if<Scan>(&payload);
    if (scan == nullptr) return;
    TableSchemaPtr& table = tables[scan->table->name];
    if (table == nullptr) table = replace(*scan->table);
    scan->table = table;
  };
  return PlanCopier(change).Copy(root);
}

OperatorPtr TrustingOnly(const OperatorPtr& root, const Premises& premises) {
  return WithTables(root, [&](const TableSchema& table) {
    auto copy = std::make_shared<TableSchema>(table);
    const auto found = premises.find(table.name);
    copy->trusted = found == premises.end() ? std::vector<ObservedFact>() : found->second;
    return copy;
  });
}

Premises FindPremises(const OperatorPtr& root,
                      absl::FunctionRef<std::vector<OperatorPtr>(const OperatorPtr&)> optimize) {
  return PremiseSearch(root, optimize).Run();
}

}  // namespace qe
