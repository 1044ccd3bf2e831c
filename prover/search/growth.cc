#include "prover/search/growth.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "fmt/core.h"
#include "prover/search/shrinking.h"

#include "engine/plan/model/subplan.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe::prover {
namespace {

constexpr Int128 kLargestSize = 20'000;

void AddSize(Int128 size, std::set<size_t>& sizes) {
  if (size < 2 || size > kLargestSize) return;
  sizes.insert(
      {static_cast<size_t>(size - 1), static_cast<size_t>(size), static_cast<size_t>(size + 1)});
}

void AddSizesIn(const ScalarExpr& expr, std::set<size_t>& sizes) {
  const Value* value = expr.AsLiteral();
  if (value != nullptr && !value->is_null() && IsNumeric(expr.type()) && expr.type() != kDouble)
    AddSize(value->integer() / PowerOfTen(expr.type().scale), sizes);
  for (const ScalarExpr& arg : expr.args()) AddSizesIn(arg, sizes);
}

// Returns whether `op` counts rows, or reads something that does. Only then do its constants
// matter.
bool AddSizesOf(const Operator& op, std::set<size_t>& sizes) {
  bool counts =
      op.As<Aggregate>() != nullptr || op.As<Window>() != nullptr || op.As<Ref>() != nullptr;
  for (const OperatorPtr& input : op.inputs()) counts = AddSizesOf(*input, sizes) || counts;
  for (const SubplanPtr& subplan : SubplansOf(op))
    counts = AddSizesOf(*subplan->root, sizes) || counts;
  if (counts) ForEachExpr(op, [&](const ScalarExpr& expr) { AddSizesIn(expr, sizes); });
  if (const auto* window = op.As<Window>()) {
    for (const WindowCall& call : window->calls) {
      for (const FrameBound& bound : {call.frame.start, call.frame.end}) {
        // A frame holds the current row too.
        if (bound.offset && bound.offset->type() == kBigint)
          AddSize(bound.offset->AsLiteral()->integer() + 1, sizes);
      }
    }
  }
  if (const auto* limit = op.As<Limit>()) {
    AddSize(limit->offset, sizes);
    AddSize(limit->end(), sizes);
  }
  return counts;
}

// The value that is so many steps on from `value`. It is `value` itself if the type has none.
Value Stepped(const Value& value, DataType type, int64_t steps) {
  if (value.is_null() || steps == 0) return value;
  if (type == kDouble) return Value::Double(value.real() + static_cast<double>(steps));
  if (type == kVarchar) return Value::String(fmt::format("{}{}", value.string(), std::abs(steps)));
  if (!IsHeldAsInteger(type) || type == kInterval) return value;
  const Int128 next = value.integer() + Int128{steps} * (IsTimestamp(type) ? kMicrosPerSecond : 1);
  return RangeOf(type).Contains(next) ? Value::Integer(next) : value;
}

// Which columns count up. Each key needs one.
std::vector<bool> ChooseCounting(const TableSchema& schema, fuzz::Entropy& entropy) {
  const size_t chance = entropy.Pick(std::array{0, 30, 60, 100});
  std::vector<bool> counts(schema.columns.size());
  for (size_t i = 0; i < counts.size(); ++i) counts[i] = entropy.Percent(chance);
  for (const std::vector<size_t>& key : schema.unique_keys) {
    if (std::ranges::none_of(key, [&](size_t column) { return counts[column]; }))
      counts[entropy.Pick(key)] = true;
  }
  return counts;
}

void Grow(fuzz::TableRows& table, size_t size, int direction, fuzz::Entropy& entropy) {
  const Row original = entropy.Pick(table.rows);
  const std::vector<bool> counts = ChooseCounting(*table.schema, entropy);
  // The copies keep clear of the keys of the table's other rows.
  const int64_t gap = table.rows.size() > 1 ? 8 : 0;
  for (size_t copy = 1; copy < size; ++copy) {
    Row& row = table.rows.emplace_back(original);
    for (size_t i = 0; i < row.size(); ++i) {
      if (counts[i])
        row[i] = Stepped(row[i], table.schema->columns[i].type,
                         direction * (gap + static_cast<int64_t>(copy)));
    }
  }
}

// Gives each row that lacks its parent a copy of the parent table's first row, with the right key.
void AddMissingParents(fuzz::Database& database, const fuzz::TableRows& child,
                       const ForeignKey& key) {
  const auto parent = std::ranges::find(
      database, key.parent, [](const fuzz::TableRows& table) { return table.schema->name; });
  if (parent == database.end() || parent->rows.empty() || &*parent == &child) return;
  const std::vector<size_t> referred = fuzz::ColumnsReferredTo(key, *parent->schema);
  const auto hash_of = [](const Row& row, const std::vector<size_t>& columns) {
    std::vector<uint64_t> hashes;
    hashes.reserve(columns.size());
    for (const size_t column : columns) hashes.push_back(row[column].Hash());
    return hashes;
  };
  std::set<std::vector<uint64_t>> present;
  for (const Row& row : parent->rows) present.insert(hash_of(row, referred));
  for (const Row& row : child.rows) {
    if (std::ranges::any_of(key.columns, [&](size_t column) { return row[column].is_null(); }) ||
        !present.insert(hash_of(row, key.columns)).second)
      continue;
    Row added = parent->rows[0];
    for (size_t i = 0; i < referred.size(); ++i) added[referred[i]] = row[key.columns[i]];
    parent->rows.push_back(std::move(added));
  }
}

fuzz::Database Grown(fuzz::Database database, size_t size, fuzz::Entropy& entropy) {
  const size_t chosen = entropy.Below(database.size());
  const bool grows_all = entropy.Percent(20);
  const int direction = entropy.Percent(30) ? -1 : 1;
  for (size_t i = 0; i < database.size(); ++i) {
    if ((grows_all || i == chosen) && !database[i].rows.empty())
      Grow(database[i], size, direction, entropy);
  }
  for (size_t generation = 0; generation < database.size(); ++generation) {
    for (const fuzz::TableRows& table : database) {
      for (const ForeignKey& key : table.schema->foreign_keys)
        AddMissingParents(database, table, key);
    }
  }
  return database;
}

}  // namespace

