// What one SELECT's expressions need computed below them: aggregates, windows and the like.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "engine/plan/model/operator.h"
#include "engine/sql/parsing/ast.h"

namespace qe::sql {

// GROUPING(a, b), until the grouping sets are known.
struct GroupingCall {
  Column output;
  std::vector<ScalarExpr> keys;
};

struct UnnestCall {
  ProjectItem list;
  int depth;  // How many other calls of UNNEST it stands in.
};

// Each call is here once, and the expressions refer to its output.
class SelectCalls {
 public:
  explicit SelectCalls(const Select& query);

  // These give the output of an equal call, if there is one already.
  Column Add(const AggregateCall& call);
  Column Add(const WindowCall& call);

  // Under grouping sets, a key stands only for what the query wrote, and not for an equal cast or
  // test that the binder added. So these two go by a node's identity, not by its value.
  void NoteWritten(const ScalarExpr& expr) {
    if (!select.group_by.empty()) written_.try_emplace(&expr.payload(), expr);
  }
  bool IsWritten(const ScalarExpr& expr) const { return written_.contains(&expr.payload()); }

  struct BoundAlias {
    ScalarExpr expr;
    int height;  // As Nesting counts it.
  };

  const Select& select;
  std::vector<std::string> aliases;  // One for each item, and empty if it has none.
  // Keyed by the item, and by whether the place of use takes aggregates, windows and UNNEST.
  std::map<std::tuple<size_t, bool, bool, std::optional<int>>, BoundAlias> bound_aliases;
  std::vector<AggregateCall> aggregates;
  std::vector<GroupingCall> groupings;
  std::vector<WindowCall> windows;
  std::vector<UnnestCall> unnests;
  std::optional<Column> row_number;  // For random().

 private:
  // Keyed by the hash of the argument.
  std::map<uint64_t, std::vector<size_t>> aggregates_by_argument_;
  std::map<const expr::Payload*, ScalarExpr> written_;
};

}  // namespace qe::sql
