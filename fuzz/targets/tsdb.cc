// The input is a data folder's files one after the other, in the order of kFolderFiles, with the
// line "@@@" between them. An empty one is left out.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_split.h"

#include "engine/io/tsdb/folder.h"
#include "engine/session/status.h"
#include "engine/types/metric_text.h"
#include "fuzz/targets/targets.h"

namespace qe::fuzz {
namespace {

constexpr std::array kFolderFiles = {
    "wal/00000000",
    "wbl/00000000",
    "01000000000000000000000000/chunks/000001",
    "01000000000000000000000000/index",
    "01000000000000000000000000/tombstones",
    "01000000000000000000000000/meta.json",
};

void WriteFolderFile(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary | std::ios::app) << bytes;
}

tsdb::FolderPtr OpenUnchecked(const std::string& path) {
  return tsdb::Folder::Open(path, {.checksums = tsdb::Checksums::kIgnored}, [](const Note&) {});
}

std::vector<TimeSeries> SamplesWithin(const std::vector<TimeSeries>& all, TimeSpan span) {
  std::vector<TimeSeries> cut;
  for (const TimeSeries& series : all) {
    TimeSeries part{series.labels};
    for (size_t i = 0; i < series.times.size(); ++i) {
      if (series.times[i] >= span.first && series.times[i] <= span.last)
        part.Append(series.times[i], series.values[i]);
    }
    if (!part.times.empty()) cut.push_back(std::move(part));
  }
  return cut;
}

std::optional<std::string> ProblemOfSamples(const std::vector<TimeSeries>& all) {
  if (std::ranges::adjacent_find(all, std::greater_equal(), &TimeSeries::labels) != all.end())
    return "the series are out of order";
  for (const TimeSeries& series : all) {
    if (std::ranges::adjacent_find(series.times, std::greater_equal()) != series.times.end() ||
        series.times.front() < -kMaxMillis || series.times.back() > kMaxMillis) {
      return "times are out of order or out of range in " + FormatLabels(series.labels);
    }
    for (const double value : series.values) {
      if (!IsHistogram(value)) continue;
      if (std::ranges::count(series.histograms, &HistogramIn(value), &HistogramPtr::get) == 0)
        return "a value points to a histogram that its series does not own";
    }
  }
  return std::nullopt;
}

std::optional<std::string> ProblemOfFolder(const std::string& path, std::string_view rest_of_log,
                                           std::string_view late_log) {
  const tsdb::FolderPtr before = OpenUnchecked(path);
  before->CopyAll();  // This fills the cache, which the reopened folder takes over.
  WriteFolderFile(path + '/' + kFolderFiles[0], rest_of_log);
  WriteFolderFile(path + '/' + kFolderFiles[1], late_log);
  const tsdb::FolderPtr reopened = before->Reopened();
  if (reopened == nullptr) return "a new file went unnoticed";
  const std::vector<TimeSeries> all = OpenUnchecked(path)->CopyAll();
  if (std::optional<std::string> problem = ProblemOfSamples(all)) return problem;
  if (all.empty()) return std::nullopt;

  const std::vector<int64_t>& times = all[0].times;
  ThreadPool pool(2, ThreadPool::Dealing::kSimulated);
  for (const TimeSpan span : {TimeSpan{times[0], times[times.size() / 2]}, TimeSpan{}}) {
    std::vector<TimeSeries> selected;
    for (const StoredSeriesPtr& one : reopened->Select({}, span, pool))
      selected.push_back(one->Copy());
    if (SamplesWithin(selected, span) != SamplesWithin(all, span))
      return fmt::format("the samples from {} to {} differ once reopened", span.first, span.last);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> FuzzTsdb(std::string_view bytes) {
  std::string path = std::filesystem::temp_directory_path() / "qe-fuzz-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return "cannot make a temporary folder";
  const absl::Cleanup remover = [&] { std::filesystem::remove_all(path); };
  std::vector<std::string> files = absl::StrSplit(std::string(bytes), "\n@@@\n");
  files.resize(kFolderFiles.size());
  // Half of the log comes later, as if Prometheus were writing it. So does the late log, whose
  // samples are always written after their series.
  const std::string late_log = std::exchange(files[1], "");
  const std::string rest_of_log = files[0].substr(files[0].size() / 2);
  files[0].resize(files[0].size() / 2);
  for (size_t i = 0; i < files.size(); ++i) {
    if (i == 0 || !files[i].empty()) WriteFolderFile(path + '/' + kFolderFiles[i], files[i]);
  }
  const auto problem =
      Guarded(nullptr, [&] { return ProblemOfFolder(path, rest_of_log, late_log); });
  if (absl::IsInternal(problem.status())) return std::string(problem.status().message());
  return problem.value_or(std::nullopt);
}

}  // namespace qe::fuzz
