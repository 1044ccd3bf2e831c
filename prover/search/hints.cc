#include "prover/search/hints.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/types/calendar.h"

namespace qe::prover {
namespace {

std::string Filled(std::string_view pattern, std::string_view any_text, std::string_view any_one) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '%' || pattern[i] == '_') {
      text += pattern[i] == '%' ? any_text : any_one;
    } else {
      text += pattern[pattern[i] == '\\' && i + 1 < pattern.size() ? ++i : i];
    }
  }
  return text;
}

class HintFinder {
 public:
  void Visit(const ScalarExpr& expr) {
    for (const ScalarExpr& arg : expr.args()) Visit(arg);
    const expr::Application* call = expr.AsApplication();
    if (call == nullptr) return;
    const std::string_view name = call->function->name;
    changes_case_ = changes_case_ || name == "upper" || name == "lower";
    computes_dates_ =
        computes_dates_ || std::ranges::any_of(expr.args(), [](const ScalarExpr& arg) {
          return arg.type() == kDate || IsTimestamp(arg.type());
        });
    const Value* pattern = name == "like" ? expr.arg(1).AsLiteral() : nullptr;
    if (pattern == nullptr || pattern->is_null()) return;
    for (const auto& [any_text, any_one] : {std::pair("", "x"), {"x", "x"}, {"", ""}, {"", "xy"}})
      texts_.push_back(Filled(pattern->string(), any_text, any_one));
    // A text may have to match two patterns, and in either order.
    const std::string match = Filled(pattern->string(), "", "x");
    if (!last_match_.empty())
      texts_.insert(texts_.end(), {match + last_match_, last_match_ + match});
    last_match_ = match;
  }

  void VisitConstants(const ScalarExpr& expr) {
    for (const ScalarExpr& arg : expr.args()) VisitConstants(arg);
    const Value* value = expr.AsLiteral();
    if (!changes_case_ || expr.type() != kVarchar || value == nullptr || value->is_null()) return;
    const std::string text = Filled(value->string(), "", "x");
    texts_.insert(texts_.end(), {Lowercase(text), Uppercase(text)});
  }

  std::vector<TypedValue> Hints() const {
    std::vector<TypedValue> hints;
    hints.reserve(texts_.size());
    for (const std::string& text : texts_) hints.push_back({Value::String(text), kVarchar});
    if (!computes_dates_) return hints;
    // The generator adds the days on either side.
    for (const char* day :
         {"2023-02-28", "2023-03-30", "2023-12-31", "2024-01-30", "2024-02-29", "2024-03-30"})
      hints.push_back({Value::Integer(*ParseDate(day)), kDate});
    return hints;
  }

 private:
  std::vector<std::string> texts_;
  std::string last_match_;
  bool changes_case_ = false;
  bool computes_dates_ = false;
};

}  // namespace

std::vector<TypedValue> HintsFor(const Question& question) {
  HintFinder finder;
  for (const auto visit : {&HintFinder::Visit, &HintFinder::VisitConstants}) {
    for (const OperatorPtr& plan : {question.first, question.second}) {
      ForEachOperator(*plan, [&](const Operator& op) {
        ForEachExpr(op, [&](const ScalarExpr& expr) { (finder.*visit)(expr); });
      });
    }
  }
  return finder.Hints();
}

}  // namespace qe::prover
