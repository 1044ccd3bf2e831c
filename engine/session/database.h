// A session's tables and views. A file is opened when a statement first needs it, and what is
// known of it is kept until it changes.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/catalog/catalog.h"
#include "engine/io/file_table.h"
#include "engine/io/files/file_version.h"
#include "engine/storage/constraints.h"
#include "engine/storage/table.h"

namespace qe {

// Names are taken as declared; the binder has matched their letter case.
class Database {
 public:
  Database(ThreadPool& pool, bool reads_any_file, NoteHandler on_note, FileOpener open_files)
      : pool_(pool),
        reads_any_file_(reads_any_file),
        on_note_(std::move(on_note)),
        open_files_(std::move(open_files)) {}

  // These three replace whatever has that name; the second only if its rows keep its constraints.
  void Create(TableSchema schema);
  std::optional<Violation> Create(const Table& table);
  void Create(View view);
  void Drop(std::string_view name);
  // Fills the table of that name from a file. If none was created, its types are inferred.
  void Attach(const std::string& name, FileSource source);
  // Sets defaults for the options that a file's source leaves open: for one table or, if `table` is
  // empty, for all.
  void SetFileDefaults(std::string_view table, FileOptions options);
  // A table that `derive` makes on first use. It gives way to any other that has its name.
  void Derive(const std::string& name, std::function<Table()> derive);
  // Answers a call of the table function promql, as a table of the given name.
  std::function<Table(const PromqlCall&, const std::string& name)> ask_promql;
  // Changes nothing if a row breaks a constraint, and returns which of the new rows does.
  std::optional<Violation> Insert(const std::string& name, const Table& added);

  // `rows` are the rising numbers of some rows of `table`, which is what Open gives, in memory.
  // Changes nothing if some row would lose its parent, and returns that.
  std::optional<Violation> Remove(const Table& table, std::span<const uint64_t> rows);
  // Gives a table the rows of `after`, which differ from its own only in `columns`, and only in the
  // segments of `rewritten`. Changes nothing if that breaks a constraint, and returns which.
  std::optional<Violation> Update(const Table& after, const Table& rewritten,
                                  std::span<const size_t> columns);
  // Gives a table the name, definition and rows of `after`, unless they break a constraint. Its
  // indexes, and the foreign keys to it, follow. `column` is the one of `before` that was changed
  // or dropped, if any.
  std::optional<Violation> Alter(const TableSchema& before, const Table& after,
                                 std::optional<size_t> column);
  // The table, with all its rows in memory.
  Table OpenInMemory(const std::string& name) { return AllRowsOf(Open(name)); }
  // An index speeds nothing up. With a `key`, it makes those columns unique.
  std::optional<Violation> AddIndex(const std::string& table, const std::string& name,
                                    std::vector<size_t> key);
  // Throws, and drops none, if a foreign key needs one of them.
  void DropIndexes(std::span<const std::string> names);

  std::vector<std::string> Names() const;
  // The tables whose rows statements have changed, unless NoteSaved was called for them since.
  std::vector<std::string> UnsavedNames() const;
  void NoteSaved(std::string_view name);
  // The other tables that have a foreign key to this one.
  std::vector<std::string> ChildrenOf(std::string_view name) const;
  // These five match a name in any letter case.
  bool Has(std::string_view name) const;
  const std::string& DeclaredName(std::string_view name) const {
    return entries_.at(Lowercase(name)).declared.name;
  }
  bool HasIndex(std::string_view name) const;
  const View* FindView(std::string_view name) const;
  std::optional<FileSource> SourceOf(std::string_view name) const;
  // The columns of a table whose types cost a pass over its file, with guesses for those types.
  // Empty for any other table. file_table.h says why.
  std::optional<std::vector<ColumnDefinition>> Guess(const std::string& name);
  std::optional<std::vector<ColumnDefinition>> GuessFile(FileSource source,
                                                         const std::string& name);
  // See FileTable::ClearColumns.
  WantedColumns ClearColumns(const std::string& name);
  WantedColumns ClearColumnsOfFile(FileSource source, const std::string& name);
  // Throws if a file has brought rows that break a constraint.
  OpenedTable Open(const std::string& name, const WantedColumns& wanted = std::nullopt);
  // A schema without columns is inferred.
  OpenedTable OpenFile(FileSource source, const TableSchema& schema,
                       const WantedColumns& wanted = std::nullopt);

  // Makes files be read again. Call it after a write, which may leave a file's size and time
  // unchanged.
  void ForgetFiles();

 private:
  using FileVersions = std::map<std::string, FileVersion>;  // By path.
  struct KeptFile {
    std::unique_ptr<FileTable> table;
    FileVersions versions;
    bool can_be_read_again;
  };

  struct Entry {
    TableSchema declared;
    std::optional<FileSource> source;
    std::optional<Table> changed;  // Set once a statement has changed the rows.
    // It has seen every row. It is made when an INSERT or a foreign key first needs it.
    std::optional<ConstraintChecker> constraints;
    // The rows that the file last gave, which tell whether it has been read anew.
    std::weak_ptr<const TableSource> last_read;
    // Whether its checks and foreign keys are known to hold. A file can change at any time.
    bool is_checked = false;
    std::weak_ptr<const TableSource> saved;  // The rows as they were last copied to a file.
    std::optional<View> view;
    std::map<std::string, std::vector<size_t>> indexes;  // Their keys, by lowercase name.
    std::function<Table()> derive;
  };

  static FileVersions VersionsOf(const FileSource& source);
  Entry& EntryOf(std::string_view name) { return entries_.at(Lowercase(name)); }
  // Like Open, but it leaves checks and foreign keys unchecked.
  OpenedTable OpenUnchecked(const std::string& name, const WantedColumns& wanted = std::nullopt);
  FileTable& FileTableOf(FileSource source, const TableSchema& schema);
  Table AllRowsOf(const OpenedTable& opened) { return opened.table.InMemory(pool_); }
  // `rows` are all the rows of the entry.
  static ConstraintChecker& CheckerOf(Entry& entry, const Table& rows);
  // Checks the foreign keys of `table` from row `begin` on. `own` has seen all its rows.
  std::optional<Violation> FindOrphan(const Table& table, uint64_t begin,
                                      const ConstraintChecker& own);
  // Checks every constraint of the table, and leaves its keys in `constraints`.
  std::optional<Violation> FindAnyViolation(const Table& table, ConstraintChecker& constraints);
  // A row of `child` that refers to `parent`, whose rows `keys` has seen, and matches none of them.
  static std::optional<Violation> FindOrphanOf(const Table& parent, const ConstraintChecker& keys,
                                               const Table& child);
  // Puts the entry in the place of any other with its name.
  void Put(Entry entry);

  ThreadPool& pool_;
  bool reads_any_file_;  // If false, only attached files are read.
  NoteHandler on_note_;
  FileOpener open_files_;
  std::map<std::string, Entry> entries_;              // By lowercase name.
  std::map<std::string, FileOptions> file_defaults_;  // Likewise.
  // So that no statement need go through all the entries. All these names are in lowercase.
  std::set<std::pair<std::string, std::string>> parents_and_children_;
  std::set<std::string> index_names_;
  // The files that have been read, by source and table definition.
  std::map<std::pair<FileSource::Identity, std::string>, KeptFile> files_;
};

}  // namespace qe
