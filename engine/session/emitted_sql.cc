#include "engine/session/emitted_sql.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/emit/emit_sql.h"
#include "engine/io/files/glob.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/table_text.h"

namespace qe {
namespace {

FileFormat FormatToName(const FileSource& source) {
  if (source.options.format) return *source.options.format;
  // A folder's name does not tell the format of its files, nor need a glob's.
  const bool tells = FormatOfPath(source.path) && !IsFolder(source.path);
  return FormatOfPath(tells ? source.path : ExpandGlob(source.path)[0]).value_or(FileFormat::kCsv);
}

std::string FileCall(const FileSource& source, const emit::Speller& speller) {
  // The values of an option that is a list come one after another.
  std::map<std::string, std::vector<std::string>> options;
  for (const auto& [name, value] : source.options.Settings()) {
    const size_t colon = value.rfind(':');
    options[name].push_back(name == "types" ? speller.String(value.substr(0, colon)) + ": " +
                                                  value.substr(colon + 1)
                                            : speller.String(value));
  }
  if (options.empty() && source.more_paths.empty()) return speller.String(source.path);
  options.erase("format");
  constexpr std::array kReaders = {"csv", "json", "parquet"};
  const std::string paths = Joined(source.AllPaths(), ", ",
                                   [&](const std::string& path) { return speller.String(path); });
  std::string call = fmt::format("read_{}({}", kReaders[static_cast<size_t>(FormatToName(source))],
                                 source.more_paths.empty() ? paths : '[' + paths + ']');
  for (const auto& [name, values] : options) {
    const std::string list = Joined(values, ", ");
    call += fmt::format(", {} = {}", name,
                        name == "types"     ? '{' + list + '}'
                        : values.size() > 1 ? '[' + list + ']'
                                            : list);
  }
  return call + ')';
}

bool HasNumericCast(const ScalarExpr& expr) {
  return (expr.As<expr::Cast>() != nullptr && IsNumeric(expr.type())) ||
         std::ranges::any_of(expr.args(), HasNumericCast);
}

// The binder chose its casts for the types that the file has today. If a column later gained a
// digit, a cast would round it. So where there are casts, the file is held to those types.
FileSource HeldToItsTypes(FileSource source, const std::string& table, const Operator& plan) {
  bool casts = false;
  TableSchemaPtr schema;
  ForEachOperator(plan, [&](const Operator& op) {
    ForEachExpr(op, [&](const ScalarExpr& expr) { casts = casts || HasNumericCast(expr); });
    if (const auto* scan = op.As<Scan>(); scan != nullptr && scan->table->name == table)
      schema = scan->table;
  });
  // A type that the user gave may round, as it did.
  const bool may_round = source.options.exact == false || !source.options.types.empty();
  source.options.exact.reset();
  if (!casts || schema == nullptr) return source;
  for (const ColumnDefinition& column : schema->columns) {
    if (!IsNumeric(column.type) || source.options.TypeOf(column.name)) continue;
    source.options.types.emplace_back(column.name, column.type);
    if (!may_round) source.options.exact = true;
  }
  return source;
}

}  // namespace

std::string SqlOf(const Query& query, SqlDialect dialect,
                  std::span<const std::string> known_tables) {
  std::map<std::string, std::string> sources;
  for (const auto& [name, source] : query.paths) {
    if (dialect == SqlDialect::kQe && std::ranges::count(known_tables, name) == 0)
      sources[name] =
          FileCall(HeldToItsTypes(source, name, *query.plan.root), emit::Speller(dialect));
  }
  return EmitSql(*query.WithoutExplain(), dialect, sources) + ";\n";
}

std::string PremisesAsComments(const Query& query) {
  std::string text;
  for (const TableSchemaPtr& table : query.Schemas()) {
    for (const ObservedFact& fact : query.PremisesOn(*table)) {
      text += fmt::format("-- Holds only while {} has {}\n", PrintName(table->name),
                          PrintFact(*table, fact));
    }
  }
  return text;
}

std::vector<std::string> SqlOf(const Table& table, SqlDialect dialect) {
  const emit::Speller speller(dialect);
  const TableSchema& schema = *table.schema();
  const std::string name = speller.Name(schema.name);
  std::string columns = Joined(schema.columns, ", ", [&](const ColumnDefinition& column) {
    return fmt::format("{} {}{}", speller.Name(column.name), speller.Type(column.type.Computed()),
                       column.not_null ? " NOT NULL" : "");
  });
  for (const std::vector<size_t>& key : schema.unique_keys) {
    const auto name_of = [&](size_t i) { return speller.Name(schema.columns[i].name); };
    const auto is_interval = [&](size_t i) { return schema.columns[i].type == kInterval; };
    if (std::ranges::none_of(key, is_interval))
      columns += ", UNIQUE (" + Joined(key, ", ", name_of) + ')';
  }
  std::vector<std::string> rows;
  table.ForEachRow([&](const std::vector<Value>& row) {
    size_t i = 0;
    const auto literal = [&](const ColumnDefinition& column) {
      return speller.LooseLiteral(row[i++], column.type.Computed());
    };
    rows.push_back('(' + Joined(schema.columns, ", ", literal) + ')');
    return true;
  });
  std::vector<std::string> statements = {
      emit::Finished(fmt::format("CREATE TABLE {} ({})", name, columns))};
  if (!rows.empty())
    statements.push_back(
        emit::Finished(fmt::format("INSERT INTO {} VALUES {}", name, Joined(rows, ", "))));
  return statements;
}

}  // namespace qe
