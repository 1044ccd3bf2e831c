// A CSV or JSON file of a partitioned data set, whose rows gain the values in its folders' names.
#pragma once

#include <memory>
#include <vector>

#include "engine/io/files/partitions.h"
#include "engine/io/text/text_file.h"

namespace qe {

// `file` is the one at `index` among those of `partitions`. Where the file has such a column
// itself, reading a row that differs from the folder is an error.
std::unique_ptr<TextFile> WithPartitionFields(std::unique_ptr<TextFile> file, size_t index,
                                              const std::vector<PartitionColumn>& partitions,
                                              const TableSchema& declared);

}  // namespace qe
