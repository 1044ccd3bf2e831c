// Enforces NOT NULL, PRIMARY KEY, UNIQUE and FOREIGN KEY on a table that changes. CHECK needs the
// SQL binder, and so is in session/row_constraints.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "engine/storage/table.h"

namespace qe {

struct Violation {
  uint64_t row;
  std::string message;
};

// For a message, as in "a = 1 and b = 'x'".
std::string DescribeValues(const TableSchema& table, std::span<const size_t> columns,
                           const std::vector<Value>& values);

// Remembers where one table's keys are, so that an INSERT takes time only for its own rows.
class ConstraintChecker {
 public:
  // Checks NOT NULL and the keys from row `begin` on. The rows before it must have passed here.
  std::optional<Violation> FindViolation(const Table& table, uint64_t begin = 0);

  // The first row of `child`, from `begin` on, whose foreign key matches no row of `parent`. All
  // the rows of `parent` must have passed here.
  std::optional<Violation> FindOrphan(const Table& child, uint64_t begin, const ForeignKey& foreign,
                                      const Table& parent) const;

  // Says that these rows, in rising order, have left the table, and that the later ones moved up.
  void NoteRemoved(std::span<const uint64_t> rows);
  size_t removed_rows() const { return removed_.size(); }

 private:
  struct Lookup {
    bool found;
    uint64_t free_hash;  // Where the values belong, if they were not found.
  };

  // Looks for the values of key number `key` in the rows before `end`.
  Lookup Find(const Table& table, size_t key, const std::vector<Value>& values, uint64_t end) const;
  std::optional<Violation> FindDuplicate(const Table& table, size_t key, uint64_t begin);

  // A row's serial number counts the removed rows too, and so never changes.
  uint64_t SerialOf(uint64_t row) const;
  std::optional<uint64_t> RowOf(uint64_t serial) const;

  // For each key, a serial number by the hash of its row's values, or by the next number if that is
  // taken. A hit is confirmed on the table, so the entries of an INSERT that failed do no harm.
  using RowsByHash = absl::flat_hash_map<uint64_t, uint64_t, absl::Hash<uint64_t>, std::equal_to<>,
                                         CountingAllocator<std::pair<const uint64_t, uint64_t>>>;
  std::vector<RowsByHash> rows_by_hash_;
  CountedVector<uint64_t> removed_;  // Serial numbers, in rising order.
};

}  // namespace qe
