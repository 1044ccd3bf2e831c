#include "prover/search/shrinking.h"

#include <algorithm>

namespace qe::prover {
namespace {

// Calls `visit` with each value of the database, and its column's type.
void ForEachValue(fuzz::Database& database, absl::FunctionRef<void(Value&, DataType)> visit) {
  for (fuzz::TableRows& table : database) {
    for (Row& row : table.rows) {
      for (size_t i = 0; i < row.size(); ++i)
        visit(row[i], table.schema->columns[i].type.Computed());
    }
  }
}

// The solver's numbers are arbitrary. Replacing one everywhere at once keeps the rows joined.
void SimplifyEverywhere(fuzz::Database& database, StillWanted is_wanted) {
  std::vector<std::pair<Value, DataType>> distinct;
  constexpr size_t kMostValues = 64;
  ForEachValue(database, [&](const Value& value, DataType type) {
    if (!value.is_null() && distinct.size() < kMostValues &&
        std::ranges::count(distinct, std::pair(value, type)) == 0)
      distinct.emplace_back(value, type);
  });
  for (const auto& entry : distinct) {
    const std::vector<Value> plain = fuzz::OrdinaryValues(entry.second);
    if (std::ranges::count(plain, entry.first) > 0) continue;
    for (const Value& other : plain) {
      fuzz::Database changed = database;
      ForEachValue(changed, [&](Value& value, DataType type) {
        if (type == entry.second && value == entry.first) value = other;
      });
      if (!is_wanted(changed)) continue;
      database = std::move(changed);
      break;
    }
  }
}

void SimplifyEach(fuzz::Database& database, StillWanted is_wanted) {
  ForEachValue(database, [&](Value& value, DataType type) {
    const Value before = std::exchange(value, fuzz::SimplestValue(type));
    if (before != value && !is_wanted(database)) value = before;
  });
}

}  // namespace

void RemoveRows(fuzz::Database& database, StillWanted is_wanted) {
  for (bool changed = true; changed;) {
    changed = false;
    for (fuzz::TableRows& table : database) {
      Rows& rows = table.rows;
      for (size_t chunk = rows.size(); chunk > 0; chunk /= 2) {
        for (size_t begin = 0; begin < rows.size();) {
          const size_t end = std::min(begin + chunk, rows.size());
          const Rows removed(rows.begin() + begin, rows.begin() + end);
          rows.erase(rows.begin() + begin, rows.begin() + end);
          if (is_wanted(database)) {
            changed = true;
          } else {
            rows.insert(rows.begin() + begin, removed.begin(), removed.end());
            begin = end;
          }
        }
      }
    }
  }
}

void Shrink(fuzz::Database& database, Judge& judge) {
  judge.Renew();
  // A difference in rows says more than one in errors, so it must not turn into one.
  const bool is_of_error = judge.Compare(database)->is_of_error;
  const auto still_refutes = [&](const fuzz::Database& smaller) {
    return !judge.is_spent() && judge.Refutes(smaller) &&
           (is_of_error || !judge.Compare(smaller)->is_of_error);
  };
  RemoveRows(database, still_refutes);
  SimplifyEverywhere(database, still_refutes);
  SimplifyEach(database, still_refutes);
  RemoveRows(database, still_refutes);
}

}  // namespace qe::prover
