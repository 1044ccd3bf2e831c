// The part of QueryWriter that writes the operators with one input.
#include <algorithm>

#include "engine/emit/query_writer.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/properties/streams.h"

namespace qe::emit {
namespace {

// Whether it may be just a With that keeps `op` from being a join-free stream.
bool StreamsFromWith(const Operator& op) {
  if (op.As<With>() != nullptr) return true;
  if (op.As<SetOp>() != nullptr)
    return StreamsFromWith(*op.input(0)) || StreamsFromWith(*op.input(1));
  return StreamsFirstInput(op) && StreamsFromWith(*op.input());
}

}  // namespace

using enum SqlDialect;

SelectDraft QueryWriter::Write(const Filter& filter, const Operator& op) {
  SelectDraft draft = UpTo(SelectDraft::kWhere, Write(*op.input()));
  // The conjuncts of one WHERE would mask each other's errors.
  if (speller_.Is(kQe) && !draft.where.empty()) draft = Wrapped(std::move(draft));
  std::ranges::move(Exprs(draft.Texts()).Conjuncts(filter.predicate),
                    std::back_inserter(draft.where));
  draft.stage = SelectDraft::kWhere;
  return draft;
}

SelectDraft QueryWriter::Projected(SelectDraft draft, std::span<const ProjectItem> items) {
  std::set<ColumnId> picked;
  for (const ProjectItem& item : items) {
    if (const Column* column = item.expr.AsColumn()) picked.insert(column->id());
  }
  const bool only_picks = std::ranges::all_of(
      items, [](const ProjectItem& item) { return item.expr.AsColumn() != nullptr; });
  const bool loses_nothing = std::ranges::all_of(draft.outputs, [&](const Output& output) {
    return picked.contains(output.column.id()) || !(output.is_computed || draft.is_distinct);
  });
  if (!only_picks || !loses_nothing) draft = UpTo(SelectDraft::kWhere, std::move(draft));
  std::set<ColumnId> computed;
  for (const Output& output : draft.outputs) {
    if (output.is_computed) computed.insert(output.column.id());
  }
  const ExprWriter writer = Exprs(draft.Texts());
  draft.outputs.clear();
  for (const ProjectItem& item : items) {
    const Column* column = item.expr.AsColumn();
    draft.outputs.push_back({item.output, writer.Write(item.expr),
                             column == nullptr || computed.contains(column->id())});
  }
  if (!only_picks) draft.stage = SelectDraft::kSelect;
  return draft;
}

SelectDraft QueryWriter::Write(const Project& project, const Operator& op) {
  return Projected(Write(*op.input()), project.items);
}

SelectDraft QueryWriter::Write(const Aggregate& aggregate, const Operator& op) {
  SelectDraft draft = Sorted(SelectDraft::kWhere, Write(*op.input()));
  // SQL gives an aggregate of only outer columns to the outer query, so they are copied in.
  const size_t width = draft.outputs.size();
  for (const AggregateCall& call : aggregate.calls) {
    for (const auto& [column, depth] : OuterReferences(*op.With(
             Aggregate{{}, {call}}, {MakeOperator(Values{op.input()->columns()}, {}, {})}))) {
      if (std::ranges::count(draft.outputs, column, &Output::column) == 0)
        draft.outputs.push_back({column, outer_.at(column.id()), true});
    }
  }
  if (draft.outputs.size() > width) draft = Wrapped(std::move(draft));

  std::vector<ScalarExpr> keys;
  std::ranges::transform(aggregate.keys, std::back_inserter(keys), &ProjectItem::expr);
  draft.group_by = AsColumns(draft, keys);
  const ExprWriter writer = Exprs(draft.Texts());
  draft.outputs.clear();
  for (size_t i = 0; i < keys.size(); ++i) {
    const std::string column =
        std::exchange(draft.group_by[i], speller_.Canonical(draft.group_by[i], keys[i].type()));
    draft.outputs.push_back(
        {aggregate.keys[i].output, draft.group_by[i], draft.group_by[i] != column});
  }
  for (const AggregateCall& call : aggregate.calls)
    draft.outputs.push_back({call.output, writer.Call(call, draft.order), true});
  draft.order.clear();
  draft.stage = SelectDraft::kSelect;
  if (!draft.outputs.empty()) return draft;
  draft.outputs.push_back({statement_.NewColumn("one", kBigint), "COUNT(*)", true});
  return Projected(std::move(draft), {});
}

SelectDraft QueryWriter::Write(const Window& window, const Operator& op) {
  SelectDraft draft = Sorted(SelectDraft::kWhere, Write(*op.input()));
  const ExprWriter writer = Exprs(draft.Texts());
  for (const WindowCall& call : window.calls)
    draft.outputs.push_back({call.aggregate.output, writer.Call(call, draft.order), true});
  draft.stage = SelectDraft::kSelect;
  return draft;
}

SelectDraft QueryWriter::Write(const Distinct&, const Operator& op) {
  SelectDraft draft = Canonical(Sorted(SelectDraft::kSelect, Write(*op.input())));
  draft.order.clear();
  draft.is_distinct = true;
  draft.stage = SelectDraft::kDistinct;
  return draft;
}

SelectDraft QueryWriter::Write(const Sort& sort, const Operator& op) {
  SelectDraft draft = UpTo(SelectDraft::kWhere, Write(*op.input()));
  std::vector<ScalarExpr> keys;
  std::ranges::transform(sort.keys, std::back_inserter(keys), &SortKey::expr);
  const std::vector<std::string> texts = AsColumns(draft, keys);
  // The sort is stable, so any order that came before breaks its ties.
  for (size_t i = 0; i < keys.size(); ++i) {
    draft.order.insert(draft.order.begin() + i, {texts[i], keys[i].type(), sort.keys[i].descending,
                                                 sort.keys[i].nulls_first});
  }
  return draft;
}

SelectDraft QueryWriter::Write(const Limit& limit, const Operator& op) {
  if (speller_.Is(kSpark) && limit.count.value_or(0) + limit.offset > INT32_MAX)
    speller_.Refuse("a LIMIT or OFFSET this large", op.span());
  SelectDraft draft = UpTo(SelectDraft::kDistinct, Write(*op.input()));
  if (speller_.Is(kQe) && op.properties().subtree_can_fail && StreamsFromWith(*op.input())) {
    // The plan reads all its rows. A WITH clause does not make a LIMIT do that, but a join does.
    draft = Wrapped(std::move(draft));
    draft.from += "\nCROSS JOIN (SELECT 1 AS one) AS " + statement_.NewAlias();
  }
  draft.limit = limit;
  draft.stage = SelectDraft::kLimit;
  return draft;
}

}  // namespace qe::emit
