// The part of QueryWriter that writes set operations, and shared and recursive queries.
#include <algorithm>

#include "engine/emit/query_writer.h"
#include "engine/plan/properties/properties.h"

namespace qe::emit {

using enum SqlDialect;

std::string QueryWriter::Branch(const Operator& op, std::span<const SetItem> items, size_t side,
                                std::span<const std::string> names) {
  std::vector<ProjectItem> picks;
  picks.reserve(items.size());
  for (const SetItem& item : items) picks.push_back({item.output, item.sources[side]});
  SelectDraft draft = Projected(Write(*op.input(side)), picks);
  const auto* recursive = op.As<Recursive>();
  if (recursive != nullptr ? recursive->distinct : op.As<SetOp>()->kind != SetKind::kUnionAll)
    draft = Canonical(std::move(draft));
  // PostgreSQL wants each round to have the very same types and collations.
  for (Output& output : draft.outputs) {
    if (recursive == nullptr || speller_.Is(kQe)) break;
    const DataType type = output.column.type();
    output = {output.column, speller_.Cast(output.text, type), true};
    if (type == kVarchar) output.text = speller_.Comparable(output.text, type, /*orders=*/true);
  }
  return Parenthesized(Inner(draft, names));
}

std::vector<Output> QueryWriter::OutputsOf(const Operator& op) {
  std::vector<Output> outputs;
  for (const Column& column : op.columns()) outputs.push_back({column});
  return outputs;
}

SelectDraft QueryWriter::Write(const SetOp& set, const Operator& op) {
  constexpr std::array kKeywords = {" UNION ALL ", " INTERSECT ALL ", " EXCEPT ALL "};
  // DataFusion does not count duplicate rows in INTERSECT ALL and EXCEPT ALL.
  if (set.kind != SetKind::kUnionAll && speller_.Is(kDatafusion) &&
      op.input()->As<Distinct>() == nullptr)
    speller_.Refuse("INTERSECT ALL or EXCEPT ALL", op.span());
  const std::vector<Output> outputs = OutputsOf(op);
  const std::vector<std::string> names = DistinctNames(outputs, speller_);
  const std::string left = Branch(op, set.items, 0, names);
  return Over(Parenthesized(left + kKeywords[static_cast<size_t>(set.kind)] +
                            Branch(op, set.items, 1, names)),
              outputs, names);
}

std::vector<std::string> QueryWriter::Share(const std::string& plan_name,
                                            std::span<const Output> outputs) {
  std::vector<std::string> names = DistinctNames(outputs, speller_);
  Statement::Shared& shared = statement_.shared[plan_name] = {statement_.NewAlias('w')};
  for (size_t i = 0; i < outputs.size(); ++i) shared.columns[outputs[i].column.id()] = names[i];
  return names;
}

SelectDraft QueryWriter::Write(const With& with, const Operator& op) {
  const Operator& source = *op.input(0);
  const bool is_outermost = &op == statement_.outermost;
  SelectDraft definition =
      source.properties().subtree_can_fail ? WriteCorrelated(source) : Write(source);
  const std::vector<size_t> keys = ExposeOrder(definition);
  const std::vector<std::string> names = Share(with.name, definition.outputs);
  Statement::Shared& shared = statement_.shared.at(with.name);
  for (size_t i = 0; i < keys.size(); ++i)
    shared.order.emplace_back(definition.order[i]).text = names[keys[i]];
  const std::string clause = shared.name + " AS " + Parenthesized(Inner(definition, names));
  if (is_outermost) statement_.outermost = op.input(1).get();
  SelectDraft draft = Write(*op.input(1));
  // Rules may have removed its readers, and qe runs a WITH query first only if it has two.
  if (speller_.Is(kQe) && is_outermost && source.properties().subtree_can_fail &&
      shared.readers < 2) {
    draft = Wrapped(std::move(draft));
    draft.where = {fmt::format("TRUE OR EXISTS (FROM {0} UNION ALL FROM {0})", shared.name)};
  }
  draft.with.insert(draft.with.begin(), clause);
  return draft;
}

SelectDraft QueryWriter::Write(const Recursive& recursive, const Operator& op) {
  if (speller_.Is(kSpark)) speller_.Refuse("a recursive query", op.span());
  const std::vector<Output> outputs = OutputsOf(op);
  const std::vector<std::string> names = Share(recursive.name, outputs);
  const std::string name = statement_.shared.at(recursive.name).name;
  const std::string first = Branch(op, recursive.items, 0, names);
  const std::string rounds = first + (recursive.distinct ? " UNION " : " UNION ALL ") +
                             Branch(op, recursive.items, 1, names);
  SelectDraft draft = Over(name, outputs, names);
  draft.with = {name + " AS " + Parenthesized(rounds)};
  draft.is_recursive = true;
  return draft;
}

SelectDraft QueryWriter::Write(const Ref& ref, const Operator&) {
  Statement::Shared& shared = statement_.shared.at(ref.name);
  ++shared.readers;
  std::vector<Output> outputs;
  std::vector<std::string> names;
  for (const auto& [output, source] : ref.items) {
    outputs.push_back({output});
    names.push_back(shared.columns.at(source.id()));
  }
  for (const OrderKey& key : shared.order) {
    outputs.push_back({statement_.NewColumn("key", key.type)});
    names.push_back(key.text);
  }
  SelectDraft draft = Over(shared.name, outputs, names);
  draft.order = shared.order;
  for (size_t i = 0; i < draft.order.size(); ++i)
    draft.order[i].text = draft.outputs[ref.items.size() + i].text;
  draft.outputs.erase(draft.outputs.begin() + ref.items.size(), draft.outputs.end());
  return draft;
}

SelectDraft QueryWriter::Write(const GroupRef&, const Operator&) {
  FailInvariant("only the memo holds a GroupRef");
}

}  // namespace qe::emit
