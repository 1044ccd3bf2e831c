#include "fuzz/aimed/specimen.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/binder.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "fuzz/promql/series_script.h"
#include "fuzz/reduce/failure.h"
#include "fuzz/reduce/table_script.h"

namespace qe::fuzz {
namespace {

class ListedTables final : public Catalog {
 public:
  explicit ListedTables(const Tables& tables) : tables_(tables) {}

  std::vector<std::string> TableNames() const override {
    std::vector<std::string> names;
    names.reserve(tables_.by_name.size());
    for (const auto& [name, table] : tables_.by_name) names.push_back(name);
    return names;
  }
  const View* FindView(const std::string&) const override { return nullptr; }
  TableSchemaPtr OpenTable(const std::string& name) override {
    return tables_.by_name.at(name).schema();
  }
  TableSchemaPtr OpenFile(const FileSource& source) override {
    Fail(ErrorCategory::kInput, std::nullopt, "a specimen does not read '{}'", source.path);
  }

 private:
  const Tables& tables_;
};

}  // namespace

Specimen::Series::Series(const Dialect& dialect, std::string loads)
    : script(std::move(loads)), session(dialect.ForSession(1)) {
  session.Execute(script).IgnoreError();  // Then the series are fewer, here and in a replay.
}

Specimen Specimen::Of(const Query& query, const Dialect& dialect) {
  if (dialect.language == Language::kSql)
    return {dialect, SqlWithoutPaths(query), RowsIn(query.tables)};
  return {
      .dialect = dialect,
      .text = AtItsOwnTimes(query),
      .series = std::make_shared<Series>(dialect, SeriesScript(query.tables.series->CopyAll()))};
}

std::optional<Specimen::Bound> Specimen::Bind() const try {
  if (series != nullptr) {
    absl::StatusOr<std::optional<Query>> query = series->session.BindOrApply({"<mutant>", text});
    if (!query.ok() || !*query) return std::nullopt;
    return Bound{(*query)->plan.root, (*query)->tables};
  }
  const sql::Statement statement = sql::Parse(text);
  const auto* select = std::get_if<sql::Select>(&statement);
  if (select == nullptr || select->explain) return std::nullopt;
  Bound bound{.tables = TablesOf(database)};
  ListedTables catalog(bound.tables);
  bound.plan = sql::BindSelect(*select, catalog).root;
  return bound;
} catch (const Error& error) {
  if (error.category() == ErrorCategory::kInternal) throw;
  return std::nullopt;
}

std::string Specimen::Script() const {
  if (series != nullptr) return Cat({series->script, Trim(text), "\n"});
  return TablesScript(TablesOf(database)) + sql::FormatStatement(sql::Parse(text));
}

}  // namespace qe::fuzz
