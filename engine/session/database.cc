#include "engine/session/database.h"

#include <algorithm>
#include <ranges>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/plan/text/table_text.h"
#include "engine/session/row_constraints.h"

namespace qe {
namespace {

// `child`, with its foreign keys to `before` made to refer to `after`. See Database::Alter.
TableSchema Following(TableSchema child, const TableSchema& before, const TableSchema& after,
                      std::optional<size_t> column) {
  for (ForeignKey& key : child.foreign_keys) {
    if (!EqualsIgnoringCase(key.parent, before.name)) continue;
    key.parent = after.name;
    // A column that is referred to is part of a key, and so cannot have been dropped.
    for (std::string& name : key.parent_columns) {
      if (!column || name != before.columns[*column].name) continue;
      if (!CanReferTo(before.columns[*column], after.columns[*column])) {
        Fail(ErrorCategory::kBind, std::nullopt, "table '{}' has a foreign key to column '{}'",
             child.name, name);
      }
      name = after.columns[*column].name;
    }
  }
  return child;
}

}  // namespace

void Database::Put(Entry entry) {
  for (const std::string& child : ChildrenOf(entry.declared.name))
    EntryOf(child).is_checked = false;
  const std::string key = Lowercase(entry.declared.name);
  Drop(key);
  for (const ForeignKey& foreign : entry.declared.foreign_keys)
    parents_and_children_.emplace(Lowercase(foreign.parent), key);
  entries_[key] = std::move(entry);
}

void Database::Create(TableSchema schema) { Put({std::move(schema)}); }

std::optional<Violation> Database::FindAnyViolation(const Table& table,
                                                    ConstraintChecker& constraints) {
  std::optional<Violation> violation = constraints.FindViolation(table);
  if (!violation) violation = FindFailedCheck(table, pool_);
  if (!violation) violation = FindOrphan(table, 0, constraints);
  return violation;
}

std::optional<Violation> Database::Create(const Table& table) {
  ConstraintChecker constraints;
  if (std::optional<Violation> violation = FindAnyViolation(table, constraints)) return violation;
  Put({.declared = *table.schema(),
       .changed = table,
       .constraints = std::move(constraints),
       .is_checked = true});
  return std::nullopt;
}

void Database::Create(View view) {
  const std::string name = view.name;
  Put({.declared = {name}, .view = std::move(view)});
}

void Database::Drop(std::string_view name) {
  const auto entry = entries_.find(Lowercase(name));
  if (entry == entries_.end()) return;
  for (const ForeignKey& foreign : entry->second.declared.foreign_keys)
    parents_and_children_.erase({Lowercase(foreign.parent), entry->first});
  for (const auto& [index, key] : entry->second.indexes) index_names_.erase(index);
  entries_.erase(entry);
}

void Database::Attach(const std::string& name, FileSource source) {
  Put({Has(name) ? EntryOf(name).declared : TableSchema{name}, std::move(source)});
}

void Database::SetFileDefaults(std::string_view table, FileOptions options) {
  file_defaults_[Lowercase(table)] = std::move(options);
}

void Database::Derive(const std::string& name, std::function<Table()> derive) {
  const std::string key = Lowercase(name);
  if (!Has(name) || entries_.at(key).derive)
    entries_[key] = {.declared = {name}, .derive = std::move(derive)};
}

ConstraintChecker& Database::CheckerOf(Entry& entry, const Table& rows) {
  if (!entry.constraints) {
    ConstraintChecker constraints;
    Check(!constraints.FindViolation(rows), "stored rows break no constraint");
    entry.constraints = std::move(constraints);
  }
  return *entry.constraints;
}

std::optional<Violation> Database::FindOrphan(const Table& table, uint64_t begin,
                                              const ConstraintChecker& own) {
  for (const ForeignKey& key : table.schema()->foreign_keys) {
    const bool is_own_parent = key.parent == table.schema()->name;
    const Table parent = is_own_parent ? table : AllRowsOf(OpenUnchecked(key.parent));
    const ConstraintChecker& keys = is_own_parent ? own : CheckerOf(EntryOf(key.parent), parent);
    if (auto violation = keys.FindOrphan(table, begin, key, parent)) return violation;
  }
  return std::nullopt;
}

std::optional<Violation> Database::Insert(const std::string& name, const Table& added) {
  const Table before = AllRowsOf(Open(name));
  if (std::optional<Violation> violation = FindFailedCheck(added, pool_)) return violation;
  Table after = added.rows() == 0 ? before : before.WithSegments(added.segments());
  ConstraintChecker& constraints = CheckerOf(EntryOf(name), before);
  std::optional<Violation> violation = constraints.FindViolation(after, before.rows());
  if (!violation) violation = FindOrphan(after, before.rows(), constraints);
  if (violation) {
    violation->row -= before.rows();
  } else {
    EntryOf(name).changed = std::move(after);
  }
  return violation;
}

std::optional<Violation> Database::Remove(const Table& table, std::span<const uint64_t> rows) {
  const std::string& name = table.schema()->name;
  const Table kept = table.Without(rows, pool_);
  std::vector<Table> children = {kept};
  for (const std::string& child : ChildrenOf(name)) children.push_back(AllRowsOf(Open(child)));
  Entry shrunk{.changed = kept};
  for (const Table& child : children) {
    for (const ForeignKey& key : child.schema()->foreign_keys) {
      if (!EqualsIgnoringCase(key.parent, name)) continue;
      if (auto violation = CheckerOf(shrunk, kept).FindOrphan(child, 0, key, kept))
        return violation;
    }
  }
  Entry& entry = EntryOf(name);
  if (entry.constraints && !shrunk.constraints) {
    entry.constraints->NoteRemoved(rows);
  } else {
    entry.constraints = std::move(shrunk.constraints);
  }
  if (entry.constraints && entry.constraints->removed_rows() > kept.rows())
    entry.constraints.reset();
  entry.changed = kept;
  return std::nullopt;
}

std::optional<Violation> Database::FindOrphanOf(const Table& parent, const ConstraintChecker& keys,
                                                const Table& child) {
  for (const ForeignKey& key : child.schema()->foreign_keys) {
    if (!EqualsIgnoringCase(key.parent, parent.schema()->name)) continue;
    if (auto violation = keys.FindOrphan(child, 0, key, parent)) return violation;
  }
  return std::nullopt;
}

std::optional<Violation> Database::Update(const Table& after, const Table& rewritten,
                                          std::span<const size_t> columns) {
  const TableSchema& schema = *after.schema();
  const auto is_set = [&](const std::vector<size_t>& ordinals) {
    return std::ranges::find_first_of(ordinals, columns) != ordinals.end();
  };
  TableSchema keyless = schema;
  keyless.unique_keys.clear();
  keyless.primary_key.reset();
  if (auto violation = ConstraintChecker().FindViolation(rewritten.WithSchema(keyless)))
    return violation;
  if (auto violation = FindFailedCheck(rewritten, pool_)) return violation;

  // Rows keep their places, so what is known of the keys holds unless one of them is set.
  Entry& entry = EntryOf(schema.name);
  std::optional<ConstraintChecker> new_keys;
  if (std::ranges::any_of(schema.unique_keys, is_set)) {
    if (auto violation = new_keys.emplace().FindViolation(after)) return violation;
    if (auto violation = FindOrphanOf(after, *new_keys, after)) return violation;
    for (const std::string& child : ChildrenOf(schema.name)) {
      if (auto violation = FindOrphanOf(after, *new_keys, AllRowsOf(Open(child)))) return violation;
    }
  }
  for (const ForeignKey& key : schema.foreign_keys) {
    const bool is_own_parent = key.parent == schema.name;
    if (!is_set(key.columns) || (is_own_parent && new_keys)) continue;
    const Table parent = is_own_parent ? after : AllRowsOf(OpenUnchecked(key.parent));
    if (auto violation =
            CheckerOf(EntryOf(key.parent), parent).FindOrphan(rewritten, 0, key, parent))
      return violation;
  }
  if (new_keys) entry.constraints = std::move(new_keys);
  entry.changed = after;
  return std::nullopt;
}

std::optional<Violation> Database::Alter(const TableSchema& before, const Table& after,
                                         std::optional<size_t> column) {
  const TableSchema& schema = *after.schema();
  Entry altered{.declared = schema, .changed = after, .is_checked = true};
  ConstraintChecker& keys = altered.constraints.emplace();
  if (auto violation = FindAnyViolation(after, keys)) return violation;
  std::vector<Table> children;
  for (const std::string& name : ChildrenOf(before.name)) {
    const Table child = AllRowsOf(Open(name));
    children.push_back(child.WithSchema(Following(*child.schema(), before, schema, column)));
    if (auto violation = FindOrphanOf(after, keys, children.back())) return violation;
  }

  altered.indexes = EntryOf(before.name).indexes;
  const bool drops_column = schema.columns.size() < before.columns.size();
  Drop(before.name);
  for (auto& [name, key] : altered.indexes) {
    index_names_.insert(name);
    for (size_t& ordinal : key) ordinal -= drops_column && ordinal > column ? 1 : 0;
  }
  for (const Table& child : children) {
    const std::string name = Lowercase(child.schema()->name);
    Entry& entry = entries_.at(name);
    entry.declared.foreign_keys = child.schema()->foreign_keys;
    if (entry.changed) entry.changed = child;
    parents_and_children_.erase({Lowercase(before.name), name});
    parents_and_children_.emplace(Lowercase(schema.name), name);
  }
  Put(std::move(altered));
  return std::nullopt;
}

std::optional<Violation> Database::AddIndex(const std::string& table, const std::string& name,
                                            std::vector<size_t> key) {
  Entry& entry = EntryOf(table);
  if (!key.empty()) {
    const Table before = AllRowsOf(Open(table));
    TableSchema schema = *before.schema();
    schema.unique_keys.push_back(key);
    Table after(schema, before.segments());
    ConstraintChecker constraints;
    if (std::optional<Violation> violation = constraints.FindViolation(after)) return violation;
    entry.changed = std::move(after);
    entry.constraints = std::move(constraints);
  }
  entry.indexes[Lowercase(name)] = std::move(key);
  index_names_.insert(Lowercase(name));
  return std::nullopt;
}

void Database::DropIndexes(std::span<const std::string> names) {
  const auto is_dropped = [&](const auto& index) {
    return std::ranges::count(names, index.first, Lowercase) > 0;
  };
  std::map<std::string, TableSchema> with_fewer_keys;
  for (const auto& [table, entry] : entries_) {
    for (const auto& index : entry.indexes) {
      if (!is_dropped(index) || index.second.empty()) continue;
      TableSchema& schema =
          with_fewer_keys.try_emplace(table, *entry.changed->schema()).first->second;
      // Any equal key will do, except the primary one.
      size_t key = schema.unique_keys.size() - 1;
      while (schema.unique_keys[key] != index.second || key == schema.primary_key) --key;
      schema.unique_keys.erase(schema.unique_keys.begin() + key);
      if (schema.primary_key > key) --*schema.primary_key;
    }
  }
  for (const auto& [table, child] : entries_) {
    for (const ForeignKey& key : child.declared.foreign_keys) {
      const auto parent = with_fewer_keys.find(Lowercase(key.parent));
      if (parent == with_fewer_keys.end() || FindKeyOf(parent->second, key.parent_columns))
        continue;
      Fail(ErrorCategory::kBind, std::nullopt,
           "a foreign key of table '{}' needs the index on ({})", child.declared.name,
           Joined(key.parent_columns, ", "));
    }
  }
  for (const auto& [table, schema] : with_fewer_keys) {
    Entry& entry = entries_.at(table);
    entry.changed = Table(schema, entry.changed->segments());
    entry.constraints.reset();
  }
  for (auto& [table, entry] : entries_) std::erase_if(entry.indexes, is_dropped);
  for (const std::string& name : names) index_names_.erase(Lowercase(name));
}

std::vector<std::string> Database::ChildrenOf(std::string_view name) const {
  const std::string parent = Lowercase(name);
  std::vector<std::string> children;
  for (auto pair = parents_and_children_.lower_bound({parent, ""});
       pair != parents_and_children_.end() && pair->first == parent; ++pair) {
    if (pair->second != parent) children.push_back(DeclaredName(pair->second));
  }
  return children;
}

bool Database::HasIndex(std::string_view name) const {
  return index_names_.contains(Lowercase(name));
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

std::vector<std::string> Database::UnsavedNames() const {
  std::vector<std::string> names;
  for (const auto& [key, entry] : entries_) {
    if (entry.changed && !entry.derive && entry.saved.lock() != entry.changed->source())
      names.push_back(entry.declared.name);
  }
  return names;
}

void Database::NoteSaved(std::string_view name) {
  if (Has(name) && EntryOf(name).changed) EntryOf(name).saved = EntryOf(name).changed->source();
}

bool Database::Has(std::string_view name) const { return entries_.contains(Lowercase(name)); }

std::optional<FileSource> Database::SourceOf(std::string_view name) const {
  return Has(name) ? entries_.at(Lowercase(name)).source : std::nullopt;
}

std::optional<std::vector<ColumnDefinition>> Database::Guess(const std::string& name) {
  const Entry& entry = EntryOf(name);
  if (entry.changed || !entry.source) return std::nullopt;
  return FileTableOf(*entry.source, entry.declared).Guess(pool_);
}

std::optional<std::vector<ColumnDefinition>> Database::GuessFile(FileSource source,
                                                                 const std::string& name) {
  return FileTableOf(std::move(source), {name}).Guess(pool_);
}

WantedColumns Database::ClearColumns(const std::string& name) {
  const Entry& entry = EntryOf(name);
  if (entry.changed || !entry.source) return std::nullopt;
  return FileTableOf(*entry.source, entry.declared).ClearColumns(pool_);
}

WantedColumns Database::ClearColumnsOfFile(FileSource source, const std::string& name) {
  return FileTableOf(std::move(source), {name}).ClearColumns(pool_);
}

OpenedTable Database::Open(const std::string& name, const WantedColumns& wanted) {
  OpenedTable opened = OpenUnchecked(name, wanted);
  Entry& entry = EntryOf(name);
  const TableSchema& declared = entry.declared;
  if (!opened.table.has_rows() || (declared.checks.empty() && declared.foreign_keys.empty()))
    return opened;
  // If a parent's file has changed, this marks the table as unchecked.
  for (const ForeignKey& key : declared.foreign_keys) OpenUnchecked(key.parent);
  if (entry.is_checked) return opened;
  std::optional<Violation> violation = FindFailedCheck(opened.table, pool_);
  if (!violation) violation = FindOrphan(opened.table, 0, CheckerOf(entry, opened.table));
  if (violation) FailAtBrokenRow({name, *violation});
  entry.is_checked = true;
  return opened;
}

OpenedTable Database::OpenUnchecked(const std::string& name, const WantedColumns& wanted) {
  Entry& entry = EntryOf(name);
  if (entry.derive && !entry.changed) entry.changed = entry.derive();
  if (entry.changed) return {*entry.changed};
  if (!entry.source) return {Table(entry.declared)};
  OpenedTable opened = OpenFile(*entry.source, entry.declared, wanted);
  if (opened.table.has_rows() && entry.last_read.lock() != opened.table.source()) {
    entry.last_read = opened.table.source();
    entry.constraints.reset();
    entry.is_checked = false;
    for (const std::string& child : ChildrenOf(name)) EntryOf(child).is_checked = false;
  }
  return opened;
}

OpenedTable Database::OpenFile(FileSource source, const TableSchema& schema,
                               const WantedColumns& wanted) {
  OpenedTable opened = FileTableOf(std::move(source), schema).Settle(wanted, pool_);
  std::ranges::for_each(opened.notes, on_note_);
  opened.table = opened.table.Renamed(schema.name);
  return opened;
}

FileTable& Database::FileTableOf(FileSource source, const TableSchema& schema) {
  const std::optional<FileSource> attached = SourceOf(schema.name);
  const bool is_attached = attached && attached->AllPaths() == source.AllPaths();
  if (!reads_any_file_ && !is_attached)
    Fail(ErrorCategory::kInput, std::nullopt, "this session may not read '{}'", source.path);
  source.options =
      source.options
          .Over(file_defaults_[Lowercase(is_attached ? schema.name : TableNameOfFile(source.path))])
          .Over(file_defaults_[""]);
  TableSchema nameless = schema;
  nameless.name.clear();
  const std::pair key(source.identity(), PrintTableDefinition(nameless));
  auto kept = files_.find(key);
  // A pipe cannot be read twice.
  if (kept != files_.end() && !kept->second.can_be_read_again) return *kept->second.table;
  // Taken first, so that a change during the read shows next time.
  const FileVersions versions = VersionsOf(source);
  if (kept == files_.end() || kept->second.versions != versions) {
    files_.erase(key);
    const bool is_plain = std::ranges::all_of(std::views::keys(versions), CanBeReadAgain);
    kept =
        files_.emplace(key, KeptFile{open_files_(source, schema, pool_), versions, is_plain}).first;
  }
  return *kept->second.table;
}

void Database::ForgetFiles() {
  std::erase_if(files_, [](const auto& kept) { return kept.second.can_be_read_again; });
}

Database::FileVersions Database::VersionsOf(const FileSource& source) {
  FileVersions versions;
  for (const std::string& path : FilesOf(source)) versions[path] = FileVersion::Of(path);
  return versions;
}

}  // namespace qe
