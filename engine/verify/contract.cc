#include "engine/verify/contract.h"

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/properties/order.h"
#include "engine/plan/text/notation.h"

namespace qe {
namespace {

// A total order under which only identical values tie: -0.0 comes before 0.0.
bool Precedes(const Row& a, const Row& b) {
  return std::ranges::lexicographical_compare(a, b, [](const Value& x, const Value& y) {
    const int order = CompareValues(x, y);
    return order != 0 ? order < 0 : x != y && std::signbit(x.real());
  });
}

std::string WrongCount(size_t expected, size_t actual) {
  return fmt::format("it has {} row{}, and should have {}", actual, actual == 1 ? "" : "s",
                     expected);
}

bool HasReorderingJoin(const Operator& op) {
  const auto* join = op.As<Join>();
  if (join != nullptr) return !IsLeftOnly(join->kind) || HasReorderingJoin(*op.input());
  return op.As<Lateral>() != nullptr ||
         std::ranges::any_of(op.inputs(),
                             [](const OperatorPtr& input) { return HasReorderingJoin(*input); });
}

// Goes down through Projects that only pick columns, and follows `columns` there.
OperatorPtr BelowPicks(OperatorPtr op, std::vector<Column>& columns) {
  for (; OnlyPicksColumns(*op); op = OperatorPtr(op->input())) {
    const std::vector<ProjectItem>& items = op->As<Project>()->items;
    for (Column& column : columns) {
      column = *std::ranges::find(items, column, &ProjectItem::output)->expr.AsColumn();
    }
  }
  return op;
}

}  // namespace

Rows RowsOf(const ColumnarBatch& batch) {
  Rows rows(batch.rows);
  for (size_t i = 0; i < rows.size(); ++i) {
    rows[i].reserve(batch.columns.size());
    for (const FlatColumn& column : batch.columns) rows[i].push_back(column.At(i));
  }
  return rows;
}

std::string PrintRow(const Row& row, std::span<const Column> columns) {
  size_t index = 0;
  return '(' +
         Joined(row, ", ",
                [&](const Value& value) { return PrintCell(value, columns[index++].type()); }) +
         ')';
}

Rows Surplus(Rows rows, Rows allowed) {
  std::ranges::sort(rows, Precedes);
  std::ranges::sort(allowed, Precedes);
  Rows surplus;
  std::ranges::set_difference(rows, allowed, std::back_inserter(surplus), Precedes);
  return surplus;
}

std::optional<std::string> CompareExactly(const Rows& expected, const Rows& actual,
                                          std::span<const Column> columns) {
  if (actual.size() != expected.size()) return WrongCount(expected.size(), actual.size());
  const auto [right, wrong] = std::ranges::mismatch(expected, actual);
  if (right == expected.end()) return std::nullopt;
  return fmt::format("row {} is {}, and should be {}", wrong - actual.begin() + 1,
                     PrintRow(*wrong, columns), PrintRow(*right, columns));
}

std::optional<std::string> CompareAsBags(Rows expected, Rows actual,
                                         std::span<const Column> columns) {
  if (actual.size() != expected.size()) return WrongCount(expected.size(), actual.size());
  const Rows surplus = Surplus(std::move(actual), std::move(expected));
  if (surplus.empty()) return std::nullopt;
  return fmt::format("it has {} once too often", PrintRow(surplus[0], columns));
}

AnswerOrder AnswerOrderOf(const OperatorPtr& bound) {
  std::vector<Column> sources = bound->columns();
  OperatorPtr body = PinObservedOrder(bound);  // A hand-written plan may lack its pins.
  while (body->As<With>() != nullptr) body = OperatorPtr(body->input(1));
  OperatorPtr unlimited = BelowPicks(body, sources);
  AnswerOrder order;
  if (unlimited->As<Limit>() != nullptr) {
    order.limit = *unlimited->As<Limit>();
    unlimited = BelowPicks(unlimited->input(), sources);
  }
  order.is_pinned = IsPinned(unlimited->order());
  if (const auto* sort = unlimited->As<Sort>()) order.keys = sort->keys;

  ColumnMint mint;
  Project keyed;
  const auto add = [&](const ScalarExpr& expr) {
    keyed.items.push_back({mint.New("", "", expr.type()), expr});
  };
  for (const Column& source : sources) add(MakeColumnRef(source));
  std::ranges::for_each(order.keys, add, &SortKey::expr);
  order.keyed = MapBelowWiths(
      bound, [&](const OperatorPtr&) { return MakeOperator(keyed, {unlimited}, {}); });
  return order;
}

Contract::Contract(const OperatorPtr& bound, Rows answer,
                   absl::FunctionRef<Rows(const Operator&)> run, Ties ties)
    : columns_(bound->columns()), answer_(std::move(answer)) {
  if (ties == Ties::kOpenUnderJoins && !HasReorderingJoin(*bound)) return;
  const AnswerOrder order = AnswerOrderOf(bound);
  // The rest of a pinned input may fail, or have no end.
  if (ties == Ties::kOpenUnderJoins && order.is_pinned) return;
  if (order.is_plain_bag()) {
    AddRun(answer_, 0, order.limit);
    return;
  }

  const Rows all = run(*order.keyed);
  const size_t width = columns_.size();
  const auto tie = [&](const Row& a, const Row& b) {
    return std::equal(a.begin() + width, a.end(), b.begin() + width,
                      [](const Value& x, const Value& y) { return CompareValues(x, y) == 0; });
  };
  for (size_t begin = 0, end = 0; begin < all.size(); begin = end) {
    Rows rows;
    for (; end < all.size() && tie(all[begin], all[end]); ++end) {
      rows.emplace_back(all[end].begin(), all[end].begin() + width);
    }
    AddRun(std::move(rows), begin, order.limit);
  }
}

void Contract::AddRun(Rows rows, size_t begin, const Limit& limit) {
  const uint64_t first = std::max<uint64_t>(begin, limit.offset);
  const uint64_t end = std::min<uint64_t>(begin + rows.size(), limit.end());
  if (first >= end) return;
  runs_.push_back({end - first, std::move(rows)});
}

std::optional<std::string> Contract::FindBreach(const Rows& actual) const {
  if (runs_.empty() || actual.size() != answer_.size())
    return CompareExactly(answer_, actual, columns_);
  size_t begin = 0;
  for (const auto& [count, rows] : runs_) {
    const auto first = actual.begin() + begin;
    if (const Rows surplus = Surplus({first, first + count}, rows); !surplus.empty()) {
      return fmt::format("it has {} once too often in rows {} to {}",
                         PrintRow(surplus[0], columns_), begin + 1, begin + count);
    }
    begin += count;
  }
  return std::nullopt;
}

}  // namespace qe
