// The catalog as one statement sees it. It keeps the tables that the statement's plan scans.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/catalog/catalog.h"
#include "engine/optimizer/columns_read.h"
#include "engine/plan/text/reader.h"
#include "engine/session/database.h"
#include "engine/session/query.h"
#include "engine/sql/binding/binder.h"
#include "engine/storage/page.h"

namespace qe {

// Runs a query, and hands the rows over as they come.
using RunPlan = std::function<void(const Query&, absl::FunctionRef<void(const Pages&)>)>;

class StatementCatalog final : public Catalog {
 public:
  explicit StatementCatalog(Database& database) : database_(database) {}

  // Calls `bind`, which binds the statement to this catalog and returns its plan, or null if it has
  // none to run. Where a text file's types are guessed at first, it is called again with the true
  // types of the columns that the plan reads. Only the last call counts.
  void Bind(absl::FunctionRef<OperatorPtr()> bind);

  // `options`, with which the binder can run plans over this catalog's tables.
  sql::BindOptions Running(sql::BindOptions options, RunPlan run);

  std::vector<std::string> TableNames() const override { return database_.Names(); }
  std::vector<std::string> TableNamesFor(std::string_view name) const override {
    return database_.Has(name) ? std::vector{database_.DeclaredName(name)} : TableNames();
  }
  const View* FindView(const std::string& name) const override { return database_.FindView(name); }
  TableSchemaPtr OpenTable(const std::string& name) override;
  TableSchemaPtr OpenFile(const FileSource& source) override;
  TableSchemaPtr OpenPromql(const PromqlCall& call) override;
  void NeedEveryType() override { needs_every_type_ = true; }
  // A file that the session has under the same name replaces the header's path or rows. Rows
  // that break one of the header's facts are an `input` error.
  TableSchemaPtr OpenFromHeader(const TableInHeader& header);

  // Throws if the plan reads a column of a type that qe lacks.
  Query QueryOf(Plan plan, Source source) &&;

 private:
  // Which of a text file's columns a binding gets the true types of. Bind tries each in turn.
  enum class Typing : uint8_t {
    kGuessed,
    kRead,   // Those that the plan on the guesses read.
    kClear,  // All but those whose values are ambiguous, which would be an error.
    kAll,
  };

  // Returns false if the statement does not bind, which may be the fault of the types. Otherwise it
  // sets `read_`, unless there is no plan or nothing was guessed.
  bool TryToBind(Typing typing, absl::FunctionRef<OperatorPtr()> bind);
  bool HasTypesOfAllRead() const;
  void Begin(Typing typing);
  WantedColumns WantedOf(const std::string& name, absl::FunctionRef<WantedColumns()> find_clear);
  // A plan finds its tables by name, and a/t.csv, b/t.csv and a table t may all be in one.
  std::string UnusedName(const std::string& stem) const;
  TableSchemaPtr KeepGuess(const std::string& name, std::vector<ColumnDefinition> columns);
  TableSchemaPtr Keep(const OpenedTable& opened);
  OpenedTable RowsFor(const TableInHeader& header, const std::optional<FileSource>& source);

  Database& database_;
  Typing typing_ = Typing::kAll;
  bool needs_every_type_ = false;
  std::map<std::string, TableSchemaPtr> guessed_;
  std::optional<ColumnsByTable> read_;
  std::map<std::string, WantedColumns> wanted_;
  Tables tables_;
  std::map<std::string, FileSource> paths_;
  Premises premises_;  // Those that a plan's header lists.
  std::map<FileSource::Identity, TableSchemaPtr> files_;
  std::map<PromqlCall, Table> answers_;  // Kept from one binding to the next.
};

}  // namespace qe
