#include "engine/storage/fact_check.h"

#include "absl/container/flat_hash_set.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/catalog/observed_facts.h"
#include "engine/types/value_text.h"

namespace qe {

std::optional<std::string> FindBreach(const Table& table, const ObservedFact& fact) {
  if (StatisticsProve(*table.schema(), fact)) return std::nullopt;
  if (fact.kind == ObservedFact::Kind::kRows)
    return fmt::format("it has {} row{}", table.rows(), table.rows() == 1 ? "" : "s");

  const DataType type = table.schema()->columns[fact.column].type;
  const auto shown = [&](const Value& value) {
    return type == kVarchar ? QuoteBriefly(value.string()) : FormatValue(value, type);
  };
  const auto hash = [](const Value& value) { return value.Hash(); };
  absl::flat_hash_set<Value, decltype(hash)> seen;
  uint64_t number = 0;
  for (const SegmentPtr& segment : table.segments()) {
    for (size_t row = 0; row < segment->rows; ++row) {
      Checkpoint();
      ++number;
      const Value value = segment->columns[fact.column].At(row);
      if (value.is_null()) {
        if (fact.kind != ObservedFact::Kind::kRange) return fmt::format("row {} has NULL", number);
      } else if (fact.kind == ObservedFact::Kind::kUnique) {
        if (!seen.insert(value.Canonical()).second)
          return fmt::format("row {} repeats {}", number, shown(value));
      } else if (fact.kind == ObservedFact::Kind::kRange) {
        if (!fact.range.Contains(type == kVarchar ? value.string().size() : value.integer()))
          return fmt::format("row {} has {}", number, shown(value));
      }
    }
  }
  return std::nullopt;
}

}  // namespace qe
