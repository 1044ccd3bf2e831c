// What a COPY statement asks for.
#pragma once

#include "engine/io/write_file.h"
#include "engine/sql/parsing/ast.h"

namespace qe {

// Throws a `bind` error at an option that is unknown, repeated, or not the format's.
WriteOptions BindCopyOptions(const sql::Copy& copy, const std::vector<ColumnDefinition>& columns);

}  // namespace qe
