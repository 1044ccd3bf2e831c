#include "engine/vectorized/operators/repeats.h"

#include "engine/base/limits.h"

namespace qe::vectorized {
namespace {

// Past this many rows, it pays to look only if most are repeats: those kept are hashed again.
constexpr size_t kTrialRows = size_t{1} << 20;

}  // namespace

Repeats::Repeats(const GroupLayout& layout) : settings_(layout.settings) {
  const KeyShape group{
      Representation::kInt64, {0, layout.shapes.empty() ? 0 : kMaxHeldRows}, false};
  for (const size_t input : layout.distinct) {
    const Expression& argument = *layout.inputs[input];
    seen_.push_back({input, KeyTable({group, KeyShape::Of(argument.type(), argument.facts())},
                                     layout.expected_arguments, layout.settings)});
  }
}

Selection Repeats::Needed(std::span<const Vector> inputs, const uint32_t* groups, size_t rows,
                          Arena& arena) {
  if (seen_.empty()) return {nullptr, rows};
  auto* wide_groups = arena.Allocate<int64_t>(rows);
  std::copy_n(groups, rows, wide_groups);
  auto* needed = arena.Filled<uint8_t>(rows, 0);
  for (auto& [input, table] : seen_) {
    const std::array keys{Vector{Representation::kInt64, wide_groups}, inputs[input]};
    const Selection fresh = table.InsertNew(keys, rows, arena);
    for (size_t i = 0; i < fresh.count; ++i) needed[fresh[i]] = 1;
  }
  const Selection kept = SelectMarked(needed, rows, arena);
  rows_ += rows;
  kept_ += kept.count;
  if (settings_.Takes(FastPath::kRepeatsGivenUp, kept_ > kTrialRows && 2 * kept_ > rows_))
    seen_.clear();
  return kept;
}

}  // namespace qe::vectorized
