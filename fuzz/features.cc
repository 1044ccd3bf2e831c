#include "fuzz/features.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/plan/join_keys.h"
#include "engine/plan/notation.h"
#include "engine/plan/properties.h"

namespace qe::fuzz {
namespace {

constexpr std::array<std::string_view, 4> kSubqueryNames = {"scalar", "exists", "in", "rows"};

class FeatureFinder {
 public:
  std::set<std::string> found;

  void Visit(const Operator& op) {
    if (IsPinned(op.order())) found.emplace(kOrderNames[static_cast<size_t>(op.order())]);
    if (const auto* join = op.As<Join>()) VisitJoin(*join, op);
    if (const auto* window = op.As<Window>()) VisitWindow(*window, op);
    if (const auto* aggregate = op.As<Aggregate>()) {
      found.insert(aggregate->keys.empty() ? "aggregate/global" : "aggregate/grouped");
      for (const ProjectItem& key : aggregate->keys) NoteKey("aggregate", key.expr, op);
    }
    Note("distinct", op.As<Distinct>() != nullptr);
    Note("sort", op.As<Sort>() != nullptr);
    Note("limit", op.As<Limit>() != nullptr);
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      found.insert(fmt::format("{}/{}", subplan->is_correlated() ? "correlated" : "uncorrelated",
                               kSubqueryNames[static_cast<size_t>(subplan->kind)]));
      Note("correlated/grandparent", std::ranges::any_of(subplan->correlation, [](const auto& ref) {
             return ref.outer_depth > 1;
           }));
    }
  }

  void Note(const char* feature, bool is_there) {
    if (is_there) found.insert(feature);
  }

 private:
  void NoteKey(const std::string& owner, const ScalarExpr& key, const Operator& op) {
    if (!FactsOf(key, op).not_null) found.insert(owner + "/nullable-key");
    if (key.type() == kVarchar) found.insert(owner + "/string-key");
  }

  void VisitJoin(const Join& join, const Operator& op) {
    found.emplace(kJoinNames[static_cast<size_t>(join.kind)]);
    const JoinKeys keys = SplitJoinKeys(op);
    for (const ScalarExpr& key : keys.right) NoteKey("join", key, op);
    Note("join/nested-loop", keys.right.empty() && !keys.residual.empty());
    Note("join/null-aware-hashed", NullAwareKeys(op).has_value());
    Note("join/mixed-chain", std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
           return input->As<Join>() != nullptr && input->As<Join>()->kind != join.kind;
         }));
  }

  void VisitWindow(const Window& window, const Operator& op) {
    for (const WindowCall& call : window.calls) {
      found.insert(fmt::format(
          "window/{}", call.ranking ? NameOf(*call.ranking) : NameOf(call.aggregate.function)));
      const std::string_view unit = kFrameUnitNames[static_cast<size_t>(call.frame.unit)];
      if (!call.ranking)
        found.insert(fmt::format("window/{}", call.frame.is_whole() ? "whole" : unit));
      Note("window/unordered-rank", call.ranking && call.order.empty());
      Note("window/string-argument", call.aggregate.argument.type() == kVarchar);
      for (const ScalarExpr& key : call.partition) NoteKey("window", key, op);
    }
    Note("window/several", window.calls.size() > 1);
    for (const Operator* below = &op; !below->inputs().empty(); below = below->input().get()) {
      Note("window/joined", below->As<Join>() != nullptr);
      Note("window/grouped", below->As<Aggregate>() != nullptr);
    }
  }
};

}  // namespace

std::set<std::string> FeaturesOf(const Verdict& verdict) {
  FeatureFinder finder;
  std::set<const Operator*> seen;  // Alternatives share most of their operators.
  for (const OperatorPtr& plan : verdict.plans) {
    ForEachOperator(*plan, [&](const Operator& op) {
      if (seen.insert(&op).second) finder.Visit(op);
    });
  }
  finder.Note("outcome/error", !verdict.answer);
  finder.Note("outcome/rows", verdict.answer && !verdict.answer->empty());
  finder.Note("outcome/no-rows", verdict.answer && verdict.answer->empty());
  finder.Note("outcome/lowering-refusal", verdict.refusals > 0);
  return std::move(finder.found);
}

std::vector<std::string> FeatureNames() {
  std::vector<std::string> names(kJoinNames.begin(), kJoinNames.end());
  names.insert(names.end(), kOrderNames.begin() + static_cast<size_t>(Order::kPinnedBySum),
               kOrderNames.end());
  const auto add = [&](std::string_view group, std::initializer_list<std::string_view> members) {
    for (const std::string_view member : members)
      names.push_back(fmt::format("{}{}", group, member));
  };
  add("", {"distinct", "sort", "limit"});
  add("join/", {"nullable-key", "string-key", "nested-loop", "null-aware-hashed", "mixed-chain"});
  add("aggregate/", {"global", "grouped", "nullable-key", "string-key"});
  add("window/", {"ROW_NUMBER", "RANK", "DENSE_RANK", "COUNT", "SUM", "AVG", "MIN", "MAX", "whole",
                  "range", "rows", "unordered-rank", "nullable-key", "string-key",
                  "string-argument", "several", "joined", "grouped"});
  add("uncorrelated/", {"scalar", "exists", "in"});
  add("correlated/", {"scalar", "exists", "in", "grandparent"});
  add("outcome/", {"rows", "no-rows", "error", "lowering-refusal"});
  names.emplace_back(kPartsAddedUp);
  return names;
}

}  // namespace qe::fuzz
