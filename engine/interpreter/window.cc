#include "engine/interpreter/window.h"

#include "engine/interpreter/aggregate.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/ordering.h"

namespace qe::oracle {
namespace {

struct Member {
  size_t row;
  Row order;
  Value argument;
};

Value OverFrame(const WindowCall& call, std::span<const Member> frame, const Context& context) {
  if (context.observer != nullptr) context.observer->Worked(frame.size());
  std::vector<Value> arguments;
  for (const Member& member : frame) {
    if (!member.argument.is_null()) arguments.push_back(member.argument);
  }
  return Aggregated(call.aggregate, arguments);
}

void FillPartition(const WindowCall& call, std::vector<Member> members, const Context& context,
                   std::vector<Value>& results) {
  if (call.frame == Frame::kWholePartition) {
    const Value whole = OverFrame(call, members, context);
    for (const Member& member : members) results[member.row] = whole;
    return;
  }
  const auto before = [&](const Member& a, const Member& b) {
    return SortsBefore(call.order, a.order, b.order);
  };
  // RANGE takes peers by rising argument, so that whether a SUM overflows on the way does not
  // depend on the order in which they came.
  if (call.frame == Frame::kRange) std::ranges::stable_sort(members, ValueLess, &Member::argument);
  std::ranges::stable_sort(members, before);

  size_t dense_rank = 0;
  for (size_t first = 0, end = 0; first < members.size(); first = end) {
    // Rows that share a frame: the peers, or for ROWS one row alone.
    end = first + 1;
    while (call.frame == Frame::kRange && end < members.size() &&
           !before(members[first], members[end])) {
      ++end;
    }
    ++dense_rank;
    const Value value = !call.ranking ? OverFrame(call, std::span(members).first(end), context)
                        : call.ranking == Ranking::kDenseRank ? Value::Integer(dense_rank)
                                                              : Value::Integer(first + 1);
    for (size_t i = first; i < end; ++i) results[members[i].row] = value;
  }
}

}  // namespace

std::vector<Value> Windowed(const WindowCall& call, const Operator& window,
                            const std::vector<Row>& rows, const Context& context) {
  std::map<Row, std::vector<Member>, RowLess> partitions;
  for (size_t i = 0; i < rows.size(); ++i) {
    const InputRows input{context, window, {&rows[i]}};
    std::vector<Member>& members = partitions[EvaluateEach(call.partition, std::identity(), input)];
    members.push_back({i, EvaluateEach(call.order, &SortKey::expr, input),
                       Evaluate(call.aggregate.argument, input)});
  }
  std::vector<Value> results(rows.size());
  for (auto& [key, members] : partitions) FillPartition(call, std::move(members), context, results);
  return results;
}

}  // namespace qe::oracle
