// Enforces NOT NULL, PRIMARY KEY and UNIQUE on a table that grows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"

#include "engine/storage/table.h"

namespace qe {

struct Violation {
  uint64_t row;
  std::string message;
};

class ConstraintChecker {
 public:
  // `table` must begin with the rows of the last table that passed, which are not checked again.
  std::optional<Violation> FindViolation(const Table& table);

 private:
  std::optional<Violation> FindNull(const Table& table) const;
  std::optional<Violation> FindDuplicate(const Table& table, size_t key);

  uint64_t passed_rows_ = 0;
  // For each key, the hashes seen. A hit is confirmed on the rows, so a stale one does no harm.
  std::vector<absl::flat_hash_set<uint64_t>> hashes_;
};

}  // namespace qe
