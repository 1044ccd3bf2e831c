#include "engine/session/query.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/plan/notation.h"
#include "engine/plan/printer.h"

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

}  // namespace

std::string PrintTable(const Table& table) {
  return PrintTableDefinition(*table.schema()) + '\n' + PrintRows(table);
}

std::string PrintQuery(const Query& query) {
  std::string text = fmt::format("plan version={} lang=sql stage={}\n", kPlanTextVersion,
                                 kStageNames[static_cast<size_t>(query.plan.stage)]);
  for (const auto& [name, table] : query.tables) {
    const auto path = query.paths.find(name);
    text += path == query.paths.end()
                ? PrintTable(table)
                : fmt::format("{} path={}\n", PrintTableDefinition(*table.schema()),
                              QuoteEscaped(path->second, '\''));
  }
  return text + PrintTree(query.plan.root) + "end\n";
}

}  // namespace qe