Growth::Growth(const Question& question) {
  std::set<size_t> sizes;
  AddSizesOf(*question.first, sizes);
  AddSizesOf(*question.second, sizes);
  sizes_.assign(sizes.begin(), sizes.end());
}

void Growth::Consider(fuzz::Database database, size_t reach) {
  constexpr size_t kMostStarts = 16;
  if (sizes_.empty() || database.empty()) return;
  if (starts_.size() < kMostStarts) {
    starts_.emplace_back(reach, std::move(database));
    return;
  }
  auto& least = *std::ranges::min_element(starts_, {}, &std::pair<size_t, fuzz::Database>::first);
  if (least.first < reach) least = {reach, std::move(database)};
}

std::optional<fuzz::Database> Growth::Search(Judge& judge, fuzz::Entropy& entropy, size_t tries) {
  // Fewer other rows make the size of a group easier to hit.
  for (auto& start : starts_) {
    RemoveRows(start.second, [&](const fuzz::Database& smaller) {
      fuzz::Database copy = smaller;
      if (fuzz::DropRowThatBreaksConstraint(copy)) return false;
      judge.Compare(smaller);
      return judge.operators_with_rows() >= start.first;
    });
  }
  for (size_t attempt = 0; attempt < tries && !starts_.empty() && !judge.is_spent(); ++attempt) {
    fuzz::Database database =
        Grown(entropy.Pick(starts_).second, sizes_[attempt % sizes_.size()], entropy);
    if (judge.Refutes(database)) return database;
  }
  return std::nullopt;
}

}  // namespace qe::prover
