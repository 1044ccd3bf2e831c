// An index for inequalities, which answers ranges, bands and overlaps alike.
//
// Each bound is turned into the form `word <= limit`, with a word for each right row and a limit
// for each left row. A key's rows are sorted by their first word, and over them stands a tree whose
// nodes have the least word of each bound below them. A search skips a node if one of those is over
// its limit. For `l.t BETWEEN r.lo AND r.hi` and t = 5, with two rows to a node:
//
//   rows (lo, hi)     (1, 2) (2, 3)   (4, 9) (5, 6)   (7, 8) (8, 9)
//   least lo, -hi        1, -3           4, -9           7, -9
//   limits 5, -5         skipped         searched        skipped
//
// With one or two bounds, a search takes logarithmic time for each row that it finds.
#include <algorithm>
#include <array>

#include "engine/vectorized/join/join_index.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Turns one bound's values, on either side, into integers that compare as the values do.
class Axis {
 public:
  Axis(Representation held_as, const Vector& right, size_t rows) : held_as_(held_as) {
    if (held_as == Representation::kString) SortValues(right, rows, texts_);
    if (held_as != Representation::kInt128) return;
    Arena arena;
    SortValues(Converted(right, held_as, rows, arena), rows, decimals_);
  }

  const int64_t* WordsOf(const Vector& given, size_t rows, Arena& arena) const {
    const Vector values = Converted(given, held_as_, rows, arena);
    auto* words = arena.Allocate<int64_t>(rows);
    Dispatch(held_as_, [&]<typename T>() {
      for (size_t row = 0; row < rows; ++row)
        words[row] = values.IsNull(row) ? 0 : WordOf(values.as<T>()[row]);
    });
    return words;
  }

 private:
  template <typename T>
  static void SortValues(const Vector& values, size_t rows, CountedVector<T>& sorted) {
    sorted.reserve(rows);
    for (size_t row = 0; row < rows; ++row) {
      if (!values.IsNull(row)) sorted.push_back(values.as<T>()[row]);
    }
    std::ranges::sort(sorted);
  }

  // A value that has more than 64 bits stands for its rank. Even words lie between two right
  // values.
  template <typename T>
  static int64_t RankAmong(const CountedVector<T>& sorted, const T& value) {
    const auto next = std::ranges::lower_bound(sorted, value);
    return 2 * (next - sorted.begin()) + (next != sorted.end() && *next == value ? 1 : 0);
  }

  int64_t WordOf(const StringRef& text) const { return RankAmong(texts_, text); }
  int64_t WordOf(Int128 decimal) const { return RankAmong(decimals_, decimal); }
  template <typename T>
  int64_t WordOf(T value) const {
    return Ordered(value);
  }

  Representation held_as_;
  CountedVector<StringRef> texts_;
  CountedVector<Int128> decimals_;
};

bool IsLowerBound(const JoinBound& bound) { return !IsLess(bound.op); }

class RangeIndex final : public JoinIndex {
 public:
  RangeIndex(std::span<const JoinBound> bounds, const IndexedRows& right, const Threads& threads)
      : bounds_(bounds), by_key_(right.by_key) {
    const size_t rows = right.key_of_row.size();
    for (size_t i = 0; i < bounds.size(); ++i)
      axes_.emplace_back(right.shapes[i].representation, right.values[i], rows);
    CountedVector<int64_t> keys(rows);
    CountedVector<int64_t> words(rows * bounds.size());  // Bound by bound.
    threads.ForEachVector(rows, [&](size_t begin, size_t count, Arena& arena) {
      std::copy_n(&right.key_of_row[begin], count, &keys[begin]);
      for (size_t i = 0; i < bounds.size(); ++i)
        PutRightWords(i, Sliced(right.values[i], begin), {&words[i * rows + begin], count}, arena);
    });

    const SortKey rising{MakeInteger(0)};
    const std::array vectors{Vector{Representation::kInt64, keys.data()},
                             Vector{Representation::kInt64, words.data()}};
    sorted_ = SortedRows(std::array{rising, rising}, vectors, rows, rows, threads, arena_);
    CountedVector<int64_t>& leaves = levels_.emplace_back(words.size());
    threads.ForEachVector(rows, [&](size_t begin, size_t count, Arena& /*arena*/) {
      for (size_t place = begin; place < begin + count; ++place) {
        for (size_t i = 0; i < bounds.size(); ++i)
          leaves[place * bounds.size() + i] = words[i * rows + sorted_[place]];
      }
    });
    while (levels_.back().size() > bounds.size()) AddLevel();
  }

