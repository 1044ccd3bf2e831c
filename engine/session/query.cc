#include "engine/session/query.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/catalog/observed_facts.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/printer.h"
#include "engine/plan/text/table_text.h"
#include "engine/storage/series.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

std::string PrintRows(const Table& table) {
  const std::vector<ColumnDefinition>& columns = table.schema()->columns;
  std::string text;
  table.ForEachRow([&](const std::vector<Value>& row) {
    for (size_t i = 0; i < columns.size(); ++i) {
      text += i == 0 ? "  row (" : ", ";
      text += PrintCell(row[i], columns[i].type);
    }
    text += ")\n";
    return true;
  });
  return text;
}

std::string PrintSeries(const TimeSeries& series) {
  std::string samples;
  for (size_t i = 0; i < series.times.size(); ++i) {
    samples += fmt::format("{}{}={}", i == 0 ? "" : ", ", FormatSeconds(series.times[i]),
                           FormatPoint(series.values[i]));
    if (series.StartTimeAt(i) != kNoStartTime)
      samples += " since " + FormatSeconds(series.StartTimeAt(i));
  }
  return fmt::format("series {} samples=[{}]\n", promql::PrintLabels(series.labels), samples);
}

}  // namespace

std::string PrintTable(const Table& table) {
  return PrintTableDefinition(*table.schema()) + '\n' + PrintRows(table);
}

std::vector<TableSchemaPtr> Query::Schemas() const {
  std::vector<TableSchemaPtr> schemas;
  schemas.reserve(tables.by_name.size());
  for (const auto& [name, table] : tables.by_name) schemas.push_back(table.schema());

  return schemas;
}

std::vector<ObservedFact> Query::PremisesOn(const TableSchema& table) const {
  if (!premises) return ObservedFactsOf(table);
  return premises->contains(table.name) ? premises->at(table.name) : std::vector<ObservedFact>();
}

std::string PrintQuery(const Query& query, bool with_rows) {
  std::string text = fmt::format("plan version={} lang={} stage={}\n", kPlanTextVersion,
                                 kLanguageNames[static_cast<size_t>(LanguageOf(*query.plan.root))],
                                 kStageNames[static_cast<size_t>(query.plan.stage)]);
  for (const TableSchemaPtr& table : query.Schemas()) {
    const auto path = query.paths.find(table->name);
    const bool is_file = path != query.paths.end();
    if (!with_rows || (!is_file && !query.tables.by_name.at(table->name).has_rows())) {
      text += PrintTableWithoutRows(*table);
      continue;
    }
    text += PrintTableDefinition(*table) + (is_file ? PrintFileSource(path->second) : "") + '\n';
    text += PrintFacts(*table, query.PremisesOn(*table));
    if (!is_file) text += PrintRows(query.tables.by_name.at(table->name));
  }
  for (const auto& [path, options] : query.series_paths) {
    text += "series path=" + QuoteEscaped(path, '\'');
    for (const auto& [name, value] : options.Settings())
      text += fmt::format(" {}='{}'", name, value);
    text += '\n';
  }
  if (query.tables.series != nullptr && query.series_paths.empty())
    text += Joined(query.tables.series->CopyAll(), "", PrintSeries);
  return text + PrintTree(query.plan.root) + "end\n";
}

}  // namespace qe
