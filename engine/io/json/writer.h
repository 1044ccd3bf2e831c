// A result as JSON, with an object for each row.
#pragma once

#include "engine/io/result.h"
#include "engine/io/row_text.h"

namespace qe {

void WriteJsonArray(const ResultPieces& result, ThreadPool& pool, WriteText write);
void WriteJsonLines(const ResultPieces& result, ThreadPool& pool, WriteText write);

}  // namespace qe
