#include "engine/vectorized/operators/groups.h"

namespace qe::vectorized {
namespace {

// Lets a key of about a million values be addressed directly, at 4 MB a thread.
constexpr uint64_t kMaxExpectedGroups = 1 << 17;

}  // namespace

GroupLayout::GroupLayout(const Aggregate& aggregate, Site site)
    : expected_groups(std::min(site.owner.properties().max_rows, kMaxExpectedGroups)),
      expected_arguments(std::min(site.owner.input()->properties().max_rows, kMaxExpectedGroups)) {
  std::vector<ScalarExpr> exprs;
  for (const ProjectItem& key : aggregate.keys) {
    exprs.push_back(key.expr);
    shapes.push_back(KeyShape::Of(key.expr.type(), FactsOf(key.expr, site.owner)));
  }
  std::vector<ScalarExpr> kept;
  bool counts_repeats = false;
  for (const AggregateCall& call : aggregate.calls) {
    const std::optional<StateKind> kind = StateKindOf(call, site.owner);
    if (!kind || call.distinct) {
      const CallInputs read(call, kept);
      counts_repeats |= !call.distinct || !read.skips_nulls;
      IndexOrAdd(distinct, IndexOrAdd(exprs, kept[read.argument]));
      calls.emplace_back(read);
      continue;
    }
    const CallInputs read(call, exprs);
    // Arguments that are never NULL all have the count of COUNT(*).
    const size_t counted = FactsOf(exprs[read.argument], site.owner).not_null
                               ? IndexOrAdd(exprs, MakeBoolean(true))
                               : read.argument;
    const size_t count = IndexOrAdd(states, {StateKind::kCount, counted, counted});
    const State state{*kind, read.argument, read.second.value_or(read.argument)};
    calls.emplace_back(
        Running{kind == StateKind::kCount ? count : IndexOrAdd(states, state), count});
  }
  if (counts_repeats) distinct.clear();
  for (const ScalarExpr& expr : kept) gathered.push_back(IndexOrAdd(exprs, expr));
  inputs = CompileEach(exprs, site);
}

Groups::Groups(const GroupLayout& layout)
    : layout_(layout), table_(layout.shapes, layout.expected_groups) {
  for (const KeyShape& shape : layout.shapes) keys_.emplace_back(shape.representation);
  for (const GroupLayout::State& state : layout.states)
    states_.push_back(MakeAccumulator(state.kind, layout.inputs[state.argument]->representation()));
}

const uint32_t* Groups::Find(std::span<const Vector> keys, size_t rows, Arena& arena) {
  const size_t known = size();
  const uint32_t* groups = table_.Insert(keys, rows, arena);
  if (size() == known) return groups;
  const Selection firsts = KeyTable::FirstRowsOfNew(groups, rows, known, arena);
  for (size_t i = 0; i < keys.size(); ++i) {
    const Vector key = Canonical(Gathered(keys[i], firsts, arena), firsts.count, arena);
    keys_[i].Append(key.values, key.nulls, firsts.count);
  }
  for (const auto& state : states_) state->Resize(size());
  return groups;
}

const uint32_t* Groups::Add(std::span<const Vector> inputs, size_t rows, Arena& arena) {
  const uint32_t* groups = Find(inputs.first(keys_.size()), rows, arena);
  for (size_t i = 0; i < states_.size(); ++i) {
    const GroupLayout::State& state = layout_.states[i];
    states_[i]->Update({inputs[state.argument], inputs[state.second]}, groups, rows);
  }
  return groups;
}

const uint32_t* Groups::Merge(const Groups& other, size_t begin, size_t count, Arena& arena) {
  const uint32_t* targets = Find(ViewsOf(other.keys_, begin), count, arena);
  for (size_t i = 0; i < states_.size(); ++i)
    states_[i]->Merge(*other.states_[i], begin, {targets, count});
  return targets;
}

}  // namespace qe::vectorized
