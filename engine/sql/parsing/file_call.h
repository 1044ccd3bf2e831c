// read_csv('path', option = value, ...), and likewise read_json and read_parquet. A list such as
// ['a.csv', 'b/*.csv'] may stand for the path.
#pragma once

#include <string>

#include "engine/catalog/file_source.h"
#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

bool SeesFileCall(const TokenStream& tokens);
TableRef ParseFileCall(TokenStream& tokens);

// These two take any table of kind kFile, in a call or not.
std::string FormatFile(const TableRef& table);
FileSource BindFile(const TableRef& table);

}  // namespace qe::sql
