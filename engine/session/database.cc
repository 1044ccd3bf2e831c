#include "engine/session/database.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/files/glob.h"
#include "engine/io/parquet/rows.h"
#include "engine/plan/text/table_text.h"

namespace qe {

void FailUnread(std::string_view table) {
  Fail(ErrorCategory::kUnsupported, std::nullopt,
       "this needs the rows of table '{}', but here qe reads only the columns of a file", table);
}

void Database::Create(TableSchema schema) {
  const std::string key = Lowercase(schema.name);
  entries_[key] = {std::move(schema)};
}

std::optional<Violation> Database::Replace(Entry& entry, const Table& table) {
  ConstraintChecker constraints;
  if (std::optional<Violation> violation = constraints.FindViolation(table)) return violation;
  entry.changed = table;
  entry.constraints = std::move(constraints);
  return std::nullopt;
}

void Database::ReplaceUnchecked(Entry& entry, Table table) {
  entry.changed = std::move(table);
  entry.constraints.reset();
}

std::optional<Violation> Database::Create(const Table& table) {
  Entry entry{*table.schema()};
  std::optional<Violation> violation = Replace(entry, table);
  if (!violation) entries_[Lowercase(table.schema()->name)] = std::move(entry);
  return violation;
}

void Database::Create(View view) {
  const std::string name = view.name;
  entries_[Lowercase(name)] = {.declared = {name}, .view = std::move(view)};
}

void Database::Drop(std::string_view name) { entries_.erase(Lowercase(name)); }

void Database::Attach(const std::string& name, FileSource source) {
  if (!Has(name)) Create(TableSchema{name});
  Entry& entry = entries_.at(Lowercase(name));
  entry = {entry.declared, std::move(source)};
}

void Database::SetFileDefaults(std::string_view table, FileOptions options) {
  file_defaults_[Lowercase(table)] = std::move(options);
}

void Database::Derive(const std::string& name, std::function<Table()> derive) {
  const std::string key = Lowercase(name);
  if (!Has(name) || entries_.at(key).derive)
    entries_[key] = {.declared = {name}, .derive = std::move(derive)};
}

std::optional<Violation> Database::Insert(const std::string& name, ColumnarBatch rows) {
  const Table before = AllRows(name);
  Table after = before.WithRows(std::move(rows));
  Entry& entry = entries_.at(Lowercase(name));
  // The old rows pass by themselves first, so that a failed INSERT leaves them checked.
  if (!entry.constraints)
    Check(!entry.constraints.emplace().FindViolation(before), "stored rows break no constraint");
  std::optional<Violation> violation = entry.constraints->FindViolation(after);
  if (violation) {
    violation->row -= before.rows();
  } else {
    entry.changed = std::move(after);
  }
  return violation;
}

void Database::KeepOnly(const std::string& name, ColumnarBatch rows) {
  ReplaceUnchecked(entries_.at(Lowercase(name)),
                   Table(*Open(name).table.schema(), {}).WithRows(std::move(rows)));
}

std::optional<Violation> Database::AddIndex(const std::string& table, const std::string& name,
                                            std::vector<size_t> key) {
  Entry& entry = entries_.at(Lowercase(table));
  if (!key.empty()) {
    const Table before = AllRows(table);
    TableSchema schema = *before.schema();
    schema.unique_keys.push_back(key);
    if (std::optional<Violation> violation = Replace(entry, Table(schema, before.segments())))
      return violation;
  }
  entry.indexes[Lowercase(name)] = std::move(key);
  return std::nullopt;
}

void Database::DropIndex(std::string_view name) {
  for (auto& [table, entry] : entries_) {
    const auto index = entry.indexes.extract(Lowercase(name));
    if (index.empty() || index.mapped().empty()) continue;
    TableSchema schema = *entry.changed->schema();
    schema.unique_keys.erase(std::ranges::find(schema.unique_keys, index.mapped()));
    ReplaceUnchecked(entry, Table(schema, entry.changed->segments()));
  }
}

bool Database::HasIndex(std::string_view name) const {
  return std::ranges::any_of(
      entries_, [&](const auto& entry) { return entry.second.indexes.contains(Lowercase(name)); });
}

const View* Database::FindView(std::string_view name) const {
  const auto entry = entries_.find(Lowercase(name));
  return entry != entries_.end() && entry->second.view ? &*entry->second.view : nullptr;
}

std::vector<std::string> Database::Names() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) names.push_back(entry.declared.name);
  return names;
}

bool Database::Has(std::string_view name) const { return entries_.contains(Lowercase(name)); }

std::optional<FileSource> Database::SourceOf(std::string_view name) const {
  return Has(name) ? entries_.at(Lowercase(name)).source : std::nullopt;
}

OpenedTable Database::Open(const std::string& name) {
  Entry& entry = entries_.at(Lowercase(name));
  if (entry.derive && !entry.changed) entry.changed = entry.derive();
  if (entry.changed) return {*entry.changed};
  if (entry.source) return OpenFile(*entry.source, entry.declared);
  return {Table(entry.declared, {})};
}

OpenedTable Database::OpenFile(FileSource source, const TableSchema& schema) {
  const std::optional<FileSource> attached = SourceOf(schema.name);
  const bool is_attached = attached && attached->path == source.path;
  if (!reads_any_file_ && !is_attached)
    Fail(ErrorCategory::kInput, std::nullopt, "this session may not read '{}'", source.path);
  source.options =
      source.options
          .Over(file_defaults_[Lowercase(is_attached ? schema.name : TableNameOfFile(source.path))])
          .Over(file_defaults_[""]);
  if (describe_file_) {
    Table columns({schema.name, describe_file_(source, schema, pool_)}, {});
    return {std::move(columns), std::move(source)};
  }
  TableSchema nameless = schema;
  nameless.name.clear();
  const std::pair key(source.identity(), PrintTableDefinition(nameless));
  auto kept = files_.find(key);
  // A pipe cannot be read twice.
  if (kept == files_.end() || kept->second.opened.source) {
    // Taken first, so that a change during the read shows next time.
    FileVersions versions = VersionsOf(source.path);
    if (kept == files_.end() || kept->second.versions != versions) {
      files_.erase(key);
      kept = files_.emplace(key, KeptFile{ReadTable(source, schema, pool_), versions}).first;
      std::ranges::for_each(kept->second.opened.notes, on_note_);
    }
  }
  OpenedTable opened = kept->second.opened;
  opened.table = opened.table.Renamed(schema.name);
  return opened;
}

void Database::ForgetFiles() {
  std::erase_if(files_, [](const auto& kept) { return kept.second.opened.source.has_value(); });
}

Database::FileVersions Database::VersionsOf(const std::string& pattern) {
  FileVersions versions;
  for (const std::string& path : ExpandGlob(pattern)) versions[path] = FileVersion::Of(path);
  return versions;
}

Table Database::AllRows(const std::string& name) {
  const OpenedTable opened = Open(name);
  if (describe_file_ && opened.source) FailUnread(name);
  if (opened.unread == nullptr) return opened.table;
  return ReadAsDeclared(*opened.unread, *opened.source, *opened.table.schema(), pool_);
}

}  // namespace qe
