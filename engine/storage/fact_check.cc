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
  Charge seen_bytes;
  std::optional<std::string> breach;
  table.ForEachRow(std::array{fact.column}, [&](const std::vector<Value>& row) {
    ++number;
    const Value& value = row[0];
    if (value.is_null()) {
      if (fact.kind != ObservedFact::Kind::kRange) breach = fmt::format("row {} has NULL", number);
    } else if (fact.kind == ObservedFact::Kind::kUnique) {
      seen_bytes.Add(2 * sizeof(Value) + (IsHeldAsBytes(type) ? value.string().size() : 0));
      if (!seen.insert(value.Canonical()).second)
        breach = fmt::format("row {} repeats {}", number, shown(value));
    } else if (fact.kind == ObservedFact::Kind::kRange) {
      if (!fact.range.Contains(IsHeldAsBytes(type) ? value.string().size() : value.integer()))
        breach = fmt::format("row {} has {}", number, shown(value));
    }
    return !breach;
  });
  return breach;
}

}  // namespace qe
