#include "fuzz/promql/features.h"

#include <algorithm>

#include "engine/promql/binder.h"
#include "engine/promql/parser.h"

namespace qe::fuzz {
namespace {

namespace ast = promql::ast;

class Collector {
 public:
  explicit Collector(std::set<std::string>& found) : found_(found) {}

  void Visit(const ast::Expr& expr, bool is_in_subquery) {
    if (const ast::Modifiers* modifiers = expr.modifiers()) Visit(*modifiers);
    if (const auto* binary = expr.As<ast::Binary>()) Visit(*binary);
    if (const auto* call = expr.As<ast::Call>()) {
      found_.insert(call->name);
      if (call->grouping) found_.insert(call->grouping->excludes ? "without" : "by");
    }
    if (const auto* selector = expr.As<ast::Selector>()) {
      if (selector->range != nullptr && !selector->range->operands.empty())
        found_.insert("duration-expression");
      if (selector->extension != promql::Extension::kNone)
        found_.emplace(KeywordOf(selector->extension));
    }
    const bool is_subquery = expr.As<ast::PromqlSubquery>() != nullptr;
    if (is_subquery) found_.insert(is_in_subquery ? "nested-subquery" : "subquery");
    for (const ast::ExprPtr& operand : expr.operands)
      Visit(*operand, is_in_subquery || is_subquery);
  }

 private:
  void Visit(const ast::Modifiers& modifiers) {
    if (modifiers.offset != nullptr)
      found_.insert(modifiers.offset->As<ast::Unary>() != nullptr ? "negative-offset" : "offset");
    if (modifiers.at) found_.insert(modifiers.at->index() == 0 ? "at-time" : "at-start-or-end");
  }

  void Visit(const ast::Binary& binary) {
    if (binary.op->kind == ast::BinaryOperator::Kind::kSet) found_.emplace(binary.op->symbol);
    if (binary.op->symbol == "</" || binary.op->symbol == ">/") found_.insert("trim");
    if (binary.return_bool) found_.insert("bool");
    if (binary.matching) found_.insert(binary.matching->excludes ? "ignoring" : "on");
    if (binary.group) found_.insert(binary.group->is_left ? "group_left" : "group_right");
    if (binary.fills[0] || binary.fills[1]) found_.insert("fill");
  }

  std::set<std::string>& found_;
};

// An annotation's row has no time.
bool IsSample(const Row& row) { return !row[1].is_null(); }

bool IsNativeHistogram(const Row& row) { return row[0].string().ends_with("}}"); }

}  // namespace

std::set<std::string> PromqlFeaturesOf(std::string_view statement, const Verdict& verdict) {
  if (!verdict.answer) return {"gave-error"};
  if (std::ranges::none_of(*verdict.answer, IsSample)) return {"gave-nothing"};
  const auto evaluate = std::get<ast::Evaluate>(promql::Parse(statement));
  std::set<std::string> found = {"gave-samples", evaluate.times && evaluate.times->step != 0
                                                     ? "range-query"
                                                     : "instant-query"};
  if (!std::ranges::all_of(*verdict.answer, IsSample)) found.insert("annotation");
  if (std::ranges::any_of(*verdict.answer, IsNativeHistogram)) found.insert("gave-histograms");
  Collector(found).Visit(*evaluate.query, false);
  return found;
}

std::vector<std::string> PromqlFeatureNames() {
  std::vector<std::string> names = {"gave-samples",
                                    "gave-nothing",
                                    "gave-error",
                                    "instant-query",
                                    "range-query",
                                    "annotation",
                                    "offset",
                                    "negative-offset",
                                    "at-time",
                                    "at-start-or-end",
                                    "duration-expression",
                                    "subquery",
                                    "nested-subquery",
                                    "by",
                                    "without",
                                    "and",
                                    "or",
                                    "unless",
                                    "bool",
                                    "on",
                                    "ignoring",
                                    "group_left",
                                    "group_right",
                                    "fill",
                                    "trim",
                                    "anchored",
                                    "smoothed",
                                    "gave-histograms"};
  for (std::string& name : promql::FunctionNames()) names.push_back(std::move(name));
  return names;
}

}  // namespace qe::fuzz
