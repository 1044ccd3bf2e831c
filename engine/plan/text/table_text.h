// A table as plan text gives it: its definition, its file or rows, and what was observed of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalog/file_source.h"
#include "engine/catalog/schema.h"
#include "engine/plan/text/cursor.h"

namespace qe {

struct TableInHeader {
  // It has statistics only if the text leaves out the rows, and gives estimates in their place.
  TableSchema schema;
  std::optional<FileSource> file;
  std::vector<std::vector<Value>> rows;
  std::vector<ObservedFact> facts;  // The plan is right only for rows of which these hold.
  std::vector<Span> fact_spans;
};

// Reads from after the word `table`. Version 1 has only columns, and a file or rows.
TableInHeader ReadTableText(Cursor& cursor, uint64_t version);

// "table t (a BIGINT NOT NULL, ..., UNIQUE (a))"
std::string PrintTableDefinition(const TableSchema& table);
// What follows the definition on its line: " path='t.csv' delimiter=';'".
std::string PrintFileSource(const FileSource& source);
// "col(k) unique"
std::string PrintFact(const TableSchema& table, const ObservedFact& fact);
// A line for each fact.
std::string PrintFacts(const TableSchema& table, std::span<const ObservedFact> facts);
// The definition and all that planning reads, in place of the rows.
std::string PrintTableWithoutRows(const TableSchema& table);

}  // namespace qe
