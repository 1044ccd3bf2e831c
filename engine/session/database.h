// A session's tables. A file is read when a statement first needs it, and then kept.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/storage/constraints.h"
#include "engine/storage/table.h"

namespace qe {

struct OpenedTable {
  Table table;
  std::optional<std::string> path;  // Of a file that still holds these rows, and can be read again.
};

// Names are taken as declared; the binder has matched their letter case.
class Database {
 public:
  Database(ThreadPool& pool, bool reads_any_file) : pool_(pool), reads_any_file_(reads_any_file) {}

  void Create(TableSchema schema);
  // Fills the table of that name from a file. If none was created, its types are inferred.
  void Attach(const std::string& name, std::string path);
  // Changes nothing if a row breaks a constraint, and returns which of the new rows does.
  std::optional<Violation> Insert(const std::string& name, ColumnarBatch rows);

  std::vector<std::string> Names() const;
  // These two match a name in any letter case.
  bool Has(std::string_view name) const;
  std::optional<std::string> PathOf(std::string_view name) const;
  OpenedTable Open(const std::string& name);
  // A schema without columns is inferred.
  OpenedTable OpenFile(const std::string& path, const TableSchema& schema);

 private:
  struct Entry {
    TableSchema declared;
    std::optional<std::string> path;
    std::optional<Table> changed;  // By INSERT.
    ConstraintChecker constraints;
  };

  ThreadPool& pool_;
  bool reads_any_file_;                                         // Or only those that are attached.
  std::map<std::string, Entry> entries_;                        // By lowercase name.
  std::map<std::pair<std::string, std::string>, Table> files_;  // By path and definition.
};

}  // namespace qe
