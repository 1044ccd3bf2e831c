#include "engine/interpreter/interpreter.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "engine/base/accountant.h"
#include "engine/base/limits.h"
#include "engine/base/watch.h"
#include "engine/interpreter/aggregate.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/ordering.h"
#include "engine/interpreter/window.h"

namespace qe::oracle {
namespace {

// Takes a row, and returns whether it wants another.
using Consumer = absl::FunctionRef<bool(const Row&)>;

Row Canonical(Row row) {
  for (Value& value : row) value = value.Canonical();
  return row;
}

// About how much memory a row takes in a container, for the memory limit.
size_t BytesOf(const Row& row) {
  size_t bytes = 2 * sizeof(Row);
  for (const Value& value : row) bytes += value.held_bytes();
  return bytes;
}

// Hands one operator's rows to a consumer, in order.
class Producer {
 public:
  static void Run(const Operator& op, const Context& context, Consumer emit) {
    const auto watched = [&](const Row& row) {
      Checkpoint();
      return emit(row);
    };
    if (context.observer != nullptr) return RunObserved(op, context, watched);
    std::visit(Producer(op, context, watched), op.payload());
  }

  static std::vector<Row> AllRowsOf(const Operator& op, const Context& context, Charge& held) {
    std::vector<Row> rows;
    Run(op, context, [&](const Row& row) {
      held.Add(BytesOf(row));
      rows.push_back(row);
      return true;
    });
    return rows;
  }

  void operator()(const Scan& scan) const {
    context_.tables.by_name.at(scan.table->name).ForEachRow(scan.ordinals, emit_);
  }

  void operator()(const Values& values) const {
    for (const std::vector<ScalarExpr>& cells : values.rows) {
      if (!emit_(EvaluateEach(cells, std::identity(), Input({})))) return;
    }
  }

  void operator()(const GenerateSeries& series) const {
    const Value start = Evaluate(series.start, Input({}));
    const uint64_t rows = series.CountRows(start, Evaluate(series.stop, Input({})), op_.span());
    for (Int128 i = 0; i < rows; ++i) {
      if (!emit_({Value::Integer(start.integer() + i * series.step)})) return;
    }
  }

  void operator()(const Filter& filter) const {
    Pull([&](const Row& row) { return !Satisfies(filter.predicate, Input(row)) || emit_(row); });
  }

  void operator()(const Project& project) const {
    Pull([&](const Row& row) {
      return emit_(EvaluateEach(project.items, &ProjectItem::expr, Input(row)));
    });
  }

  void operator()(const Join& join) const {
    const std::vector<Row> right_rows = AllRowsOf(*op_.input(1), context_, held_);
    const Row null_row(op_.input(1)->columns().size());
    std::vector<bool> right_matched(right_rows.size());
    const bool wants_more = Pull([&](const Row& left) {
      if (context_.observer != nullptr) context_.observer->Worked(right_rows.size());
      bool matched = false;
      for (size_t i = 0; i < right_rows.size(); ++i) {
        const InputRows pair{context_, op_, {&left, &right_rows[i]}};
        if (!Satisfies(join.predicate, pair)) continue;
        if (join.membership && Evaluate(*join.membership, pair).is_false()) continue;
        matched = right_matched[i] = true;
        if (!IsLeftOnly(join.kind) && !EmitPair(left, right_rows[i])) return false;
      }
      if (IsLeftOnly(join.kind)) return matched != (join.kind == JoinKind::kSemi) || emit_(left);
      return matched || join.kind == JoinKind::kInner || EmitPair(left, null_row);
    });
    if (!wants_more || join.kind != JoinKind::kFull) return;
    for (size_t i = 0; i < right_rows.size(); ++i) {
      if (!right_matched[i] && !EmitPair(Row(op_.input(0)->columns().size()), right_rows[i]))
        return;
    }
  }

  void operator()(const Lateral& lateral) const {
    Pull([&](const Row& left) {
      std::vector<Row> rows = RowsFor(*lateral.subquery.As<expr::Subquery>()->plan, Input(left));
      if (rows.empty() && lateral.keeps_unmatched) rows.emplace_back(lateral.columns.size());
      return std::ranges::all_of(rows, [&](const Row& right) { return EmitPair(left, right); });
    });
  }

  void operator()(const Unnest& unnest) const {
    Pull([&](const Row& left) {
      const size_t width = unnest.lists.size() + (unnest.position ? 1 : 0);
      const Row lists = EvaluateEach(unnest.lists, &ProjectItem::expr, Input(left));
      std::vector<Row> rows;
      for (size_t i = 0; i < lists.size(); ++i) {
        size_t index = 0;
        for (const Item item : Items(Item::Of(lists[i], unnest.lists[i].expr.type()))) {
          if (index == rows.size()) rows.emplace_back(width);
          if (unnest.position) rows[index].back() = Value::Integer(index + 1);
          rows[index++][i] = item.ToValue();
        }
      }
      if (rows.empty() && unnest.keeps_empty) rows.emplace_back(width);
      return std::ranges::all_of(rows, [&](const Row& right) { return EmitPair(left, right); });
    });
  }

