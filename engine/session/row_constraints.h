// Checks CHECK and FOREIGN KEY, which look beyond one column or one table.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/storage/constraints.h"

namespace qe {

// The first row on which one of the table's checks is FALSE or raises an error.
std::optional<Violation> FindFailedCheck(const Table& table, ThreadPool& pool);

struct BrokenRow {
  std::string table;
  Violation violation;
};

// A row that fails a check, or lacks its parent. A foreign key to a table that is not among these
// is taken to hold. The tables' own keys must hold.
std::optional<BrokenRow> FindBrokenRow(const Tables& tables, ThreadPool& pool);

// Throws an `input` error, for rows that came from a file or from plan text.
[[noreturn]] void FailAtBrokenRow(const BrokenRow& broken);

}  // namespace qe
