#include "prover/ties/ties.h"

#include <algorithm>
#include <map>

#include "fmt/core.h"
#include "prover/ties/dependencies.h"

#include "engine/base/text.h"
#include "engine/plan/properties/properties.h"

namespace qe::prover {
namespace {

// The columns whose values reach the answer. Those that map to true are computed with, and so an
// equal value, such as -0.0 for 0.0, would not do.
class Reads {
 public:
  static Reads AllOf(const Operator& op, bool exactly) {
    Reads reads;
    for (const Column& column : op.columns()) reads.Add(column, exactly);
    return reads;
  }

  bool Has(const Column& column) const { return exactly_.contains(column.id()); }
  bool HasExactly(const Column& column) const { return Has(column) && exactly_.at(column.id()); }

  void Add(const Column& column, bool exactly) { exactly_[column.id()] |= exactly; }
  void Add(const ScalarExpr& expr, bool exactly) {
    if (const Column* column = ColumnUpToEquality(expr)) return Add(*column, exactly);
    const bool only_compares =
        expr.As<expr::Compare>() != nullptr || expr.As<expr::IsNull>() != nullptr;
    for (const ScalarExpr& arg : expr.args()) Add(arg, !only_compares);
  }
  void Add(const AggregateCall& call, bool exactly) {
    const AggregateFunction function = call.function;
    const bool passes_on = ContractOf(function).family == AggregateFamily::kPositional;
    Add(call.argument, passes_on ? exactly : !IsCount(function));
    for (const std::optional<ScalarExpr>& other : {call.second, call.filter}) {
      if (other) Add(*other, true);
    }
    for (const SortKey& key : call.order) Add(key.expr, false);
  }

  // Those of `op`'s columns that are read, and in which tied rows may differ.
  std::vector<Column> OpenAmong(const Operator& op, const Agreement& tied) const {
    std::vector<Column> open;
    for (const Column& column : op.columns()) {
      if (Has(column) && !(HasExactly(column) ? tied.HasSame(column) : tied.HasEqual(column)))
        open.push_back(column);
    }
    return open;
  }

 private:
  std::map<ColumnId, bool> exactly_;
};

std::vector<ScalarExpr> Followed(std::vector<ScalarExpr> exprs, std::span<const SortKey> keys) {
  for (const SortKey& key : keys) exprs.push_back(key.expr);
  return exprs;
}

std::string NamesOf(const std::vector<Column>& columns) {
  return Joined(columns, ", ", &Column::QualifiedName);
}

// The rest of the shortest key that has names in the query, or else the `open` columns.
std::string TieBreaker(const Operator& rows, const Agreement& tied, std::vector<Column> open,
                       bool has_order) {
  std::optional<std::vector<Column>> best;
  for (std::vector<Column> key : KeysOfRows(rows)) {
    std::erase_if(key, [&](const Column& column) { return tied.HasEqual(column); });
    const bool is_of_tables = std::ranges::none_of(key, &std::string::empty, &Column::binding);
    if (is_of_tables && (!best || key.size() < best->size())) best = std::move(key);
  }
  std::erase_if(open, [&](const Column& column) { return tied.HasSame(column); });
  if (!best && open.empty()) return "give the table a key, and order each window by it";
  const std::string names = NamesOf(best ? *best : open);
  return has_order ? fmt::format("add {} to its ORDER BY", names) : "give it ORDER BY " + names;
}

// `open` are the columns that are read, and in which the tied rows may differ.
void Settle(Tie& tie, const Operator& rows, const Agreement& tied, std::vector<Column> open,
            bool has_order) {
  tie.is_settled = tied.key() || open.empty();
  if (!tie.is_settled) {
    tie.reason = TieBreaker(rows, tied, std::move(open), has_order);
  } else if (!tied.key()) {
    tie.reason = "rows that tie agree in all that is read of them";
  } else if (tied.key()->empty()) {
    tie.reason = "there is at most one row";
  } else {
    tie.reason = fmt::format("no rows tie, by the key ({})", NamesOf(*tied.key()));
  }
}

bool ObservesOrder(const AggregateCall& call) {
  return ContractOf(call.function).observes_order || KeyOfArgExtreme(call);
}

// Whether a row's result depends on its place among its peers.
bool TellsPeersApart(const WindowCall& call) {
  if (call.ranking) return call.ranking == Ranking::kRowNumber;
  const Frame& frame = call.frame;
  const bool is_whole = frame.start.edge == FrameEdge::kUnboundedPreceding &&
                        frame.end.edge == FrameEdge::kUnboundedFollowing;
  const bool is_own_row = frame.start.edge == FrameEdge::kCurrentRow && frame.end == frame.start;
  return frame.unit == FrameUnit::kRows && !is_whole && !is_own_row;
}

std::string ClauseOf(const AggregateCall& call) {
  const std::optional<SortKey> key = KeyOfArgExtreme(call);
  return std::string(!key ? NameOf(call.function) : key->descending ? "ARG_MAX" : "ARG_MIN");
}

std::optional<Span> FindDraw(const ScalarExpr& expr) {
  const auto* call = expr.As<expr::FunctionCall>();
  if (call != nullptr && call->function->name == "draw") return expr.span();
  for (const ScalarExpr& arg : expr.args()) {
    if (const std::optional<Span> span = FindDraw(arg)) return span;
  }
  return std::nullopt;
}

class TieFinder {
 public:
  // `is_cut` says that a Limit above takes the first of these rows.
  void Visit(const Operator& op, const Reads& above, bool is_cut = false) {
    if (op.As<With>() != nullptr) {
      Visit(*op.input(1), above);
      return Visit(*op.input(0), of_refs_);
    }
    const size_t first_own = ties_.size();
    const Reads below = ReadsBelow(op, above, is_cut);
    std::vector<Tie> own(ties_.begin() + first_own, ties_.end());
    ties_.erase(ties_.begin() + first_own, ties_.end());
    for (const OperatorPtr& input : op.inputs())
      Visit(*input, below, op.As<Limit>() != nullptr || (is_cut && op.As<Project>() != nullptr));
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      const bool reads_values = subplan->kind != SubqueryKind::kExists;
      Visit(*subplan->root, reads_values ? Reads::AllOf(*subplan->root, true) : Reads());
    }
    std::ranges::move(own, std::back_inserter(ties_));
  }

