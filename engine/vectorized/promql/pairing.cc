#include "engine/vectorized/promql/pairing.h"

#include <algorithm>
#include <map>

namespace qe::promql::matrices {

std::vector<RowPair> Pairing::Pairs() {
  const std::vector<size_t> one_keys = AddKeys(one_, &Key::one);
  const std::vector<size_t> many_keys = AddKeys(many_, &Key::many);
  for (Key& key : keys_) {
    std::ranges::sort(key.one, {}, [](const SeriesRow* row) { return row->steps.begin; });
    for (const SeriesRow* row : key.one)
      key.reach.push_back(std::max(key.reach.empty() ? 0 : key.reach.back(), row->steps.end));
  }
  CheckOneSide();

  const auto coverages_of = [&](RowList Key::* side, bool are_needed) {
    std::vector<Coverage> coverages;
    for (size_t i = 0; are_needed && i < keys_.size(); ++i) coverages.emplace_back(keys_[i].*side);
    return coverages;
  };
  const std::vector<Coverage> of_ones = coverages_of(&Key::one, op_.fill_one.has_value());
  const std::vector<Coverage> of_manys = coverages_of(&Key::many, op_.fill_many.has_value());

  std::vector<RowPair> pairs;
  pairs.reserve(many_keys.size());
  for (size_t i = 0; i < many_keys.size(); ++i) {
    const SeriesRow& row = many_.rows[i];
    const size_t key = many_keys[i];
    const size_t before = pairs.size();
    AddPairs(row, key, pairs);
    if (op_.fill_one) {
      const SeriesRow* filler =
          FillerFor(row, keys_[key].labels, of_ones[key].Over(row.steps), op_.fill_one->real());
      if (filler != nullptr) pairs.push_back({&row, filler, row.steps, key});
    }
    if (pairs.size() == before + 1) pairs.back().may_reuse_cells = true;
  }
  for (size_t i = 0; op_.fill_many && i < one_keys.size(); ++i) {
    const SeriesRow& row = one_.rows[i];
    const size_t key = one_keys[i];
    const SeriesRow* filler =
        FillerFor(row, keys_[key].labels, of_manys[key].Over(row.steps), op_.fill_many->real());
    if (filler != nullptr) pairs.push_back({filler, &row, row.steps, key, true});
  }

  evaluation_.ForEach(pairs.size(), 0, [&](size_t index, size_t) {
    pairs[index].labels = op_.ResultLabels(pairs[index].many->labels, pairs[index].one->labels);
  });
  CheckMatchedOnce(pairs);
  return pairs;
}

std::vector<size_t> Pairing::AddKeys(const Matrix& matrix, RowList Key::* side) {
  std::vector<Labels> labels(matrix.rows.size());
  evaluation_.ForEach(labels.size(), 0, [&](size_t index, size_t) {
    labels[index] = op_.matching.KeyOf(matrix.rows[index].labels);
  });
  std::vector<size_t> keys(labels.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    keys[i] = indexes_.try_emplace(labels[i], keys_.size()).first->second;
    if (keys[i] == keys_.size()) keys_.push_back({std::move(labels[i])});
    (keys_[keys[i]].*side).push_back(&matrix.rows[i]);
  }
  return keys;
}

void Pairing::AddPairs(const SeriesRow& row, size_t key, std::vector<RowPair>& pairs) const {
  const auto& [labels, many, one, reach] = keys_[key];
  for (size_t i = std::ranges::upper_bound(reach, row.steps.begin) - reach.begin();
       i < one.size() && one[i]->steps.begin < row.steps.end; ++i) {
    const StepRange both = row.steps.Within(one[i]->steps);
    if (!both.empty()) pairs.push_back({&row, one[i], both, key});
  }
}

// Returns null if the row never lacks a partner.
const SeriesRow* Pairing::FillerFor(const SeriesRow& row, const Labels& key,
                                    const Presence& has_partner, double value) {
  if (std::ranges::find(has_partner, 0) == has_partner.end()) return nullptr;
  double* const cells = many_.Allocate(row.steps.size());
  for (size_t i = 0; i < has_partner.size(); ++i)
    cells[i] = has_partner[i] != 0 ? NoSample() : value;
  return &fillers_.emplace_back(SeriesRow{key, row.steps, cells});
}

// Cites the earliest step, and there the first two series in the order of their labels.
void Pairing::CheckOneSide() const {
  if (std::ranges::all_of(keys_, [](const Key& key) { return key.one.size() < 2; })) return;
  const Presence has_many = Coverage(many_.All()).Over({0, evaluation_.steps()});
  std::optional<size_t> first;
  for (const Key& key : keys_) {
    if (key.one.size() < 2) continue;
    const std::optional<size_t> clash = FirstClash(
        key.one, [&](size_t step) { return has_many[step] != 0 || op_.fill_many || op_.fill_one; });
    if (clash) first = std::min(*clash, first.value_or(*clash));
  }
  if (!first) return;

  RowList present = one_.All();
  std::erase_if(present, [&](const SeriesRow* row) { return !row->Has(*first); });
  std::ranges::sort(present, {}, &SeriesRow::labels);
  std::map<Labels, const SeriesRow*> by_key;
  for (const SeriesRow* row : present) {
    const SeriesRow* twin = by_key.try_emplace(op_.matching.KeyOf(row->labels), row).first->second;
    if (twin != row) FailRepeatedOnOneSide(op_, twin->labels, row->labels, evaluation_.span());
  }
}

void Pairing::CheckMatchedOnce(std::span<const RowPair> pairs) const {
  const bool is_grouped = op_.cardinality != Cardinality::kOneToOne;
  absl::flat_hash_map<std::pair<size_t, absl::string_view>, std::vector<const RowPair*>> rivals;
  for (const RowPair& pair : pairs) {
    if (keys_[pair.key].many.size() < 2) continue;
    rivals[{pair.key, is_grouped ? absl::string_view(pair.labels.bytes()) : ""}].push_back(&pair);
  }
  for (const auto& [result, alike] : rivals) {
    if (alike.size() > 1 && FirstClash(alike, [](size_t) { return true; }))
      FailMatchedTwice(op_, evaluation_.span());
  }
}

}  // namespace qe::promql::matrices
