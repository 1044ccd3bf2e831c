#include "engine/session/database.h"

#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/csv_reader.h"
#include "engine/io/file.h"
#include "engine/plan/printer.h"

namespace qe {

void Database::Create(TableSchema schema) {
  if (Has(schema.name))
    Fail(ErrorCategory::kBind, std::nullopt, "table '{}' already exists", schema.name);
  const std::string key = Lowercase(schema.name);
  entries_[key].declared = std::move(schema);
}

void Database::Attach(const std::string& name, std::string path) {
  if (!Has(name)) Create({name});
  Entry& entry = entries_.at(Lowercase(name));
  entry = {entry.declared, std::move(path)};
}

std::optional<Violation> Database::Insert(const std::string& name, ColumnarBatch rows) {
  const Table before = Open(name).table;
  Table after = before.WithRows(std::move(rows));
  Entry& entry = entries_.at(Lowercase(name));
  std::optional<Violation> violation = entry.constraints.FindViolation(after);
  if (violation) {
    violation->row -= before.rows();
  } else {
    entry.changed = std::move(after);
  }
  return violation;
}

std::vector<std::string> Database::Names() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) names.push_back(entry.declared.name);
  return names;
}

bool Database::Has(std::string_view name) const { return entries_.contains(Lowercase(name)); }

std::optional<std::string> Database::PathOf(std::string_view name) const {
  return Has(name) ? entries_.at(Lowercase(name)).path : std::nullopt;
}

OpenedTable Database::Open(const std::string& name) {
  const Entry& entry = entries_.at(Lowercase(name));
  if (entry.changed) return {*entry.changed};
  if (entry.path) return OpenFile(*entry.path, entry.declared);
  return {Table(entry.declared, {})};
}

OpenedTable Database::OpenFile(const std::string& path, const TableSchema& schema) {
  if (!reads_any_file_ && PathOf(schema.name) != path) {
    Fail(ErrorCategory::kInput, std::nullopt, "this session may not read '{}'", path);
  }
  TableSchema nameless = schema;
  nameless.name.clear();
  const std::pair key(path, PrintTableDefinition(nameless));
  auto read = files_.find(key);
  if (read == files_.end()) {
    InputFile file(path);
    read = files_.emplace(key, ReadCsv(file.name(), file.ReadAll(), schema, pool_)).first;
  }
  std::error_code unknown;
  const bool can_reread =
      path != "-" && !path.starts_with("/dev/") && std::filesystem::is_regular_file(path, unknown);
  return {read->second.Renamed(schema.name), can_reread ? std::optional(path) : std::nullopt};
}

}  // namespace qe
