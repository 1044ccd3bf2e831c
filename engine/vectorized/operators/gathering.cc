#include "engine/vectorized/operators/gathering.h"

#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/extents.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

constexpr size_t kRowsAtOnce = 2048;

// Of `rows`, the first with each argument in its group.
Selection FirstOfEach(const Vector& argument, KeyShape shape, const GatheredRows& gathered,
                      Selection rows, Arena& arena) {
  const KeyShape group_shape{Representation::kInt64, {0, gathered.group_count - 1}, false};
  KeyTable seen({group_shape, shape}, rows.count);
  auto* firsts = arena.Allocate<uint32_t>(rows.count);
  size_t found = 0;
  for (size_t begin = 0; begin < rows.count; begin += kRowsAtOnce) {
    const Arena::Scope scope(arena);
    const size_t count = std::min(kRowsAtOnce, rows.count - begin);
    auto* slice = arena.Allocate<uint32_t>(count);
    auto* groups = arena.Allocate<int64_t>(count);
    for (size_t i = 0; i < count; ++i) {
      slice[i] = rows[begin + i];
      groups[i] = gathered.groups[slice[i]];
    }
    const std::array keys{Vector{Representation::kInt64, groups},
                          Gathered(argument, {slice, count}, arena)};
    const Selection fresh = seen.InsertNew(keys, count, arena);
    for (size_t i = 0; i < fresh.count; ++i) firsts[found++] = slice[fresh[i]];
  }
  return {firsts, found};
}

Selection InCallOrder(const AggregateCall& call, const CallInputs& inputs,
                      const GatheredRows& gathered, Selection rows, Arena& arena) {
  std::vector<Vector> keys;
  keys.reserve(inputs.order.size());
  for (const size_t key : inputs.order)
    keys.push_back(Gathered(gathered.vectors[key], rows, arena));
  return Composed(rows, Sorter(call.order, keys, arena).First(rows.count, rows.count), arena);
}

// A stable counting sort.
Selection ByGroup(const GatheredRows& gathered, Selection rows, std::vector<Extent>& extents,
                  Arena& arena) {
  extents.resize(gathered.group_count);
  for (size_t i = 0; i < rows.count; ++i) ++extents[gathered.groups[rows[i]]].end;
  uint32_t begin = 0;
  for (Extent& extent : extents) begin += std::exchange(extent, {begin, begin}).end;
  auto* sorted = arena.Allocate<uint32_t>(rows.count);
  for (size_t i = 0; i < rows.count; ++i) sorted[extents[gathered.groups[rows[i]]].end++] = rows[i];
  return {sorted, rows.count};
}

}  // namespace

FlatColumn AggregateGathered(const AggregateCall& call, const CallInputs& inputs,
                             const Operator& aggregate, const GatheredRows& gathered) {
  Arena arena;
  Selection rows = inputs.Counted(gathered.vectors, {nullptr, gathered.groups.size()}, arena);
  if (call.distinct && rows.count > 0) {
    const KeyShape shape = KeyShape::Of(call.argument.type(), FactsOf(call.argument, aggregate));
    rows = FirstOfEach(gathered.vectors[inputs.argument], shape, gathered, rows, arena);
  }
  if (!call.order.empty()) rows = InCallOrder(call, inputs, gathered, rows, arena);
  std::vector<Extent> extents;
  rows = ByGroup(gathered, rows, extents, arena);
  Arguments arguments = inputs.ArgumentsAt(gathered.vectors, rows, arena);
  if (call.distinct) arguments.first = Canonical(arguments.first, rows.count, arena);
  return AggregateExtents(call, aggregate, arguments, rows.count, extents,
                          /*checks_each_step=*/true);
}

}  // namespace qe::vectorized
