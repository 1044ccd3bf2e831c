// The part of QueryWriter that writes the operators with one input.
#include <algorithm>

#include "engine/emit/query_writer.h"
#include "engine/plan/properties.h"
#include "engine/plan/streams.h"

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

Block QueryWriter::Write(const Filter& filter, const Operator& op) {
  Block block = UpTo(Block::kWhere, Write(*op.input()));
  // The conjuncts of one WHERE would mask each other's errors.
  if (speller_.Is(kQe) && !block.where.empty()) block = Wrapped(std::move(block));
  std::ranges::move(Exprs(block.Texts()).Conjuncts(filter.predicate),
                    std::back_inserter(block.where));
  block.stage = Block::kWhere;
  return block;
}

Block QueryWriter::Projected(Block block, std::span<const ProjectItem> items) {
  std::set<ColumnId> picked;
  for (const ProjectItem& item : items) {
    if (const Column* column = item.expr.AsColumn()) picked.insert(column->id());
  }
  const bool only_picks = std::ranges::all_of(
      items, [](const ProjectItem& item) { return item.expr.AsColumn() != nullptr; });
  const bool loses_nothing = std::ranges::all_of(block.outputs, [&](const Output& output) {
    return picked.contains(output.column.id()) || !(output.is_computed || block.is_distinct);
  });
  if (!only_picks || !loses_nothing) block = UpTo(Block::kWhere, std::move(block));
  std::set<ColumnId> computed;
  for (const Output& output : block.outputs) {
    if (output.is_computed) computed.insert(output.column.id());
  }
  const ExprWriter writer = Exprs(block.Texts());
  block.outputs.clear();
  for (const ProjectItem& item : items) {
    const Column* column = item.expr.AsColumn();
    block.outputs.push_back({item.output, writer.Write(item.expr),
                             column == nullptr || computed.contains(column->id())});
  }
  if (!only_picks) block.stage = Block::kSelect;
  return block;
}

Block QueryWriter::Write(const Project& project, const Operator& op) {
  return Projected(Write(*op.input()), project.items);
}

Block QueryWriter::Write(const Aggregate& aggregate, const Operator& op) {
  Block block = Sorted(Block::kWhere, Write(*op.input()));
  // SQL gives an aggregate of only outer columns to the outer query, so they are copied in.
  const size_t width = block.outputs.size();
  for (const AggregateCall& call : aggregate.calls) {
    for (const auto& [column, depth] : OuterReferences(*op.With(
             Aggregate{{}, {call}}, {MakeOperator(Values{op.input()->columns()}, {}, {})}))) {
      if (std::ranges::count(block.outputs, column, &Output::column) == 0)
        block.outputs.push_back({column, outer_.at(column.id()), true});
    }
  }
  if (block.outputs.size() > width) block = Wrapped(std::move(block));

  std::vector<ScalarExpr> keys;
  std::ranges::transform(aggregate.keys, std::back_inserter(keys), &ProjectItem::expr);
  block.group_by = AsColumns(block, keys);
  const ExprWriter writer = Exprs(block.Texts());
  block.outputs.clear();
  for (size_t i = 0; i < keys.size(); ++i) {
    const std::string column =
        std::exchange(block.group_by[i], speller_.Canonical(block.group_by[i], keys[i].type()));
    block.outputs.push_back(
        {aggregate.keys[i].output, block.group_by[i], block.group_by[i] != column});
  }
  for (const AggregateCall& call : aggregate.calls)
    block.outputs.push_back({call.output, writer.Call(call, block.order), true});
  block.order.clear();
  block.stage = Block::kSelect;
  if (!block.outputs.empty()) return block;
  block.outputs.push_back({statement_.NewColumn("one", kBigint), "COUNT(*)", true});
  return Projected(std::move(block), {});
}

Block QueryWriter::Write(const Window& window, const Operator& op) {
  Block block = Sorted(Block::kWhere, Write(*op.input()));
  const ExprWriter writer = Exprs(block.Texts());
  for (const WindowCall& call : window.calls)
    block.outputs.push_back({call.aggregate.output, writer.Call(call, block.order), true});
  block.stage = Block::kSelect;
  return block;
}

Block QueryWriter::Write(const Distinct&, const Operator& op) {
  Block block = Canonical(Sorted(Block::kSelect, Write(*op.input())));
  block.order.clear();
  block.is_distinct = true;
  block.stage = Block::kDistinct;
  return block;
}

Block QueryWriter::Write(const Sort& sort, const Operator& op) {
  Block block = UpTo(Block::kWhere, Write(*op.input()));
  std::vector<ScalarExpr> keys;
  std::ranges::transform(sort.keys, std::back_inserter(keys), &SortKey::expr);
  const std::vector<std::string> texts = AsColumns(block, keys);
  // The sort is stable, so any order that came before breaks its ties.
  for (size_t i = 0; i < keys.size(); ++i) {
    block.order.insert(block.order.begin() + i, {texts[i], keys[i].type(), sort.keys[i].descending,
                                                 sort.keys[i].nulls_first});
  }
  return block;
}

Block QueryWriter::Write(const Limit& limit, const Operator& op) {
  if (speller_.Is(kSpark) && limit.count.value_or(0) + limit.offset > INT32_MAX)
    speller_.Refuse("a LIMIT or OFFSET this large", op.span());
  Block block = UpTo(Block::kDistinct, Write(*op.input()));
  if (speller_.Is(kQe) && op.properties().subtree_can_fail && StreamsFromWith(*op.input())) {
    // The plan reads all its rows. A WITH clause does not make a LIMIT do that, but a join does.
    block = Wrapped(std::move(block));
    block.from += "\nCROSS JOIN (SELECT 1 AS one) AS " + statement_.NewAlias();
  }
  block.limit = limit;
  block.stage = Block::kLimit;
  return block;
}

}  // namespace qe::emit
