#include "engine/emit/query_writer.h"

#include <algorithm>

namespace qe::emit {

using enum SqlDialect;

Block QueryWriter::Write(const Operator& op) {
  try {
    return std::visit([&](const auto& payload) { return Write(payload, op); }, op.payload());
  } catch (const Error& error) {
    throw error.OrAt(op.span());
  }
}

std::string QueryWriter::Inner(const Block& block, std::span<const std::string> names) const {
  return block.Sql(names, keeps_order() || block.stage == Block::kLimit, speller_);
}

Block QueryWriter::Over(const std::string& query, std::span<const Output> outputs,
                        std::span<const std::string> names) {
  const std::string alias = statement_.NewAlias();
  Block block{.from = query + " AS " + alias};
  for (size_t i = 0; i < outputs.size(); ++i)
    block.outputs.push_back({outputs[i].column, alias + '.' + names[i]});
  return block;
}

std::vector<size_t> QueryWriter::ExposeOrder(Block& block) {
  std::vector<size_t> keys;
  for (size_t i = 0; !keeps_order() && i < block.order.size(); ++i) {
    const OrderKey& key = block.order[i];
    keys.push_back(std::ranges::find(block.outputs, key.text, &Output::text) -
                   block.outputs.begin());
    if (keys.back() == block.outputs.size())
      block.outputs.push_back({statement_.NewColumn("key", key.type), key.text});
  }
  return keys;
}

Block QueryWriter::Wrapped(Block inner) {
  const size_t width = inner.outputs.size();
  const std::vector<size_t> keys = ExposeOrder(inner);
  const std::vector<std::string> names = DistinctNames(inner.outputs, speller_);
  Block outer = Over(Parenthesized(Inner(inner, names)), inner.outputs, names);
  for (size_t i = 0; i < keys.size(); ++i)
    outer.order.emplace_back(inner.order[i]).text = outer.outputs[keys[i]].text;
  outer.outputs.erase(outer.outputs.begin() + width, outer.outputs.end());
  return outer;
}

Block QueryWriter::UpTo(Block::Stage stage, Block block) {
  return block.stage <= stage ? std::move(block) : Wrapped(std::move(block));
}

Block QueryWriter::Sorted(Block::Stage stage, Block block) {
  if (keeps_order() && !block.order.empty()) return Wrapped(std::move(block));
  return UpTo(stage, std::move(block));
}

ExprWriter QueryWriter::Exprs(ColumnTexts inputs) {
  return {speller_, std::move(inputs), outer_, [this](const Subplan& subplan, ColumnTexts outer) {
            return QueryWriter(statement_, std::move(outer)).WriteSubplan(subplan);
          }};
}

std::string QueryWriter::WriteSubplan(const Subplan& subplan) {
  if (subplan.is_correlated()) outer_column_ = outer_.at(subplan.correlation[0].column.id());
  const Block block = WriteCorrelated(*subplan.root);
  return Parenthesized(Inner(block, DistinctNames(block.outputs, speller_)));
}

Block QueryWriter::WriteCorrelated(const Operator& op) {
  Block block = Write(op);
  if (!speller_.Is(kQe) || outer_column_.empty() || !OuterReferences(op).empty()) return block;
  block = Wrapped(std::move(block));
  block.where = {fmt::format("{0} IS NOT DISTINCT FROM {0}", outer_column_)};
  return block;
}

std::vector<std::string> QueryWriter::AsColumns(Block& block, std::span<const ScalarExpr> exprs) {
  const size_t width = block.outputs.size();
  const ExprWriter writer = Exprs(block.Texts());
  std::vector<ColumnId> ids;
  for (const ScalarExpr& expr : exprs) {
    if (expr.AsColumn() == nullptr)
      block.outputs.push_back({statement_.NewColumn("key", expr.type()), writer.Write(expr), true});
    ids.push_back(
        (expr.AsColumn() != nullptr ? *expr.AsColumn() : block.outputs.back().column).id());
  }
  if (block.outputs.size() > width) block = Wrapped(std::move(block));
  const ColumnTexts columns = block.Texts();
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  for (const ColumnId id : ids) texts.push_back(columns.at(id));
  block.outputs.erase(block.outputs.begin() + width, block.outputs.end());
  return texts;
}

Block QueryWriter::Canonical(Block block) {
  const auto changes = [&](const Output& output) {
    return speller_.Canonical(output.text, output.column.type()) != output.text;
  };
  if (std::ranges::none_of(block.outputs, changes)) return block;
  block = UpTo(Block::kWhere, std::move(block));
  for (Output& output : block.outputs) {
    output.is_computed = changes(output);
    output.text = speller_.Canonical(output.text, output.column.type());
  }
  block.stage = Block::kSelect;
  return block;
}

Block QueryWriter::Write(const Explain&, const Operator&) { speller_.Refuse("EXPLAIN"); }

Block QueryWriter::Write(const Promql&, const Operator&) { speller_.Refuse("PromQL"); }

}  // namespace qe::emit
