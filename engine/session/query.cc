#include "engine/session/query.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/plan/notation.h"
#include "engine/plan/printer.h"
#include "engine/plan/promql/node_text.h"
#include "engine/storage/series.h"

namespace qe {
namespace {

std::string PrintRows(const Table& table) {
  const std::vector<ColumnDefinition>& columns = table.schema()->columns;
  std::string text;
  for (const SegmentPtr& segment : table.segments()) {
    for (size_t row = 0; row < segment->rows; ++row) {
      for (size_t i = 0; i < columns.size(); ++i) {
        text += i == 0 ? "  row (" : ", ";
        text += PrintCell(segment->columns[i].At(row), columns[i].type);
      }
      text += ")\n";
    }
  }
  return text;
}

std::string PrintSource(const FileSource& source) {
  std::string text = " path=" + QuoteEscaped(source.path, '\'');
  for (const auto& [name, value] : source.options.Settings())
    text += fmt::format(" {}={}", name, QuoteEscaped(value, '\''));
  return text;
}

std::string PrintSeries(const SeriesSet::Stored& series) {
  std::string samples;
  for (size_t i = 0; i < series.times.size(); ++i) {
    const double value = series.values[i];
    samples += fmt::format("{}{}={}", i == 0 ? "" : ", ", FormatSeconds(series.times[i]),
                           IsStale(value)       ? "stale"
                           : IsHistogram(value) ? "histogram"
                                                : FormatSample(value));
  }
  return fmt::format("series {}{} samples=[{}]\n", promql::PrintLabels(series.labels),
                     series.has_start_times ? " start-times" : "", samples);
}

}  // namespace

std::string PrintTable(const Table& table) {
  return PrintTableDefinition(*table.schema()) + '\n' + PrintRows(table);
}

std::string PrintQuery(const Query& query) {
  std::string text = fmt::format("plan version={} lang={} stage={}\n", kPlanTextVersion,
                                 kLanguageNames[static_cast<size_t>(LanguageOf(*query.plan.root))],
                                 kStageNames[static_cast<size_t>(query.plan.stage)]);
  for (const auto& [name, table] : query.tables.by_name) {
    const auto path = query.paths.find(name);
    text += path == query.paths.end()
                ? PrintTable(table)
                : PrintTableDefinition(*table.schema()) + PrintSource(path->second) + '\n';
  }
  for (const auto& [name, table] : query.unread)
    text += PrintTableDefinition(*table.schema) + PrintSource(query.paths.at(name)) + '\n';
  for (const std::string& path : query.series_paths)
    text += fmt::format("series path={}\n", QuoteEscaped(path, '\''));
  if (query.tables.series != nullptr && query.series_paths.empty())
    text += Joined(query.tables.series->series(), "", PrintSeries);
  return text + PrintTree(query.plan.root) + "end\n";
}

}  // namespace qe
