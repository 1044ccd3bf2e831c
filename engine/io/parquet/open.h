// Opens Parquet files as a table.
#pragma once

#include "engine/io/file_table.h"
#include "engine/io/files/partitions.h"

namespace qe {

// A schema without columns is inferred. The table streams from the files, unless it has keys,
// foreign keys or checks, or comes from standard input: then it is read into memory. Throws an
// `input` error if a column is NULL against its declaration, or a key repeats.
OpenedTable OpenParquet(const std::vector<std::string>& paths,
                        const std::vector<PartitionColumn>& partitions, const FileSource& source,
                        TableSchema schema, ThreadPool& pool);

}  // namespace qe
