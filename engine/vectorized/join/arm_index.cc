// An index for an OR of equalities: a hash table for each arm, whose finds are put together.
#include <algorithm>
#include <deque>

#include "engine/vectorized/join/join_index.h"
#include "engine/vectorized/join/join_table.h"
#include "engine/vectorized/key_table.h"

namespace qe::vectorized {
namespace {

class ArmIndex final : public JoinIndex {
 public:
  ArmIndex(std::span<const JoinKeys> arms, const IndexedRows& right, const Threads& threads)
      : key_of_row_(right.key_of_row) {
    size_t first = 0;
    for (const JoinKeys& arm : arms) {
      const std::span<const KeyShape> shapes = right.shapes.subspan(first, arm.right.size());
      arms_.emplace_back(arm, first, std::vector(shapes.begin(), shapes.end()), right, threads);
      first += arm.right.size();
    }
  }

  // A row's words are its id in each arm's table.
  Probes Prepare(std::span<const Vector> values, size_t rows, Arena& arena) const override {
    auto* probes = arena.Allocate<int64_t>(rows * arms_.size());
    for (size_t i = 0; i < arms_.size(); ++i) {
      const Arm& arm = arms_[i];
      const uint32_t* ids =
          FindUnlessNull(arm.table, arm.Among(values), arm.keys.nulls_match, rows, arena);
      for (size_t row = 0; row < rows; ++row) probes[row * arms_.size() + i] = ids[row];
    }
    return probes;
  }

  void Find(Probes probes, size_t row, uint32_t key, size_t most,
            CountedVector<uint32_t>& found) const override {
    const int64_t* ids = probes + row * arms_.size();
    for (size_t i = 0; i < arms_.size(); ++i) {
      if (ids[i] == KeyTable::kAbsent) continue;
      for (const uint32_t right : arms_[i].by_id.Of(ids[i])) {
        bool is_new = key_of_row_[right] == key;
        for (size_t earlier = 0; earlier < i; ++earlier)
          is_new &= arms_[earlier].id_of_row()[right] != ids[earlier];
        if (is_new) found.push_back(right);
        if (found.size() >= most) return;
      }
    }
  }

 private:
  struct Arm {
    Arm(const JoinKeys& arm, size_t first_value, const std::vector<KeyShape>& shapes,
        const IndexedRows& right, const Threads& threads)
        : keys(arm),
          first(first_value),
          rows(right.key_of_row.size()),
          table(shapes, Among(right.values), rows, threads),
          ids(FirstRowsOf(table, Among(right.values), rows, threads)),
          by_id(id_of_row(), rows, threads) {}

    std::span<const Vector> Among(std::span<const Vector> values) const {
      return values.subspan(first, keys.right.size());
    }
    std::span<const uint32_t> id_of_row() const { return {ids.as<uint32_t>(), rows}; }

    const JoinKeys& keys;
    size_t first;  // Where its keys start among the searched values.
    size_t rows;
    KeyTable table;
    Buffer ids;
    RowsById by_id;
  };

  std::span<const uint32_t> key_of_row_;
  std::deque<Arm> arms_;
};

}  // namespace

std::unique_ptr<JoinIndex> MakeArmIndex(std::span<const JoinKeys> arms, const IndexedRows& rows,
                                        const Threads& threads) {
  return std::make_unique<ArmIndex>(arms, rows, threads);
}

}  // namespace qe::vectorized
