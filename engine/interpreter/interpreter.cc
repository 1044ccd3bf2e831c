#include "engine/interpreter/interpreter.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/interpreter/aggregate.h"
#include "engine/interpreter/evaluate.h"

namespace qe::oracle {
namespace {

// Takes a row, and returns whether it wants another.
using Consumer = absl::FunctionRef<bool(const Row&)>;

Row Canonical(Row row) {
  for (Value& value : row) value = value.Canonical();
  return row;
}

// NULL equals NULL here, as in GROUP BY and DISTINCT.
struct RowLess {
  bool operator()(const Row& a, const Row& b) const {
    return std::ranges::lexicographical_compare(
        a, b, [](const Value& x, const Value& y) { return CompareValues(x, y) < 0; });
  }
};

bool SortsBefore(const Sort& sort, const Row& a, const Row& b) {
  for (size_t i = 0; i < sort.keys.size(); ++i) {
    if (a[i].is_null() != b[i].is_null()) return a[i].is_null() == sort.keys[i].nulls_first;
    if (const int order = CompareValues(a[i], b[i]); order != 0) {
      return (order > 0) == sort.keys[i].descending;
    }
  }
  return false;
}

// Hands one operator's rows to a consumer, in order.
class Producer {
 public:
  static void Run(const Operator& op, const Tables& tables, Consumer emit) {
    std::visit(Producer(op, tables, emit), op.payload());
  }

  void operator()(const Scan& scan) const {
    for (const SegmentPtr& segment : tables_.at(scan.table->name).segments()) {
      for (size_t index = 0; index < segment->rows; ++index) {
        Row row;
        for (const size_t ordinal : scan.ordinals)
          row.push_back(segment->columns[ordinal].At(index));
        if (!emit_(row)) return;
      }
    }
  }

  void operator()(const Values& values) const {
    for (const std::vector<ScalarExpr>& cells : values.rows) {
      if (!emit_(EvaluateEach(cells, std::identity(), {}))) return;
    }
  }

  void operator()(const Filter& filter) const {
    Pull([&](const Row& row) { return !Satisfies(filter.predicate, {op_, {&row}}) || emit_(row); });
  }

  void operator()(const Project& project) const {
    Pull([&](const Row& row) {
      return emit_(EvaluateEach(project.items, &ProjectItem::expr, row));
    });
  }

  void operator()(const Join& join) const {
    const std::vector<Row> right_rows = AllRowsOf(*op_.input(1));
    const Row null_row(op_.input(1)->columns().size());
    const auto emit_pair = [&](Row left, const Row& right) {
      left.insert(left.end(), right.begin(), right.end());
      return emit_(left);
    };
    Pull([&](const Row& left) {
      bool matched = false;
      for (const Row& right : right_rows) {
        if (!Satisfies(join.predicate, {op_, {&left, &right}})) continue;
        matched = true;
        if (!emit_pair(left, right)) return false;
      }
      return matched || join.kind == JoinKind::kInner || emit_pair(left, null_row);
    });
  }

  void operator()(const Aggregate& aggregate) const {
    struct Group {
      Row key;
      std::vector<std::vector<Value>> arguments;  // For each call.
    };
    std::vector<Group> groups;
    std::map<Row, size_t, RowLess> index;
    const auto group_of = [&](const Row& key) -> Group& {
      const auto [entry, is_new] = index.try_emplace(key, groups.size());
      if (is_new) groups.push_back({Canonical(key), std::vector<Row>(aggregate.calls.size())});
      return groups[entry->second];
    };
    if (aggregate.keys.empty()) group_of({});
    Pull([&](const Row& row) {
      Group& group = group_of(EvaluateEach(aggregate.keys, &ProjectItem::expr, row));
      const Row arguments = EvaluateEach(aggregate.calls, &AggregateCall::argument, row);
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].is_null()) group.arguments[i].push_back(arguments[i]);
      }
      return true;
    });
    for (size_t i = 0; i < aggregate.calls.size(); ++i) {
      for (Group& group : groups)
        group.key.push_back(Aggregated(aggregate.calls[i], group.arguments[i]));
    }
    for (const Group& group : groups) {
      if (!emit_(group.key)) return;
    }
  }

  void operator()(const Distinct&) const {
    std::set<Row, RowLess> seen;
    Pull([&](const Row& row) { return !seen.insert(row).second || emit_(Canonical(row)); });
  }

  void operator()(const Sort& sort) const {
    std::vector<std::pair<Row, Row>> keyed;
    Pull([&](const Row& row) {
      keyed.emplace_back(EvaluateEach(sort.keys, &SortKey::expr, row), row);
      return true;
    });
    std::ranges::stable_sort(
        keyed, [&](const auto& a, const auto& b) { return SortsBefore(sort, a.first, b.first); });
    for (const auto& [key, row] : keyed) {
      if (!emit_(row)) return;
    }
  }

  void operator()(const Limit& limit) const {
    // Anything but a join-free stream is read to its end, so that its errors count.
    const bool reads_prefix = IsJoinFreeStream(*op_.input());
    if (reads_prefix && limit.end() == 0) return;
    std::vector<Row> rows;
    Pull([&](const Row& row) {
      if (rows.size() < limit.end()) rows.push_back(row);
      return !reads_prefix || rows.size() < limit.end();
    });
    for (size_t i = limit.offset; i < rows.size(); ++i) {
      if (!emit_(rows[i])) return;
    }
  }

  void operator()(const Explain&) const { FailInvariant("EXPLAIN does not run its query"); }
  void operator()(const GroupRef&) const { FailInvariant("only the memo holds a GroupRef"); }

 private:
  Producer(const Operator& op, const Tables& tables, Consumer emit)
      : op_(op), tables_(tables), emit_(emit) {}

  void Pull(Consumer consume) const { Run(*op_.input(), tables_, consume); }

  std::vector<Row> AllRowsOf(const Operator& input) const {
    std::vector<Row> rows;
    Run(input, tables_, [&](const Row& row) {
      rows.push_back(row);
      return true;
    });
    return rows;
  }

  template <typename Item, typename ExprOf>
  Row EvaluateEach(const std::vector<Item>& items, ExprOf expr_of, const Row& row) const {
    Row values;
    values.reserve(items.size());
    for (const Item& item : items)
      values.push_back(Evaluate(std::invoke(expr_of, item), {op_, {&row}}));
    return values;
  }

  const Operator& op_;
  const Tables& tables_;
  Consumer emit_;
};

}  // namespace
}  // namespace qe::oracle

namespace qe {

ColumnarBatch Interpret(const Operator& root, const Tables& tables) {
  ColumnarBatch result;
  for (const Column& column : root.columns())
    result.columns.emplace_back(RepresentationOf(column.type()));
  oracle::Producer::Run(root, tables, [&](const oracle::Row& row) {
    result.PushRow(row);
    return true;
  });
  return result;
}

}  // namespace qe
