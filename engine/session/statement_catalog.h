// The catalog as one statement sees it. It keeps the tables that the statement's plan scans.
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/plan/text/reader.h"
#include "engine/session/database.h"
#include "engine/session/query.h"

namespace qe {

class StatementCatalog final : public Catalog {
 public:
  explicit StatementCatalog(Database& database) : database_(database) {}

  std::vector<std::string> TableNames() const override { return database_.Names(); }
  const View* FindView(const std::string& name) const override { return database_.FindView(name); }
  TableSchemaPtr OpenTable(const std::string& name) override;
  TableSchemaPtr OpenFile(const FileSource& source) override;
  // A file that the session has under the same name replaces the header's path or rows. Rows
  // that break one of the header's facts are an `input` error.
  TableSchemaPtr OpenFromHeader(const TableInHeader& header);

  Query QueryOf(Plan plan, Source source) &&;

 private:
  OpenedTable RowsFor(const TableInHeader& header, const std::optional<FileSource>& source);
  void RequireFacts(const TableInHeader& header, const OpenedTable& opened) const;
  TableSchemaPtr Keep(OpenedTable opened);

  Database& database_;
  Tables tables_;
  std::map<std::string, UnreadTable> unread_;
  std::map<std::string, FileSource> paths_;
  Premises premises_;  // Those that a plan's header lists.
  std::map<FileSource::Identity, TableSchemaPtr> files_;
};

}  // namespace qe
