// All the rows of a Parquet table, for a table that is declared or changed.
#pragma once

#include "engine/catalog/file_source.h"
#include "engine/io/parquet/table.h"

namespace qe {

// Whether `declared` says nothing that the files do not, so that there is nothing to check.
bool IsAsDeclared(const ParquetTable& parquet, const TableSchema& declared);

// The declared columns, found by name. A value of another type is converted as its text would be.
// Throws an `input` error, citing `path`, if that fails or a constraint is broken.
Table ReadAsDeclared(const std::shared_ptr<const ParquetTable>& files, const FileSource& source,
                     TableSchema declared, ThreadPool& pool);

}  // namespace qe