  std::vector<Tie> Take() && { return std::move(ties_); }

 private:
  // Also records the operator's own ties.
  Reads ReadsBelow(const Operator& op, const Reads& above, bool is_cut) {
    if (const auto* aggregate = op.As<Aggregate>()) return VisitAggregate(*aggregate, op, above);
    if (const auto* window = op.As<Window>()) return VisitWindow(*window, op, above);
    if (op.As<Distinct>() != nullptr) return Reads::AllOf(op, false);
    if (const auto* limit = op.As<Limit>()) VisitLimit(*limit, op, above);
    Reads below = above;
    if (const auto* project = op.As<Project>()) {
      for (const ProjectItem& item : project->items) {
        if (above.Has(item.output)) below.Add(item.expr, above.HasExactly(item.output));
      }
    } else if (const auto* set = op.As<SetOp>()) {
      for (const SetItem& item : set->items) {
        if (set->kind == SetKind::kUnionAll && !above.Has(item.output)) continue;
        for (const ScalarExpr& source : item.sources)
          below.Add(source, above.HasExactly(item.output));
      }
    } else if (const auto* ref = op.As<Ref>()) {
      for (const Ref::Item& item : ref->items) {
        if (above.Has(item.output)) of_refs_.Add(item.source, above.HasExactly(item.output));
      }
    } else if (op.As<Sort>() == nullptr || is_cut) {
      ForEachExpr(op, [&](const ScalarExpr& expr) { below.Add(expr, op.As<Sort>() == nullptr); });
    }
    return below;
  }

  void VisitLimit(const Limit& limit, const Operator& op, const Reads& above) {
    const Operator& rows = *op.input();
    if (limit.count == 0 || (limit.offset == 0 && limit.end() >= rows.properties().max_rows))
      return;
    const Operator* sort = SortBelow(op);
    const Agreement tied(
        rows, Followed({}, sort != nullptr ? sort->As<Sort>()->keys : std::vector<SortKey>()));
    Settle(ties_.emplace_back(Tie{&op, op.span(), limit.count ? "LIMIT" : "OFFSET"}), rows, tied,
           above.OpenAmong(rows, tied), sort != nullptr);
  }

  // `keys` are those of the call's group, or of its window.
  void VisitCall(const AggregateCall& call, const Operator& op, std::vector<ScalarExpr> keys,
                 bool has_order, const Reads& above) {
    if (call.function == AggregateFunction::kMode) {
      ties_.push_back({&op, call.span, "MODE", false,
                       "count the values, and take the first by ORDER BY count DESC, value"});
    }
    if (!ObservesOrder(call)) return;
    const std::optional<SortKey> extreme = KeyOfArgExtreme(call);
    if (extreme) keys.push_back(extreme->expr);
    const Agreement tied(*op.input(), Followed(std::move(keys), call.order));
    Reads values;
    const bool passes_on = ContractOf(call.function).family == AggregateFamily::kPositional;
    const bool exactly = !passes_on || above.HasExactly(call.output);
    if (!(exactly ? tied.HasSame(call.argument) : tied.HasEqual(call.argument)))
      values.Add(call.argument, exactly);
    if (call.second && !tied.HasSame(*call.second)) values.Add(*call.second, true);
    Tie& tie = ties_.emplace_back(Tie{&op, call.span, ClauseOf(call)});
    Settle(tie, *op.input(), tied, values.OpenAmong(*op.input(), tied),
           has_order || !call.order.empty());
    if (!tie.is_settled && op.As<Window>() != nullptr && HasOwnOrder(call))
      tie.reason += ", inside the call's own parentheses";
  }

