#include "engine/emit/emit_sql.h"

#include "engine/emit/query_writer.h"

namespace qe {

std::string EmitSql(const Operator& root, SqlDialect dialect,
                    const std::map<std::string, std::string>& sources) {
  emit::Statement statement{emit::Speller(dialect), sources};
  if (LanguageOf(root) == Language::kPromql) statement.speller.Refuse("PromQL");
  ForEachOperator(root, [&](const Operator& op) {
    for (const Column& column : op.columns()) statement.names.insert(Lowercase(column.name()));
    if (const auto* scan = op.As<Scan>()) {
      statement.names.insert(Lowercase(scan->table->name));
      for (const auto& column : scan->table->columns)
        statement.names.insert(Lowercase(column.name));
    }
  });
  statement.outermost = &root;
  emit::SelectDraft draft = emit::QueryWriter(statement, {}).Write(root);
  // Each gets its AS, without which qe would head it with its alias too.
  for (emit::Output& output : draft.outputs) output.is_computed = true;
  std::vector<std::string> names;
  for (const Column& column : root.columns())
    names.push_back(statement.speller.Name(column.QualifiedName()));
  return emit::Finished(std::string(Trim(draft.Sql(names, true, statement.speller))));
}

}  // namespace qe
