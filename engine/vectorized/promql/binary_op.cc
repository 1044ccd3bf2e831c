// Arithmetic and comparisons of two vectors. Series are paired once, by their labels, and a pair
// has a result at the steps where both have a sample. A fill value is one more series for a key,
// which is present where only the other side is.
#include <algorithm>
#include <deque>

#include "absl/container/flat_hash_map.h"

#include "engine/base/simd.h"
#include "engine/vectorized/kernels/float_comparison.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using Rows = std::vector<const SeriesRow*>;

struct Key {
  Labels labels;
  Rows many;
  Rows one;
};

struct Pair {
  const SeriesRow* many;
  const SeriesRow* one;
  const Key* key;
  Labels labels;

  bool MeetsAt(size_t step) const {
    return IsPresent(many->cells[step]) && IsPresent(one->cells[step]);
  }
};

class Matching {
 public:
  Matching(const BinaryOp& op, const Evaluation& evaluation, Matrix& many, Matrix& one)
      : op_(op), evaluation_(evaluation), many_(many), one_(one) {}

  // The pairs come in the order of the "many" side, and then of the series that only a fill value
  // meets.
  std::vector<Pair> Pairs() {
    Add(one_, &Key::one);
    const std::vector<Key*> many_keys = Add(many_, &Key::many);
    CheckOneSide();
    std::vector<std::pair<const SeriesRow*, const Key*>> probes;
    probes.reserve(many_keys.size());
    for (size_t i = 0; i < many_keys.size(); ++i) probes.emplace_back(&many_.rows[i], many_keys[i]);
    for (Key& key : keys_) {
      if (op_.fill_many && !key.one.empty())
        probes.emplace_back(Filler(key, key.one, key.many, op_.fill_many->real()), &key);
      if (op_.fill_one && !key.many.empty())
        key.one.push_back(Filler(key, key.many, key.one, op_.fill_one->real()));
    }
    std::vector<Pair> pairs;
    for (const auto& [row, key] : probes) {
      for (const SeriesRow* partner : key->one) pairs.push_back({row, partner, key});
    }
    evaluation_.ForEach(pairs.size(), 0, [&](size_t index, size_t) {
      pairs[index].labels = op_.ResultLabels(pairs[index].many->labels, pairs[index].one->labels);
    });
    CheckMatchedOnce(pairs);
    return pairs;
  }

 private:
  std::vector<Key*> Add(const Matrix& matrix, Rows Key::* side) {
    std::vector<Labels> labels(matrix.rows.size());
    evaluation_.ForEach(labels.size(), 0, [&](size_t index, size_t) {
      labels[index] = op_.matching.KeyOf(matrix.rows[index].labels);
    });
    std::vector<Key*> keys(labels.size());
    for (size_t i = 0; i < labels.size(); ++i) {
      Key*& key = by_labels_[labels[i]];
      if (key == nullptr) key = &keys_.emplace_back(Key{std::move(labels[i])});
      (key->*side).push_back(&matrix.rows[i]);
      keys[i] = key;
    }
    return keys;
  }

  const SeriesRow* Filler(const Key& key, const Rows& there, const Rows& missing, double value) {
    const Presence is_there = many_.PresenceOf(there);
    const Presence has_own = many_.PresenceOf(missing);
    double* const cells = many_.Allocate(1);
    for (size_t step = 0; step < is_there.size(); ++step)
      cells[step] = is_there[step] > has_own[step] ? value : NoSample();
    return &fillers_.emplace_back(SeriesRow{key.labels, cells});
  }

  // Cites the earliest step, and there the first two series in the order of their labels.
  void CheckOneSide() const {
    if (std::ranges::all_of(keys_, [](auto& key) { return key.one.size() < 2; })) return;
    const Presence has_many = many_.PresenceOfAll();
    for (size_t step = 0; step < has_many.size(); ++step) {
      if (has_many[step] == 0 && !op_.fill_many && !op_.fill_one) continue;
      for (const Key& key : keys_) {
        const auto is_present = [&](const SeriesRow* row) { return IsPresent(row->cells[step]); };
        if (key.one.size() < 2 || std::ranges::count_if(key.one, is_present) < 2) continue;
        Rows twins;
        std::ranges::copy_if(key.one, std::back_inserter(twins), is_present);
        std::ranges::sort(twins, {}, &SeriesRow::labels);
        FailRepeatedOnOneSide(op_, twins[0]->labels, twins[1]->labels, evaluation_.span());
      }
    }
  }

