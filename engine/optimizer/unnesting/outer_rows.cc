#include "engine/optimizer/unnesting/outer_rows.h"

#include <utility>

#include "fmt/core.h"

namespace qe {

OperatorPtr OuterRows::Domain() {
  FreshNames& names = context_.names();
  if (name_.empty()) name_ = fmt::format("__outer_{}", ++names.shared_inputs);
  std::vector<Column> outputs;
  std::vector<ColumnId> ids;
  for (const Column& key : keys_) {
    outputs.push_back(names.columns.New(name_, key.name(), key.type()));
    ids.push_back(key.id());
  }
  OperatorPtr all = Read(outputs, keys_, Order::kArbitrary);
  if (rows_->properties().HasKeyWithin(ids)) return all;
  return all->With(Distinct{}, {all});
}

OperatorPtr OuterRows::Joined(Join join, OperatorPtr right, Span span, Order order) const {
  if (name_.empty()) return MakeOperator(std::move(join), {rows_, std::move(right)}, span, order);
  // This Ref stands where the rows stood, so it keeps their ids.
  const OperatorPtr left = Read(rows_->columns(), rows_->columns(), OrderOver(*rows_));
  const OperatorPtr body = MakeOperator(std::move(join), {left, std::move(right)}, span, order);
  return MakeOperator(With{name_}, {rows_, body}, span, OrderOver(*rows_));
}

OperatorPtr OuterRows::Read(const std::vector<Column>& outputs, const std::vector<Column>& sources,
                            Order order) const {
  Ref ref{name_, {}, rows_};
  for (size_t i = 0; i < outputs.size(); ++i) ref.items.push_back({outputs[i], sources[i]});
  return MakeOperator(std::move(ref), {}, rows_->span(), order);
}

}  // namespace qe