  void operator()(const SetOp& set) const {
    if (set.kind == SetKind::kUnionAll) {
      if (PullSide(set.items, 0, context_, emit_)) PullSide(set.items, 1, context_, emit_);
      return;
    }
    std::multiset<Row, RowLess> unused;
    PullSide(set.items, 1, context_, [&](const Row& row) {
      unused.insert(Held(row));
      return true;
    });
    PullSide(set.items, 0, context_, [&](const Row& row) {
      const bool uses_one = !unused.extract(row).empty();
      return uses_one != (set.kind == SetKind::kIntersectAll) || emit_(Canonical(row));
    });
  }

  void operator()(const With& with) const {
    const Context::Shared shared{op_.input(0)->columns(),
                                 AllRowsOf(*op_.input(0), context_, held_)};
    Run(*op_.input(1), Sharing(with.name, shared), emit_);
  }

  void operator()(const Recursive& recursive) const {
    std::set<Row, RowLess> seen;
    Context::Shared before{op_.columns()};
    Charge of_round_before;
    for (uint64_t round = 0; round == 0 || !before.rows.empty(); ++round) {
      if (round > kMaxRounds) FailRecursingTooLong(op_.span());
      std::vector<Row> rows;
      Charge of_round;
      PullSide(recursive.items, round == 0 ? 0 : 1,
               round == 0 ? context_ : Sharing(recursive.name, before), [&](const Row& row) {
                 if (recursive.distinct && !seen.insert(row).second) return true;
                 of_round.Add(BytesOf(row));
                 rows.push_back(recursive.distinct ? Canonical(Held(row)) : row);
                 return true;
               });
      if (!std::ranges::all_of(rows, emit_)) return;
      before.rows = std::move(rows);
      of_round_before = std::move(of_round);
    }
  }

  void operator()(const Ref& ref) const {
    const auto& [columns, rows] = *context_.shared.at(ref.name);
    for (const Row& shared : rows) {
      Row row;
      for (const Ref::Item& item : ref.items)
        row.push_back(shared[std::ranges::find(columns, item.source) - columns.begin()]);
      if (!emit_(row)) return;
    }
  }

  void operator()(const Aggregate& aggregate) const {
    struct Group {
      Row key;
      std::vector<std::vector<Contribution>> contributions;  // For each call.
    };
    std::vector<Group> groups;
    std::map<Row, size_t, RowLess> index;
    const auto group_of = [&](const Row& key) -> Group& {
      const auto [entry, is_new] = index.try_emplace(key, groups.size());
      if (is_new) held_.Add(2 * BytesOf(key) + sizeof(Group));
      if (is_new)
        groups.push_back(
            {Canonical(key), std::vector<std::vector<Contribution>>(aggregate.calls.size())});
      return groups[entry->second];
    };
    if (aggregate.keys.empty()) group_of({});
    Pull([&](const Row& row) {
      Group& group = group_of(EvaluateEach(aggregate.keys, &ProjectItem::expr, Input(row)));
      for (size_t i = 0; i < aggregate.calls.size(); ++i) {
        std::optional<Contribution> given = ContributionOf(aggregate.calls[i], Input(row));
        if (!given) continue;
        held_.Add(2 * (BytesOf(given->order) + given->input.argument.held_bytes() +
                       sizeof(Contribution)));
        group.contributions[i].push_back(*std::move(given));
      }
      return true;
    });
    for (size_t i = 0; i < aggregate.calls.size(); ++i) {
      for (Group& group : groups)
        group.key.push_back(Aggregated(aggregate.calls[i], std::move(group.contributions[i])));
    }
    for (const Group& group : groups) {
      if (!emit_(group.key)) return;
    }
  }

  void operator()(const Window& window) const {
    std::vector<Row> rows = AllRowsOf(*op_.input(), context_, held_);
    for (const WindowCall& call : window.calls) {
      held_.Add(rows.size() * 2 * sizeof(Contribution));
      const std::vector<Value> values = Windowed(call, op_, rows, context_);
      for (size_t i = 0; i < rows.size(); ++i) rows[i].push_back(values[i]);
    }
    for (const Row& row : rows) {
      if (!emit_(row)) return;
    }
  }

  void operator()(const Distinct&) const {
    std::set<Row, RowLess> seen;
    Pull([&](const Row& row) { return !seen.insert(row).second || emit_(Canonical(Held(row))); });
  }

  void operator()(const Sort& sort) const {
    std::vector<std::pair<Row, Row>> keyed;
    Pull([&](const Row& row) {
      keyed.emplace_back(Held(EvaluateEach(sort.keys, &SortKey::expr, Input(row))), Held(row));
      return true;
    });
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
      return SortsBefore(sort.keys, a.first, b.first);
    });
    for (const auto& [key, row] : keyed) {
      if (!emit_(row)) return;
    }
  }