  void CheckMatchedOnce(std::span<const Pair> pairs) const {
    absl::flat_hash_map<std::pair<const Key*, absl::string_view>, std::vector<const Pair*>> rivals;
    for (const Pair& pair : pairs) {
      if (pair.key->many.size() < 2) continue;
      const bool is_grouped = op_.cardinality != Cardinality::kOneToOne;
      rivals[{pair.key, is_grouped ? absl::string_view(pair.labels.bytes()) : ""}].push_back(&pair);
    }
    for (const auto& [result, alike] : rivals) {
      for (size_t step = 0; alike.size() > 1 && step < many_.steps(); ++step) {
        if (std::ranges::count_if(alike, [&](const Pair* pair) { return pair->MeetsAt(step); }) > 1)
          FailMatchedTwice(op_, evaluation_.span());
      }
    }
  }

  const BinaryOp& op_;
  const Evaluation& evaluation_;
  Matrix& many_;
  Matrix& one_;
  std::deque<Key> keys_;  // Those of the "one" side first, in its order.
  absl::flat_hash_map<Labels, Key*> by_labels_;
  std::deque<SeriesRow> fillers_;
};

// `out` may be one of the operands.
void Compute(const BinaryOp& op, const double* left, const double* right, size_t steps,
             Arena& arena, double* out) {
  const Arena::Scope scope(arena);
  auto* const values = arena.Allocate<double>(steps);
  const std::array<KernelArgument, 2> operands = {{{left, false}, {right, false}}};
  if (const auto* compare = std::get_if<CompareOp>(&op.op)) {
    auto* const holds = arena.Allocate<uint8_t>(steps);
    vectorized::CompareFloats(*compare, operands[0], operands[1], steps, holds);
    for (size_t step = 0; step < steps; ++step)
      values[step] = op.return_bool ? holds[step] : holds[step] != 0 ? left[step] : NoSample();
  } else {
    static const Signature kTypes{{kDouble, kDouble}, kDouble};
    std::get<const Function*>(op.op)->routine.kernel({kTypes, arena}, operands.data(), steps,
                                                     nullptr, values, arena.Allocate<Fault>(steps));
  }
  WithSimd([=] {
    for (size_t step = 0; step < steps; ++step) {
      const double value = values[step];
      const double if_right = IsPresent(right[step]) ? value : NoSample();
      out[step] = IsPresent(left[step]) ? if_right : NoSample();
    }
  });
}

}  // namespace

Matrix Run(const BinaryOp& op, const Evaluation& evaluation) {
  std::array sides = {evaluation.Input(0), evaluation.Input(1)};
  Matrix& many = sides[op.many_side()];
  Matching matching(op, evaluation, many, sides[1 - op.many_side()]);
  std::vector<Pair> pairs = matching.Pairs();
  Matrix result = evaluation.NewBlock();
  result.rows.reserve(pairs.size());
  for (Pair& pair : pairs) {
    const bool is_only_partner = pair.key->one.size() == 1;
    result.rows.push_back(
        {std::move(pair.labels), is_only_partner ? pair.many->cells : result.Allocate(1)});
  }
  evaluation.ForEach(pairs.size(), result.steps(), [&](size_t index, size_t worker) {
    std::array operands = {pairs[index].many->cells, pairs[index].one->cells};
    if (op.many_side() == 1) std::swap(operands[0], operands[1]);
    Compute(op, operands[0], operands[1], result.steps(),
            evaluation.execution().arenas[worker].value, result.rows[index].cells);
  });
  result.Retain(std::move(many));
  result.Normalize(evaluation.span());
  return result;
}

}  // namespace qe::promql::matrices
