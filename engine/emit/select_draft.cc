#include "engine/emit/select_draft.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace qe::emit {

ColumnTexts SelectDraft::Texts() const {
  ColumnTexts texts;
  for (const Output& output : outputs) texts[output.column.id()] = output.text;
  return texts;
}

std::string SelectDraft::Sql(std::span<const std::string> names, bool with_order,
                             const Speller& speller) const {
  constexpr size_t kLineWidth = 80;
  std::vector<std::string> items;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Output& output = outputs[i];
    const bool is_named =
        names.empty() || (!output.is_computed && output.text.ends_with('.' + names[i]));
    items.push_back(is_named ? output.text : output.text + " AS " + names[i]);
  }
  if (items.empty()) items.emplace_back("1 AS one");

  std::string sql;
  if (!with.empty())
    sql = fmt::format("WITH {}{}\n", is_recursive ? "RECURSIVE " : "", Joined(with, ", "));
  sql += is_distinct ? "SELECT DISTINCT" : "SELECT";
  const std::string line = Joined(items, ", ");
  sql += line.size() <= kLineWidth ? ' ' + line + '\n' : '\n' + Indented(Joined(items, ",\n"));
  if (!from.empty()) sql += "FROM " + from + '\n';
  if (!where.empty()) sql += "WHERE " + Joined(where, "\n  AND ") + '\n';
  if (!group_by.empty()) sql += "GROUP BY " + Joined(group_by, ", ") + '\n';
  if (with_order && !order.empty()) sql += OrderByClause(order, speller) + '\n';
  if (limit.count) sql += fmt::format("LIMIT {}\n", *limit.count);
  if (limit.offset > 0) sql += fmt::format("OFFSET {}\n", limit.offset);
  return sql;
}

std::vector<std::string> DistinctNames(std::span<const Output> outputs, const Speller& speller) {
  constexpr size_t kLongest = 40;
  const auto is_plain = [](char c) { return IsNamePart(c) && (c & 0x80) == 0; };
  absl::flat_hash_set<std::string> taken;
  std::vector<std::string> names;
  for (const Output& output : outputs) {
    std::string name = output.column.name();
    if (name.empty() || name.size() > kLongest || !std::ranges::all_of(name, is_plain))
      name = fmt::format("c{}", names.size() + 1);
    while (!taken.insert(Lowercase(name)).second) name += fmt::format("_{}", names.size() + 1);
    names.push_back(speller.Name(name));
  }
  return names;
}

}  // namespace qe::emit
