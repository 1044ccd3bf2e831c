#include "engine/vectorized/promql/matrix.h"

#include <sys/mman.h>

#include <iterator>
#include <memory>
#include <tuple>

#include "absl/container/flat_hash_map.h"

#include "engine/base/limits.h"
#include "engine/plan/promql/contracts.h"
#include "engine/vectorized/promql/coverage.h"

namespace qe::promql::matrices {
namespace {

// A matrix is written once and soon freed, so faults on small pages would cost as much as a kernel.
void PreferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace

void AppendGroups(const Labels& key, RowList rows, std::vector<RowGroup>& groups) {
  if (rows.empty()) return;
  const StepRange first = rows[0]->steps;
  if (std::ranges::all_of(rows, [=](const SeriesRow* row) { return row->steps == first; }))
    return groups.push_back({key, first, std::move(rows)});

  std::vector<StepRange> runs(rows.size());
  std::ranges::transform(rows, runs.begin(), &SeriesRow::steps);
  std::ranges::sort(runs, {}, &StepRange::begin);
  const size_t before = groups.size();
  for (const StepRange run : runs) {
    if (groups.size() == before || run.begin > groups.back().steps.end)
      groups.push_back({key, run});
    groups.back().steps.end = std::max(groups.back().steps.end, run.end);
  }
  const std::span own = std::span(groups).subspan(before);
  for (const SeriesRow* row : rows) {
    const auto is_earlier = [&](const RowGroup& group) { return group.steps.end < row->steps.end; };
    std::ranges::partition_point(own, is_earlier)->members.push_back(row);
  }
}

double* Matrix::Allocate(size_t cells) {
  constexpr size_t kMostSharedCells = 8192;
  allocated_cells_ += cells;
  if (allocated_cells_ > kMaxHeldSamples) {
    Fail(ErrorCategory::kLimit, span_, "this takes {} samples, and an operator may hold at most {}",
         allocated_cells_, kMaxHeldSamples);
  }
  if (cells > unused_.size()) {
    const size_t size = std::max(cells, std::min(allocated_cells_, kMostSharedCells));
    unused_ = {storage_.emplace_back(size * sizeof(double)).as<double>(), size};
    PreferHugePages(unused_.data(), unused_.size_bytes());
  }
  return std::exchange(unused_, unused_.subspan(cells)).data();
}

std::vector<double*> Matrix::AllocateFor(std::span<const RowGroup> groups) {
  size_t total = 0;
  for (const RowGroup& group : groups) total += group.steps.size();
  double* next = Allocate(total);
  std::vector<double*> cells;
  cells.reserve(groups.size());
  for (const RowGroup& group : groups)
    cells.push_back(std::exchange(next, next + group.steps.size()));
  return cells;
}

const SeriesRow& Matrix::AddRow(Labels labels, StepRange steps) {
  double* cells = Allocate(steps.size());
  std::fill_n(cells, steps.size(), NoSample());
  return rows.emplace_back(SeriesRow{std::move(labels), steps, cells});
}

void Matrix::AddPoints(const Labels& labels, std::span<const Point> points, size_t slack) {
  while (!points.empty()) {
    size_t count = 1;
    while (count < points.size() && points[count].step - points[count - 1].step <= slack) ++count;
    const SeriesRow& row = AddRow(labels, {points[0].step, points[count - 1].step + 1});
    for (const auto [step, value] : points.first(count)) row[step] = value;
    points = points.subspan(count);
  }
}

void Matrix::Retain(Matrix other) {
  std::ranges::move(other.storage_, std::back_inserter(storage_));
  may_have_histograms |= other.may_have_histograms;
}

void Matrix::SortByLabels() {
  const auto order = [](const SeriesRow& row) { return std::tie(row.labels, row.steps.begin); };
  if (!std::ranges::is_sorted(rows, {}, order)) std::ranges::sort(rows, {}, order);
}

void Matrix::DropEmptyRows() {
  std::erase_if(rows,
                [](const SeriesRow& row) { return std::ranges::none_of(row.all(), IsPresent); });
}

bool Matrix::DropHistograms() {
  if (!std::exchange(may_have_histograms, false)) return false;
  bool had_any = false;
  for (const SeriesRow& row : rows) {
    had_any = had_any || std::ranges::any_of(row.all(), IsHistogram);
    std::ranges::replace_if(row.all(), IsHistogram, NoSample());
  }
  DropEmptyRows();
  return had_any;
}

void Matrix::Normalize(Span span) {
  DropEmptyRows();
  absl::flat_hash_map<absl::string_view, const SeriesRow*> firsts(rows.size());
  absl::flat_hash_map<const SeriesRow*, RowList> twins;
  for (const SeriesRow& row : rows) {
    const SeriesRow* first = firsts.try_emplace(row.labels.bytes(), &row).first->second;
    if (first != &row) twins.try_emplace(first, RowList{first}).first->second.push_back(&row);
  }
  std::optional<std::pair<size_t, Labels>> first_clash;
  for (const auto& [first, alike] : twins) {
    const std::optional<size_t> step = FirstClash(alike, [](size_t) { return true; });
    if (step && (!first_clash || std::pair(*step, first->labels) < *first_clash))
      first_clash = {*step, first->labels};
  }
  if (first_clash) FailSameLabels(first_clash->second, span);
}

std::vector<RowGroup> Matrix::Grouped(absl::FunctionRef<Labels(const Labels&)> key_of) {
  SortByLabels();
  std::vector<std::pair<Labels, RowList>> by_key;
  absl::flat_hash_map<Labels, size_t> indexes;
  for (const SeriesRow& row : rows) {
    const auto [entry, is_new] = indexes.try_emplace(key_of(row.labels), by_key.size());
    if (is_new) by_key.emplace_back(entry->first, RowList());
    by_key[entry->second].second.push_back(&row);
  }
  std::ranges::sort(by_key, {}, &std::pair<Labels, RowList>::first);
  std::vector<RowGroup> groups;
  for (auto& [key, members] : by_key) AppendGroups(key, std::move(members), groups);
  return groups;
}

std::vector<RowGroup> Matrix::Grouped(const LabelGrouping& grouping) {
  return Grouped([&](const Labels& labels) { return grouping.KeyOf(labels); });
}

std::vector<std::span<const SeriesRow>> Matrix::BySeries() {
  SortByLabels();
  std::vector<std::span<const SeriesRow>> series;
  for (size_t first = 0, past = 0; first < rows.size(); first = past) {
    ++past;
    while (past < rows.size() && rows[past].labels == rows[first].labels) ++past;
    series.emplace_back(&rows[first], past - first);
  }
  return series;
}

RowList Matrix::All() const {
  RowList all(rows.size());
  std::ranges::transform(rows, all.begin(), [](const SeriesRow& row) { return &row; });
  return all;
}

TimeSeries SeriesOf(std::span<const SeriesRow> rows, const TimeGrid& grid) {
  size_t count = 0;
  for (const SeriesRow& row : rows) count += std::ranges::count_if(row.all(), IsPresent);
  // Each cell is written and then kept or not, so there is room for one more.
  TimeSeries series{rows[0].labels, std::vector<int64_t>(count + 1),
                    std::vector<double>(count + 1)};
  size_t next = 0;
  for (const SeriesRow& row : rows) {
    for (size_t step = row.steps.begin; step < row.steps.end; ++step) {
      series.times[next] = grid[step];
      series.values[next] = row[step];
      next += IsPresent(row[step]) ? 1 : 0;
    }
  }
  series.times.pop_back();
  series.values.pop_back();

  if (rows.size() > 1 && !std::ranges::is_sorted(series.times)) {
    std::vector<std::pair<int64_t, double>> samples(count);
    for (size_t i = 0; i < count; ++i) samples[i] = {series.times[i], series.values[i]};
    std::ranges::sort(samples, {}, &std::pair<int64_t, double>::first);
    for (size_t i = 0; i < count; ++i) std::tie(series.times[i], series.values[i]) = samples[i];
  }
  return series;
}

}  // namespace qe::promql::matrices
