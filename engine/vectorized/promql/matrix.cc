#include "engine/vectorized/promql/matrix.h"

#include <sys/mman.h>

#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/plan/promql/contracts.h"

namespace qe::promql::matrices {
namespace {

void Mark(const double* cells, Presence& presence) {
  WithSimd([cells, marks = presence.data(), steps = presence.size()] {
    for (size_t step = 0; step < steps; ++step) marks[step] |= IsPresent(cells[step]) ? 1 : 0;
  });
}

// A matrix is written once and soon freed, so faults on small pages would cost as much as a kernel.
void PreferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace

double* Matrix::Allocate(size_t count) {
  allocated_rows_ += count;
  if (allocated_rows_ * steps_ > kMaxHeldSamples) {
    Fail(ErrorCategory::kLimit, span_,
         "{} series at {} steps are more than the {} samples that an operator may hold",
         allocated_rows_, steps_, kMaxHeldSamples);
  }
  const size_t bytes = count * steps_ * sizeof(double);
  auto* const cells = storage_.emplace_back(bytes).as<double>();
  PreferHugePages(cells, bytes);
  return cells;
}

double* Matrix::AddRow(Labels labels) {
  double* cells = Allocate(1);
  std::fill_n(cells, steps_, NoSample());
  rows.push_back({std::move(labels), cells});
  return cells;
}

void Matrix::Retain(Matrix other) {
  std::ranges::move(other.storage_, std::back_inserter(storage_));
}

void Matrix::SortByLabels() {
  if (!std::ranges::is_sorted(rows, {}, &SeriesRow::labels))
    std::ranges::sort(rows, {}, &SeriesRow::labels);
}

void Matrix::DropEmptyRows() {
  std::erase_if(
      rows, [&](const SeriesRow& row) { return std::ranges::none_of(CellsOf(row), IsPresent); });
}

void Matrix::Normalize(Span span) {
  DropEmptyRows();
  absl::flat_hash_map<absl::string_view, double*> first_rows(rows.size());
  std::optional<std::pair<size_t, Labels>> first_clash;
  for (SeriesRow& row : rows) {
    double* first = first_rows.try_emplace(row.labels.bytes(), row.cells).first->second;
    if (first == row.cells) continue;
    for (size_t step = 0; step < steps_; ++step) {
      if (!IsPresent(row.cells[step])) continue;
      if (IsPresent(first[step]) && (!first_clash || std::pair(step, row.labels) < *first_clash))
        first_clash = {step, row.labels};
      first[step] = row.cells[step];
    }
    row.cells = nullptr;
  }
  if (first_clash) FailSameLabels(first_clash->second, span);
  std::erase_if(rows, [](const SeriesRow& row) { return row.cells == nullptr; });
}

std::vector<RowGroup> Matrix::Grouped(absl::FunctionRef<Labels(const Labels&)> key_of) {
  SortByLabels();
  std::vector<RowGroup> groups;
  absl::flat_hash_map<Labels, size_t> indexes;
  for (const SeriesRow& row : rows) {
    const auto [entry, is_new] = indexes.try_emplace(key_of(row.labels), groups.size());
    if (is_new) groups.push_back({entry->first});
    groups[entry->second].members.push_back(&row);
  }
  std::ranges::sort(groups, {}, &RowGroup::key);
  return groups;
}

std::vector<RowGroup> Matrix::Grouped(const LabelGrouping& grouping) {
  return Grouped([&](const Labels& labels) { return grouping.KeyOf(labels); });
}

Presence Matrix::PresenceOf(std::span<const SeriesRow* const> some) const {
  Presence presence(steps_);
  for (const SeriesRow* row : some) Mark(row->cells, presence);
  return presence;
}

Presence Matrix::PresenceOfAll() const {
  Presence presence(steps_);
  for (const SeriesRow& row : rows) {
    Mark(row.cells, presence);
    if (std::ranges::find(presence, 0) == presence.end()) break;
  }
  return presence;
}

}  // namespace qe::promql::matrices
