#include "engine/catalog/schema.h"

#include <algorithm>

namespace qe {

std::optional<size_t> FindKeyOf(const TableSchema& table, std::span<const std::string> columns) {
  for (size_t key = 0; key < table.unique_keys.size(); ++key) {
    std::vector<std::string> names;
    for (const size_t column : table.unique_keys[key]) names.push_back(table.columns[column].name);
    if (std::ranges::is_permutation(names, columns)) return key;
  }
  return std::nullopt;
}

}  // namespace qe
