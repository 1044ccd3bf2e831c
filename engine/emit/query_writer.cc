#include "engine/emit/query_writer.h"

#include <algorithm>

namespace qe::emit {

using enum SqlDialect;

SelectDraft QueryWriter::Write(const Operator& op) {
  try {
    return std::visit([&](const auto& payload) { return Write(payload, op); }, op.payload());
  } catch (const Error& error) {
    throw error.OrAt(op.span());
  }
}

std::string QueryWriter::Inner(const SelectDraft& draft, std::span<const std::string> names) const {
  return draft.Sql(names, keeps_order() || draft.stage == SelectDraft::kLimit, speller_);
}

SelectDraft QueryWriter::Over(const std::string& query, std::span<const Output> outputs,
                              std::span<const std::string> names) {
  const std::string alias = statement_.NewAlias();
  SelectDraft draft{.from = query + " AS " + alias};
  for (size_t i = 0; i < outputs.size(); ++i)
    draft.outputs.push_back({outputs[i].column, alias + '.' + names[i]});
  return draft;
}

std::vector<size_t> QueryWriter::ExposeOrder(SelectDraft& draft) {
  std::vector<size_t> keys;
  for (size_t i = 0; !keeps_order() && i < draft.order.size(); ++i) {
    const OrderKey& key = draft.order[i];
    keys.push_back(std::ranges::find(draft.outputs, key.text, &Output::text) -
                   draft.outputs.begin());
    if (keys.back() == draft.outputs.size())
      draft.outputs.push_back({statement_.NewColumn("key", key.type), key.text});
  }
  return keys;
}

SelectDraft QueryWriter::Wrapped(SelectDraft inner) {
  const size_t width = inner.outputs.size();
  const std::vector<size_t> keys = ExposeOrder(inner);
  const std::vector<std::string> names = DistinctNames(inner.outputs, speller_);
  SelectDraft outer = Over(Parenthesized(Inner(inner, names)), inner.outputs, names);
  for (size_t i = 0; i < keys.size(); ++i)
    outer.order.emplace_back(inner.order[i]).text = outer.outputs[keys[i]].text;
  outer.outputs.erase(outer.outputs.begin() + width, outer.outputs.end());
  return outer;
}

SelectDraft QueryWriter::UpTo(SelectDraft::Stage stage, SelectDraft draft) {
  return draft.stage <= stage ? std::move(draft) : Wrapped(std::move(draft));
}

SelectDraft QueryWriter::Sorted(SelectDraft::Stage stage, SelectDraft draft) {
  if (keeps_order() && !draft.order.empty()) return Wrapped(std::move(draft));
  return UpTo(stage, std::move(draft));
}

ExprWriter QueryWriter::Exprs(ColumnTexts inputs) {
  return {speller_, std::move(inputs), outer_, [this](const Subplan& subplan, ColumnTexts outer) {
            return QueryWriter(statement_, std::move(outer)).WriteSubplan(subplan);
          }};
}

std::string QueryWriter::WriteSubplan(const Subplan& subplan) {
  if (subplan.is_correlated()) outer_column_ = outer_.at(subplan.correlation[0].column.id());
  const SelectDraft draft = WriteCorrelated(*subplan.root);
  return Parenthesized(Inner(draft, DistinctNames(draft.outputs, speller_)));
}

SelectDraft QueryWriter::WriteCorrelated(const Operator& op) {
  SelectDraft draft = Write(op);
  if (!speller_.Is(kQe) || outer_column_.empty() || !OuterReferences(op).empty()) return draft;
  draft = Wrapped(std::move(draft));
  draft.where = {fmt::format("{0} IS NOT DISTINCT FROM {0}", outer_column_)};
  return draft;
}

std::vector<std::string> QueryWriter::AsColumns(SelectDraft& draft,
                                                std::span<const ScalarExpr> exprs) {
  const size_t width = draft.outputs.size();
  const ExprWriter writer = Exprs(draft.Texts());
  std::vector<ColumnId> ids;
  for (const ScalarExpr& expr : exprs) {
    if (expr.AsColumn() == nullptr)
      draft.outputs.push_back({statement_.NewColumn("key", expr.type()), writer.Write(expr), true});
    ids.push_back(
        (expr.AsColumn() != nullptr ? *expr.AsColumn() : draft.outputs.back().column).id());
  }
  if (draft.outputs.size() > width) draft = Wrapped(std::move(draft));
  const ColumnTexts columns = draft.Texts();
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  for (const ColumnId id : ids) texts.push_back(columns.at(id));
  draft.outputs.erase(draft.outputs.begin() + width, draft.outputs.end());
  return texts;
}

SelectDraft QueryWriter::Canonical(SelectDraft draft) {
  const auto changes = [&](const Output& output) {
    return speller_.Canonical(output.text, output.column.type()) != output.text;
  };
  if (std::ranges::none_of(draft.outputs, changes)) return draft;
  draft = UpTo(SelectDraft::kWhere, std::move(draft));
  for (Output& output : draft.outputs) {
    output.is_computed = changes(output);
    output.text = speller_.Canonical(output.text, output.column.type());
  }
  draft.stage = SelectDraft::kSelect;
  return draft;
}

SelectDraft QueryWriter::Write(const Explain&, const Operator&) { speller_.Refuse("EXPLAIN"); }

SelectDraft QueryWriter::Write(const Promql&, const Operator&) { speller_.Refuse("PromQL"); }

}  // namespace qe::emit