  void operator()(const Limit& limit) const {
    // Anything but a join-free stream is read to its end, so that its errors count.
    const bool reads_prefix = IsJoinFreeStream(*op_.input());
    if (reads_prefix && limit.end() == 0) {
      for (const Operator* op = &op_; !op->inputs().empty() && op->As<Recursive>() == nullptr;
           op = op->input().get()) {
        if (op->As<Join>() != nullptr) AllRowsOf(*op->input(1), context_, held_);
      }
      return;
    }
    std::vector<Row> rows;
    Pull([&](const Row& row) {
      if (rows.size() < limit.end()) rows.push_back(Held(row));
      return !reads_prefix || rows.size() < limit.end();
    });
    for (size_t i = limit.offset; i < rows.size(); ++i) {
      if (!emit_(rows[i])) return;
    }
  }

  void operator()(const Explain&) const { FailInvariant("EXPLAIN does not run its query"); }
  void operator()(const Promql&) const { FailInvariant("PromQL has an oracle of its own"); }
  void operator()(const GroupRef&) const { FailInvariant("only the memo holds a GroupRef"); }

 private:
  Producer(const Operator& op, const Context& context, Consumer emit)
      : op_(op), context_(context), emit_(emit) {}

  static void RunObserved(const Operator& op, const Context& context, Consumer emit) {
    std::vector<Row> rows;
    Charge held;
    bool is_emitting = false;  // Then an error is that of an operator above.
    const auto record = [&](const Row& row) {
      context.observer->Worked(1);
      held.Add(BytesOf(row));
      rows.push_back(row);
      is_emitting = true;
      const bool wants_more = emit(row);
      is_emitting = false;
      return wants_more;
    };
    try {
      std::visit(Producer(op, context, record), op.payload());
    } catch (const Error& error) {
      if (!is_emitting && error.category() == ErrorCategory::kRuntime) context.observer->Raised(op);
      throw;
    }
    context.observer->Emitted(op, rows);
  }

  // These three return whether more rows were wanted.
  bool Pull(Consumer consume) const { return Pull(*op_.input(), context_, consume); }

  static bool Pull(const Operator& input, const Context& context, Consumer consume) {
    bool wants_more = true;
    Run(input, context, [&](const Row& row) { return wants_more = consume(row); });
    return wants_more;
  }

  bool PullSide(const std::vector<SetItem>& items, size_t side, const Context& context,
                Consumer consume) const {
    return Pull(*op_.input(side), context, [&](const Row& row) {
      const auto source = [side](const SetItem& item) { return item.sources[side]; };
      return consume(EvaluateEach(items, source, {context, op_, {&row, &row}}));
    });
  }

  bool EmitPair(Row left, const Row& right) const {
    left.insert(left.end(), right.begin(), right.end());
    return emit_(left);
  }

  Context Sharing(const std::string& name, const Context::Shared& shared) const {
    Context inside = context_;
    inside.shared[name] = &shared;
    return inside;
  }

  // Counts a row that is about to be kept, until this operator is done.
  Row Held(Row row) const {
    held_.Add(BytesOf(row));
    return row;
  }

  InputRows Input(const Row& row) const { return {context_, op_, {&row}}; }

  const Operator& op_;
  const Context& context_;
  Consumer emit_;
  mutable Charge held_;
};

}  // namespace

std::vector<Row> RowsOf(const Subplan& subplan, const Context& context) {
  Charge held;
  std::vector<Row> rows = Producer::AllRowsOf(*subplan.root, context, held);
  if (subplan.kind == SubqueryKind::kScalar && rows.size() > 1) throw subplan.TooManyRows();
  return rows;
}

}  // namespace qe::oracle

namespace qe {

ColumnarBatch Interpret(const Operator& root, const Tables& tables, Observer* observer) {
  std::map<const Subplan*, std::vector<Row>> uncorrelated;
  oracle::Context context{tables, observer, uncorrelated};
  const auto prepare = [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      if (!subplan->is_correlated()) uncorrelated[subplan.get()] = RowsOf(*subplan, context);
    }
  };
  std::deque<oracle::Context::Shared> shared;
  Charge held;
  const Operator* body = &root;
  for (; body->As<With>() != nullptr; body = body->input(1).get()) {
    const Operator& definition = *body->input(0);
    ForEachOperator(definition, prepare);
    shared.push_back(
        {definition.columns(), oracle::Producer::AllRowsOf(definition, context, held)});
    context.shared[body->As<With>()->name] = &shared.back();
  }
  ForEachOperator(*body, prepare);

  ColumnarBatch result;
  for (const Column& column : root.columns()) {
    result.columns.emplace_back(RepresentationOf(column.type()));
  }
  oracle::Producer::Run(*body, context, [&](const Row& row) {
    result.PushRow(row);
    return true;
  });
  return result;
}

}  // namespace qe