  // A row's words are its limits, and then whether it can have a match at all.
  Probes Prepare(std::span<const Vector> values, size_t rows, Arena& arena) const override {
    const size_t width = bounds_.size() + 1;
    auto* probes = arena.Filled<int64_t>(rows * width, 1);
    for (size_t i = 0; i < bounds_.size(); ++i) {
      const JoinBound& bound = bounds_[i];
      const int64_t* words = axes_[i].WordsOf(values[i], rows, arena);
      for (size_t row = 0; row < rows; ++row) {
        const Int128 edge = Int128{words[row]} + bound.offset;
        const Int128 limit = (IsLowerBound(bound) ? ~edge : edge) - (Holds(bound.op, 0) ? 0 : 1);
        const bool is_null = values[i].IsNull(row);
        probes[row * width + i] =
            is_null ? INT64_MAX : std::clamp<Int128>(limit, INT64_MIN, INT64_MAX);
        if (is_null && !bound.nulls_pass) probes[row * width + bounds_.size()] = 0;
      }
    }
    return probes;
  }

  void Find(Probes probes, size_t row, uint32_t key, size_t most,
            CountedVector<uint32_t>& found) const override {
    const int64_t* limits = probes + row * (bounds_.size() + 1);
    if (limits[bounds_.size()] == 0) return;
    const Search search{limits, by_key_.BeginOf(key), by_key_.BeginOf(key + 1) - size_t{1}, most,
                        found};
    // The lowest level at which one node is over all the key's rows.
    const size_t level =
        (std::bit_width(search.first ^ search.last) + kFanOutBits - 1) / kFanOutBits;
    Visit(search, level, search.first >> (level * kFanOutBits));
  }

 private:
  static constexpr size_t kFanOutBits = 3;

  struct Search {
    const int64_t* limits;
    size_t first;  // The places of the key's rows.
    size_t last;
    size_t most;
    CountedVector<uint32_t>& found;
  };

  void PutRightWords(size_t index, const Vector& values, std::span<int64_t> out,
                     Arena& arena) const {
    const JoinBound& bound = bounds_[index];
    const int64_t* words = axes_[index].WordsOf(values, out.size(), arena);
    const int64_t of_null = bound.nulls_pass ? INT64_MIN : INT64_MAX;
    for (size_t row = 0; row < out.size(); ++row)
      out[row] = values.IsNull(row) ? of_null : IsLowerBound(bound) ? ~words[row] : words[row];
  }

  void AddLevel() {
    const size_t width = bounds_.size();
    const size_t nodes = levels_.back().size() / width;
    CountedVector<int64_t> above((((nodes - 1) >> kFanOutBits) + 1) * width, INT64_MAX);
    for (size_t node = 0; node < nodes; ++node) {
      for (size_t i = 0; i < width; ++i) {
        int64_t& least = above[(node >> kFanOutBits) * width + i];
        least = std::min(least, levels_.back()[node * width + i]);
      }
    }
    levels_.push_back(std::move(above));
  }

  // `level` is above the leaves, unless the key has one row.
  void Visit(const Search& search, size_t level, size_t node) const {
    if (level == 0) return search.found.push_back(sorted_[node]);
    const size_t width = bounds_.size();
    const size_t shift = (level - 1) * kFanOutBits;
    const size_t end = std::min((node + 1) << kFanOutBits, (search.last >> shift) + 1);
    for (size_t child = std::max(node << kFanOutBits, search.first >> shift); child < end;
         ++child) {
      const int64_t* least = &levels_[level - 1][child * width];
      bool passes = true;
      for (size_t i = 0; i < width; ++i) passes &= least[i] <= search.limits[i];
      if (!passes) continue;
      Visit(search, level - 1, child);
      if (search.found.size() >= search.most) return;
    }
  }

  std::span<const JoinBound> bounds_;
  const RowsById& by_key_;  // A key's rows have the same places there as here.
  std::vector<Axis> axes_;
  Arena arena_;
  Selection sorted_{};
  std::vector<CountedVector<int64_t>> levels_;  // From the leaves up, and in each node by node.
};

}  // namespace

std::unique_ptr<JoinIndex> MakeRangeIndex(std::span<const JoinBound> bounds,
                                          const IndexedRows& rows, const Threads& threads) {
  return std::make_unique<RangeIndex>(bounds, rows, threads);
}

}  // namespace qe::vectorized
