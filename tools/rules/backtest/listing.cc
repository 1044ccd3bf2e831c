#include "tools/rules/backtest/listing.h"

#include <variant>

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/types/metric_text.h"

namespace qe::alerting {
namespace {

struct NoFiring {};
struct StillFiring {};

// An int64_t is a time.
using Cell = std::variant<NoFiring, StillFiring, int64_t, std::string, Labels>;
using Cells = std::vector<Cell>;

void AddTimeCells(const std::optional<Firing>& firing, Cells& row) {
  if (!firing) {
    row.resize(row.size() + 2);
    return;
  }
  row.emplace_back(firing->from);
  row.push_back(firing->until ? Cell(*firing->until) : StillFiring());
}

std::string CellText(const Cell& cell, ResultFormat format) {
  const bool is_json = format == ResultFormat::kJson;
  const bool is_table = format == ResultFormat::kTable;
  const auto member = [](Label label) {
    return JsonString(label.name) + ':' + JsonString(label.value);
  };
  return std::visit(
      Overloaded{
          [&](NoFiring) -> std::string { return is_json ? "null" : ""; },
          [&](StillFiring) -> std::string {
            return is_json ? "null" : is_table ? "still firing" : "";
          },
          [&](int64_t time) { return is_table ? FormatInstant(time) : FormatSeconds(time); },
          [&](const std::string& text) { return is_json ? JsonString(text) : text; },
          [&](const Labels& labels) {
            return is_json ? '{' + Joined(labels.pairs(), ",", member) + '}' : FormatLabels(labels);
          },
      },
      cell);
}

std::string JsonRows(const std::vector<std::string>& columns, const std::vector<Cells>& rows) {
  const auto object = [&](const Cells& row) {
    std::string members;
    for (size_t i = 0; i < row.size(); ++i) {
      members += fmt::format(R"({}"{}":{})", i > 0 ? "," : "", columns[i],
                             CellText(row[i], ResultFormat::kJson));
    }
    return "\n{" + members + '}';
  };
  return '[' + Joined(rows, ",", object) + (rows.empty() ? "]\n" : "\n]\n");
}

std::string Listed(const std::vector<std::string>& columns, const std::vector<Cells>& rows,
                   ResultFormat format) {
  if (format == ResultFormat::kJson) return JsonRows(columns, rows);
  Result table;
  for (const std::string& name : columns) table.columns.push_back({name, kVarchar});
  table.data = ColumnarBatch(std::vector(columns.size(), Representation::kString));
  for (const Cells& row : rows) {
    std::vector<Value> values;
    for (const Cell& cell : row) {
      const std::string text = CellText(cell, format);
      // CSV would put quotes around an empty text, and a table would spell out NULL.
      values.push_back(text.empty() && format == ResultFormat::kCsv ? Value()
                                                                    : Value::String(text));
    }
    table.data.PushRow(values);
  }
  std::string text;
  WriteResult(table, format, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

std::string ListFirings(const std::vector<Firing>& firings, ResultFormat format) {
  std::vector<Cells> rows;
  for (const Firing& firing : firings)
    AddTimeCells(firing,
                 rows.emplace_back(Cells{firing.alert, firing.labels, firing.pending_since}));
  return Listed({"alert", "labels", "pending_since", "from", "until"}, rows, format);
}

std::string ListChanges(const std::vector<FiringChange>& changes, ResultFormat format) {
  std::vector<Cells> rows;
  for (const FiringChange& change : changes) {
    Cells& row = rows.emplace_back(
        Cells{std::string(change.kind()), change.either().alert, change.either().labels});
    AddTimeCells(change.after, row);
    AddTimeCells(change.before, row);
  }
  return Listed({"change", "alert", "labels", "from", "until", "old_from", "old_until"}, rows,
                format);
}

}  // namespace qe::alerting
