// Carries out the statements that change a database. One that fails changes nothing.
#pragma once

#include "engine/session/database.h"
#include "engine/session/statement_catalog.h"
#include "engine/sql/binding/binder.h"
#include "engine/storage/page.h"

namespace qe {

class Changer {
 public:
  Changer(Database& database, ThreadPool& pool, const sql::BindOptions& options, RunPlan run)
      : database_(database),
        pool_(pool),
        catalog_(database),
        options_(catalog_.Running(options, run)),
        run_(std::move(run)) {}

  // Each returns how many rows it inserted, updated or deleted.
  uint64_t operator()(const sql::CreateTable& create);
  uint64_t operator()(const sql::CreateView& create);
  uint64_t operator()(const sql::CreateIndex& create);
  uint64_t operator()(const sql::Insert& insert);
  uint64_t operator()(const sql::Delete& statement);
  uint64_t operator()(const sql::Update& update);
  uint64_t operator()(const sql::AlterTable& alter);
  uint64_t operator()(const sql::Drop& drop);

 private:
  // Runs `plan`. The catalog's tables move into that query, so the catalog cannot be used
  // afterward.
  Table TableOf(const TableSchema& schema, const OperatorPtr& plan);
  Pages AllRowsOf(const Query& query) const;
  // Whether to go on and create it.
  bool MayCreate(sql::ObjectKind kind, const sql::Name& name, sql::IfExists if_exists) const;
  // Whether there is such a thing to drop.
  bool MayDrop(sql::ObjectKind kind, const sql::Name& name, bool if_exists) const;
  std::optional<sql::ObjectKind> KindOf(const std::string& name, bool among_indexes) const;

  Database& database_;
  ThreadPool& pool_;
  StatementCatalog catalog_;
  sql::BindOptions options_;
  RunPlan run_;
};

}  // namespace qe
