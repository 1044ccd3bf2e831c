// One SELECT, while its clauses are being added.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"
#include "engine/emit/expr_writer.h"

namespace qe::emit {

struct Output {
  Column column;
  std::string text;
  bool is_computed = false;
};

struct SelectDraft {
  // The last clause so far, in the order in which SQL applies them.
  enum Stage : uint8_t { kTable, kJoins, kWhere, kSelect, kDistinct, kLimit };

  Stage stage = kTable;
  std::vector<std::string> with;
  bool is_recursive = false;
  std::string from;
  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::vector<Output> outputs;
  bool is_distinct = false;
  std::vector<OrderKey> order;  // Of columns in `from`.
  Limit limit;

  ColumnTexts Texts() const;
  // `names` holds a quoted name for each output, or is empty.
  std::string Sql(std::span<const std::string> names, bool with_order,
                  const Speller& speller) const;
};

// Quoted names for the outputs, which differ even to a dialect that ignores letter case.
std::vector<std::string> DistinctNames(std::span<const Output> outputs, const Speller& speller);

inline std::string Parenthesized(const std::string& query) { return "(\n" + Indented(query) + ')'; }

}  // namespace qe::emit
