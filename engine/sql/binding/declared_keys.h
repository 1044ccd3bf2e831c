// The primary keys that a statement's columns still show. GROUP BY such a key lets a query select
// the other columns of its table.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe::sql {

// Columns that are unique and NOT NULL in their table, and so decide its others.
struct DeclaredKey {
  std::vector<Column> parts;
  std::vector<Column> decided;
};

class DeclaredKeys {
 public:
  void Add(DeclaredKey key);
  std::span<const DeclaredKey> StartingWith(ColumnId column) const;
  // Adds each key again in terms of the items' outputs, if they show all of its parts.
  void CarryThrough(std::span<const ProjectItem> items);

 private:
  std::map<ColumnId, std::vector<DeclaredKey>> by_first_part_;
};

}  // namespace qe::sql