  Reads VisitAggregate(const Aggregate& aggregate, const Operator& op, const Reads& above) {
    Reads below;
    std::vector<ScalarExpr> keys;
    for (const ProjectItem& key : aggregate.keys) {
      below.Add(key.expr, false);
      keys.push_back(key.expr);
    }
    for (const AggregateCall& call : aggregate.calls) {
      if (!above.Has(call.output)) continue;
      below.Add(call, above.HasExactly(call.output));
      VisitCall(call, op, keys, false, above);
    }
    return below;
  }

  Reads VisitWindow(const Window& window, const Operator& op, const Reads& above) {
    Reads below = above;
    std::vector<const WindowCall*> by_place;
    for (const WindowCall& call : window.calls) {
      const AggregateCall& aggregate = call.aggregate;
      if (!above.Has(aggregate.output)) continue;
      below.Add(aggregate, above.HasExactly(aggregate.output));
      const std::vector<ScalarExpr> keys = Followed(call.partition, call.order);
      for (const ScalarExpr& key : keys) below.Add(key, false);
      if (TellsPeersApart(call)) by_place.push_back(&call);
      // The rows of one frame differ in the window's keys, so those settle no order but the
      // window's.
      if (HasOwnOrder(aggregate) || aggregate.function == AggregateFunction::kMode) {
        VisitCall(aggregate, op, call.partition, false, above);
      } else if (!TellsPeersApart(call)) {
        VisitCall(aggregate, op, keys, !call.order.empty(), above);
      }
    }
    const Operator& rows = *op.input();
    const auto agreement_of = [&](const WindowCall& call) {
      return Agreement(rows, Followed(call.partition, call.order));
    };
    for (const WindowCall* call : by_place) {
      const Agreement tied = agreement_of(*call);
      Tie& tie = ties_.emplace_back(Tie{&op, call->aggregate.span, ClauseOfPlace(*call)});
      Settle(tie, rows, tied, below.OpenAmong(rows, tied), !call->order.empty());
      // Rows that are alike can still be told apart by what another window makes of them.
      const auto is_other = [&](const WindowCall* other) {
        return (other->partition != call->partition || other->order != call->order) &&
               !agreement_of(*other).key();
      };
      if (tie.is_settled && !tied.key() && std::ranges::any_of(by_place, is_other))
        Settle(tie, rows, tied, rows.columns(), !call->order.empty());
    }
    return below;
  }

  static std::string ClauseOfPlace(const WindowCall& call) {
    if (call.ranking) return "ROW_NUMBER";
    const Frame& frame = call.frame;
    if (call.aggregate.function == AggregateFunction::kFirstValue && frame.start == frame.end)
      return frame.start.edge == FrameEdge::kPreceding ? "LAG" : "LEAD";
    return "The ROWS frame of " + ClauseOf(call.aggregate);
  }

  std::vector<Tie> ties_;
  Reads of_refs_;  // What is read of the definitions of all CTEs.
};

}  // namespace

std::vector<Tie> FindTies(const Operator& root) {
  TieFinder finder;
  finder.Visit(root, Reads::AllOf(root, false));
  return std::move(finder).Take();
}

std::optional<Span> FindRandom(const Operator& root) {
  std::optional<Span> found;
  ForEachOperator(root, [&](const Operator& op) {
    ForEachExpr(op, [&](const ScalarExpr& expr) { found = found ? found : FindDraw(expr); });
  });
  return found;
}

std::optional<SortKey> KeyOfArgExtreme(const AggregateCall& call) {
  if (call.function != AggregateFunction::kMin && call.function != AggregateFunction::kMax)
    return std::nullopt;
  const auto is_call_of = [](const ScalarExpr& expr, std::string_view name) {
    return expr.As<expr::FunctionCall>() != nullptr && expr.AsApplication()->function->name == name;
  };
  const ScalarExpr& pair =
      is_call_of(call.argument, "canonical") ? call.argument.arg(0) : call.argument;
  // A struct that the query spells out starts after the call does.
  if (!is_call_of(pair, "named_struct") || pair.span().begin != call.span.begin)
    return std::nullopt;
  return SortKey{AsKey(pair.arg(1)), call.function == AggregateFunction::kMax};
}

bool HasOwnOrder(const AggregateCall& call) { return !call.order.empty() || KeyOfArgExtreme(call); }

const Operator* SortBelow(const Operator& limit) {
  const Operator* op = limit.input().get();
  while (op->As<Project>() != nullptr) op = op->input().get();
  return op->As<Sort>() != nullptr ? op : nullptr;
}

}  // namespace qe::prover
