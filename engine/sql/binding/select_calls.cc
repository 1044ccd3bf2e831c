#include "engine/sql/binding/select_calls.h"

namespace qe::sql {

SelectCalls::SelectCalls(const Select& query) : select(query) {
  aliases.reserve(query.items.size());
  for (const SelectItem& item : query.items) aliases.push_back(item.alias ? item.alias->text : "");
}

Column SelectCalls::Add(const AggregateCall& call) {
  std::vector<size_t>& similar = aggregates_by_argument_[call.argument.hash()];
  for (const size_t index : similar) {
    AggregateCall renamed = call;
    renamed.output = aggregates[index].output;
    if (renamed == aggregates[index]) return renamed.output;
  }
  similar.push_back(aggregates.size());
  return aggregates.emplace_back(call).output;
}

Column SelectCalls::Add(const WindowCall& call) {
  for (const WindowCall& known : windows) {
    WindowCall renamed = call;
    renamed.aggregate.output = known.aggregate.output;
    if (renamed == known) return known.aggregate.output;
  }
  return windows.emplace_back(call).aggregate.output;
}

}  // namespace qe::sql
