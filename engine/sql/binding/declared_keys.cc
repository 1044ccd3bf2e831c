#include "engine/sql/binding/declared_keys.h"

#include <utility>

namespace qe::sql {

void DeclaredKeys::Add(DeclaredKey key) {
  const ColumnId first = key.parts[0].id();
  by_first_part_[first].push_back(std::move(key));
}

std::span<const DeclaredKey> DeclaredKeys::StartingWith(ColumnId column) const {
  const auto keys = by_first_part_.find(column);
  if (keys == by_first_part_.end()) return {};
  return keys->second;
}

void DeclaredKeys::CarryThrough(std::span<const ProjectItem> items) {
  if (by_first_part_.empty()) return;
  std::map<ColumnId, Column> outputs;  // The first that shows each input.
  for (const ProjectItem& item : items) {
    const auto* input = item.expr.As<expr::ColumnRef>();
    if (input != nullptr && input->outer_depth == 0)
      outputs.try_emplace(input->column.id(), item.output);
  }
  const auto shown = [&](const std::vector<Column>& columns) {
    std::vector<Column> found;
    for (const Column& column : columns) {
      if (const auto output = outputs.find(column.id()); output != outputs.end())
        found.push_back(output->second);
    }
    return found;
  };
  std::vector<DeclaredKey> carried;
  for (const auto& [input, output] : outputs) {
    for (const DeclaredKey& key : StartingWith(input)) {
      std::vector<Column> parts = shown(key.parts);
      if (parts.size() == key.parts.size())
        carried.push_back({std::move(parts), shown(key.decided)});
    }
  }
  for (DeclaredKey& key : carried) Add(std::move(key));
}

}  // namespace qe::sql
