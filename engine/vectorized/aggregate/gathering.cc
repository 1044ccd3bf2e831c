#include "engine/vectorized/aggregate/gathering.h"

#include "engine/vectorized/aggregate/extents.h"
#include "engine/vectorized/operators/sorter.h"
#include "engine/vectorized/rows_by_id.h"

namespace qe::vectorized {
namespace {

// For DISTINCT: keeps the first of `rows` for each pair of a group and an argument.
Selection FirstOfEach(const Vector& argument, KeyShape shape, const GatheredRows& gathered,
                      Selection rows, const Threads& threads, Arena& arena) {
  auto* groups = arena.Allocate<int64_t>(rows.count);
  for (size_t i = 0; i < rows.count; ++i) groups[i] = gathered.groups[rows[i]];
  const std::array keys{Vector{Representation::kInt64, groups}, Gathered(argument, rows, arena)};
  const KeyShape group_shape{Representation::kInt64, {0, gathered.group_count - 1}, false};
  const KeyTable table({group_shape, shape}, keys, rows.count, threads);
  if (!table.has_repeats()) return rows;
  auto* is_first = arena.Allocate<uint8_t>(rows.count);
  threads.ForEachVector(rows.count, [&](size_t begin, size_t count, Arena& scratch) {
    const uint32_t* firsts = table.Find(Sliced(keys, begin, scratch), count, scratch);
    for (size_t i = 0; i < count; ++i) is_first[begin + i] = firsts[i] == begin + i;
  });
  return Composed(rows, SelectMarked(is_first, rows.count, arena), arena);
}

Selection InCallOrder(const AggregateCall& call, const CallInputs& inputs,
                      const GatheredRows& gathered, Selection rows, const Threads& threads,
                      Arena& arena) {
  std::vector<Vector> keys;
  keys.reserve(inputs.order.size());
  for (const size_t key : inputs.order)
    keys.push_back(Gathered(gathered.vectors[key], rows, arena));
  return Composed(rows, SortedRows(call.order, keys, rows.count, rows.count, threads, arena),
                  arena);
}

}  // namespace

FlatColumn AggregateGathered(const AggregateCall& call, const CallInputs& inputs,
                             const Operator& aggregate, const GatheredRows& gathered,
                             const Threads& threads) {
  Arena arena;
  Selection rows = inputs.Counted(gathered.vectors, {nullptr, gathered.groups.size()}, arena);
  if (call.distinct && rows.count > 0) {
    const KeyShape shape = KeyShape::Of(call.argument.type(), FactsOf(call.argument, aggregate));
    rows = FirstOfEach(gathered.vectors[inputs.argument], shape, gathered, rows, threads, arena);
  }
  if (!call.order.empty()) rows = InCallOrder(call, inputs, gathered, rows, threads, arena);
  CountedVector<Extent> extents(gathered.group_count, Extent{0, static_cast<uint32_t>(rows.count)});
  std::optional<RowsById> by_group;
  if (gathered.group_count > 1) {
    by_group.emplace(std::span(Gathered(gathered.groups.data(), rows, arena), rows.count),
                     gathered.group_count, threads);
    for (size_t group = 0; group < extents.size(); ++group)
      extents[group] = {by_group->BeginOf(group), by_group->BeginOf(group + 1)};
    rows = Composed(rows, {by_group->rows(), rows.count}, arena);
  }
  Arguments arguments = inputs.ArgumentsAt(gathered.vectors, rows, arena);
  if (call.distinct) arguments.first = Canonical(arguments.first, rows.count, arena);
  return AggregateExtents(call, aggregate, arguments, rows.count, RowSets(extents),
                          /*checks_each_step=*/true);
}

}  // namespace qe::vectorized
