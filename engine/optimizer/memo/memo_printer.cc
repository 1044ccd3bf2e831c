#include "engine/optimizer/memo/memo_printer.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/plan/text/printer.h"

namespace qe {

std::vector<OperatorPtr> AllExpressions(const Memo& memo) {
  std::vector<OperatorPtr> all;
  for (GroupId group = 1; group <= memo.group_count(); ++group) {
    if (memo.Representative(group) != group) continue;
    for (const MemoExpression& expression : memo.Expressions(group)) all.push_back(expression.op);
  }
  return all;
}

std::string PrintMemo(const Memo& memo, GroupId root) {
  const PlanPrinter printer(AllExpressions(memo));
  std::string text = fmt::format("memo root={}\n", memo.Representative(root));
  for (GroupId group = 1; group <= memo.group_count(); ++group) {
    if (memo.Representative(group) != group) {
      text += fmt::format("group {} -> representative {}\n", group, memo.Representative(group));
      continue;
    }
    text += fmt::format("group {}\n", group);
    for (const auto& [op, origin] : memo.Expressions(group)) {
      text += "  " + printer.Line(*op);
      if (!op->inputs().empty()) {
        text += fmt::format(" inputs=[{}]", Joined(memo.InputsOf(*op), ", ",
                                                   [](GroupId id) { return std::to_string(id); }));
      }
      if (!origin.rule.empty()) text += fmt::format(" by={}#{}", origin.rule, origin.application);
      text += '\n';
      for (const SubplanPtr& subplan : SubplansOf(*op)) {
        text += "    " + printer.At(*op).Line(*subplan) + '\n' +
                printer.Tree(*subplan->root, nullptr, 3);
      }
    }
  }
  return text;
}

}  // namespace qe
