#include "tools/spark/job.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/emit/emit_sql.h"
#include "engine/optimizer/columns_read.h"
#include "engine/plan/model/subplan.h"

namespace qe::tools {
namespace {

// A table that the script made travels inside the query.
std::string InlineTable(const Table& table, const emit::Speller& speller) {
  const std::vector<ColumnDefinition>& columns = table.schema()->columns;
  std::vector<std::string> rows;
  const auto add_row = [&](const auto& value_at) {
    size_t i = 0;
    rows.push_back(Joined(columns, ", ", [&](const ColumnDefinition& column) {
      return speller.Literal(value_at(i++), column.type.Computed());
    }));
  };
  for (const SegmentPtr& segment : table.segments()) {
    for (size_t row = 0; row < segment->rows; ++row)
      add_row([&](size_t i) { return segment->columns[i].At(row); });
  }
  // VALUES needs a row.
  if (rows.empty()) add_row([](size_t) { return Value(); });
  return fmt::format(
      "(SELECT * FROM VALUES ({}) AS t({}){})", Joined(rows, "), ("),
      Joined(columns, ", ", [&](const ColumnDefinition& c) { return speller.Name(c.name); }),
      table.rows() == 0 ? " WHERE FALSE" : "");
}

Span SpanOfScan(const Operator& root, const std::string& table) {
  std::optional<Span> span;
  ForEachOperator(root, [&](const Operator& op) {
    if (!span && op.As<Scan>() != nullptr && op.As<Scan>()->table->name == table) span = op.span();
  });
  return span.value_or(Span{});
}

void RequireReadableColumns(const OperatorPtr& bound, const Job& job) {
  for (const auto& [name, ordinals] : ColumnsRead(bound)) {
    if (!job.views.contains(name)) continue;
    for (const size_t ordinal : ordinals) {
      const Json& column = job.views.at(name).at("columns").at(ordinal);
      if (column.contains("refusal"))
        throw Error(ErrorCategory::kUnsupported, column.at("refusal"), SpanOfScan(*bound, name));
    }
  }
}

}  // namespace

Job JobOf(const Query& query, const SparkTables& files) {
  const emit::Speller speller(SqlDialect::kSpark);
  const Operator& root = *query.plan.root;
  if (root.As<Explain>() != nullptr) speller.Refuse("EXPLAIN");
  Job job;
  std::map<std::string, std::string> sources;
  for (const auto& [name, table] : query.tables.by_name) {
    if (table.has_rows()) {
      sources[name] = InlineTable(table, speller);
    } else {
      job.views[name] = files.ReadingOf(query.paths.at(name), *table.schema());
    }
  }
  RequireReadableColumns(query.plan.root, job);
  job.sql = EmitSql(root, SqlDialect::kSpark, sources);
  for (const Column& column : root.columns()) {
    if (column.type() == kInterval) speller.Refuse("an INTERVAL in the result");
    job.columns.push_back({column.QualifiedName(), column.type()});
  }
  return job;
}

std::string PrintJob(const Job& job) {
  std::string text;
  for (const auto& [name, reading] : job.views)
    text += fmt::format("-- {}: {}\n", Json(name).dump(), reading.dump());
  return text + job.sql + ";\n";
}

}  // namespace qe::tools
