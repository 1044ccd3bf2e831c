#include "engine/plan/tree_reader.h"

#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/plan/expr_reader.h"
#include "engine/plan/notation.h"
#include "engine/plan/validator.h"

namespace qe {
namespace {

class TreeReader {
 public:
  explicit TreeReader(std::map<std::string, TableSchemaPtr> tables) : tables_(std::move(tables)) {}

  // An operator's line names its inputs' columns, and so do its subplans. The inputs are read
  // first for that reason, and the line last.
  OperatorPtr Read(Cursor& cursor, const LabelScope* enclosing, int depth) {
    Cursor line = cursor;
    const uint32_t begin = line.Position();
    if (depth > kMaxPlanDepth) {
      Fail(ErrorCategory::kLimit, line.Since(begin), "operators may nest at most {} deep",
           kMaxPlanDepth);
    }
    cursor.SkipLine();
    std::vector<OperatorPtr> inputs;
    std::vector<Cursor> subplans;
    while (IsBelow(cursor, line)) {
      if (!cursor.Sees("Subquery[")) {
        inputs.push_back(Read(cursor, enclosing, depth + 1));
        continue;
      }
      subplans.push_back(cursor);
      do {
        cursor.SkipLine();
      } while (IsBelow(cursor, subplans.back()));
    }
    LabelScope scope{.columns = ColumnsOf(inputs, line.Since(begin)), .enclosing = enclosing};
    for (Cursor& subplan : subplans) ReadSubplan(subplan, scope, depth + 1);

    ExprReader exprs(line, scope);
    Operator::Payload payload = ReadPayload(line, exprs);
    const Span span = line.Since(begin);
    OperatorPtr op = MakeOperator(std::move(payload), std::move(inputs), span, ReadOrder(line));
    line.ExpectLineEnd();
    for (const auto& [number, embedded] : scope.subplans) {
      if (embedded.uses.empty()) {
        Fail(ErrorCategory::kBind, embedded.subplan.span, "its operator never uses this subquery");
      }
    }
    ValidateNode(*op, ErrorCategory::kBind);
    return op;
  }

 private:
  static bool IsBelow(Cursor& cursor, const Cursor& line) {
    return !cursor.AtEnd() && cursor.indent() > line.indent();
  }

  std::map<ColumnLabel, Column> ColumnsOf(const std::vector<OperatorPtr>& inputs, Span span) const {
    std::map<ColumnLabel, Column> columns;
    for (const OperatorPtr& input : inputs) {
      for (const Column& column : input->columns()) {
        if (!columns.try_emplace(labels_[static_cast<size_t>(column.id())], column).second) {
          Fail(ErrorCategory::kBind, span,
               "the inputs have two columns named {}; tell them apart with #1 and #2",
               column.QualifiedName());
        }
      }
    }
    return columns;
  }

  void ReadSubplan(Cursor& cursor, LabelScope& owner, int depth) {
    const Cursor line = cursor;
    const uint32_t begin = cursor.Position();
    cursor.Expect("Subquery[");
    const uint64_t number = cursor.ReadCount();
    Subplan subplan{};
    if (cursor.Accept(",")) {
      cursor.Expect("position=");
      subplan.position = std::min<uint64_t>(cursor.ReadCount(), UINT32_MAX);
    }
    cursor.Expect("]");
    subplan.span = cursor.Since(begin);
    if (cursor.Accept("correlation=[")) {
      LabelScope inside{.enclosing = &owner};
      for (const ScalarExpr& entry : ExprReader(cursor, inside).ReadList("]")) {
        const auto* ref = entry.As<expr::ColumnRef>();
        if (ref == nullptr) Fail(ErrorCategory::kBind, entry.span(), "expected an outer column");
        subplan.correlation.push_back(*ref);
      }
    }
    cursor.ExpectLineEnd();
    if (IsBelow(cursor, line)) subplan.root = Read(cursor, &owner, depth + 1);
    if (subplan.root == nullptr || IsBelow(cursor, line)) {
      Fail(ErrorCategory::kBind, subplan.span, "a Subquery line needs one plan below it");
    }
    if (!owner.subplans.try_emplace(number, LabelScope::Embedded{subplan}).second) {
      Fail(ErrorCategory::kBind, subplan.span, "two subqueries have this number");
    }
  }

  Column Define(ColumnLabel label, DataType type) {
    const ColumnLabel& kept = labels_.emplace_back(std::move(label));
    return mint_.New(kept.binding, kept.name, type);
  }

  static Order ReadOrder(Cursor& line) {
    if (!line.Accept("order=")) return Order::kArbitrary;
    const std::optional<size_t> order = line.AcceptOneOf(kOrderNames);
    if (!order) line.FailExpecting("one of " + Joined(kOrderNames, ", "));
    return static_cast<Order>(*order);
  }

  Operator::Payload ReadPayload(Cursor& line, ExprReader& exprs) {
    if (line.Accept("Distinct")) return Distinct{};
    if (line.Accept("Explain")) return Explain{Define({.name = "plan"}, kVarchar)};
    if (line.Accept("Scan[")) return ReadScan(line);
    if (line.Accept("Values[")) return ReadValues(line, exprs);
    if (line.Accept("Filter[")) return Filter{{exprs.ReadList("]")}};
    if (line.Accept("Project[")) return Project{ReadItems(line, exprs)};
    if (line.Accept("Aggregate[")) return ReadAggregate(line, exprs);
    if (line.Accept("Window[")) return ReadWindow(line, exprs);
    if (line.Accept("Sort[")) return Sort{ReadKeys(line, exprs)};
    if (line.Accept("Limit[")) return ReadLimit(line);
    const std::optional<size_t> join = line.AcceptOneOf(kJoinNames);
    if (!join) line.FailExpecting("an operator");
    line.Expect("[");
    return ReadJoin(static_cast<JoinKind>(*join), line, exprs);
  }

  static Join ReadJoin(JoinKind kind, Cursor& line, ExprReader& exprs) {
    if (kind != JoinKind::kNullAwareAnti) return {kind, {exprs.ReadList("]")}};
    line.Expect("candidates=[");
    Join join{kind, {exprs.ReadList("]")}};
    line.Expect(",");
    line.Expect("membership=");
    join.membership = exprs.Read();
    line.Expect("]");
    return join;
  }

  Scan ReadScan(Cursor& line) {
    uint32_t begin = line.Position();
    const auto table = tables_.find(line.ReadName());
    if (table == tables_.end()) {
      Fail(ErrorCategory::kBind, line.Since(begin), "the header has no such table");
    }
    Scan scan{table->second, line.Accept("AS") ? line.ReadName() : table->first};
    const std::vector<ColumnDefinition>& columns = scan.table->columns;
    const auto add = [&](size_t ordinal, uint64_t suffix) {
      scan.ordinals.push_back(ordinal);
      scan.columns.push_back(
          Define({scan.binding, columns[ordinal].name, suffix}, columns[ordinal].type.Computed()));
    };
    if (line.Accept(",")) {
      line.Expect("columns=[");
      line.ReadList("]", [&] {
        begin = line.Position();
        const ColumnLabel label = ColumnLabel::Read(line);
        const auto column = std::ranges::find(columns, label.name, &ColumnDefinition::name);
        if (column == columns.end()) {
          Fail(ErrorCategory::kBind, line.Since(begin), "the table has no such column");
        }
        add(column - columns.begin(), label.suffix);
      });
    } else {
      for (size_t ordinal = 0; ordinal < columns.size(); ++ordinal) add(ordinal, 0);
    }
    line.Expect("]");
    return scan;
  }

  Values ReadValues(Cursor& line, ExprReader& exprs) {
    Values values;
    line.Expect("columns=[");
    line.ReadList("]", [&] {
      ColumnLabel label = ColumnLabel::Read(line);
      values.columns.push_back(Define(std::move(label), line.ReadType().Computed()));
    });
    line.Expect(",");
    line.Expect("rows=[");
    line.ReadList("]", [&] {
      line.Expect("(");
      values.rows.push_back(exprs.ReadList(")"));
    });
    line.Expect("]");
    return values;
  }

  std::vector<ProjectItem> ReadItems(Cursor& line, ExprReader& exprs) {
    std::vector<ProjectItem> items;
    line.ReadList("]", [&] {
      std::optional<ColumnLabel> label;
      if (!line.Sees("col(")) label = ReadOutputLabel(line);
      const ScalarExpr expr = exprs.Read();
      if (!label && expr.AsColumn() == nullptr) {
        Fail(ErrorCategory::kParse, expr.span(), "a computed column needs a name, as in name=...");
      }
      items.push_back({label ? Define(*std::move(label), expr.type()) : *expr.AsColumn(), expr});
    });
    return items;
  }

  static ColumnLabel ReadOutputLabel(Cursor& line) {
    ColumnLabel label = ColumnLabel::Read(line);
    line.Expect("=");
    return label;
  }

  AggregateCall ReadCall(ColumnLabel label, Cursor& line, ExprReader& exprs) {
    const uint32_t begin = line.Position();
    std::optional<AggregateFunction> function = AggregateNamed(line.ReadWord());
    if (!function) Fail(ErrorCategory::kBind, line.Since(begin), "no such aggregate function");
    line.Expect("(");
    const bool counts_rows = function == AggregateFunction::kCount && line.Accept("*");
    const ScalarExpr argument = counts_rows ? MakeBoolean(true) : exprs.Read();
    line.Expect(")");
    const DataType type = ResultType(*function, argument.type()).value_or(kBigint);
    return {Define(std::move(label), type), counts_rows ? AggregateFunction::kCountRows : *function,
            argument, line.Since(begin)};
  }

  Aggregate ReadAggregate(Cursor& line, ExprReader& exprs) {
    line.Expect("keys=[");
    Aggregate aggregate{ReadItems(line, exprs)};
    line.Expect(",");
    line.Expect("aggregates=[");
    line.ReadList("]",
                  [&] { aggregate.calls.push_back(ReadCall(ReadOutputLabel(line), line, exprs)); });
    line.Expect("]");
    return aggregate;
  }

  WindowCall ReadWindowFunction(Cursor& line, ExprReader& exprs) {
    ColumnLabel label = ReadOutputLabel(line);
    const uint32_t begin = line.Position();
    const std::optional<Ranking> ranking = RankingNamed(Cursor(line).ReadWord());
    if (!ranking) return {ReadCall(std::move(label), line, exprs)};
    line.ReadWord();
    line.Expect("()");
    return {.aggregate = {Define(std::move(label), kBigint), AggregateFunction::kCountRows,
                          MakeBoolean(true), line.Since(begin)},
            .ranking = ranking,
            .frame = FrameOf(*ranking)};
  }

  Window ReadWindow(Cursor& line, ExprReader& exprs) {
    Window window;
    line.ReadList("]", [&] {
      WindowCall& call = window.calls.emplace_back(ReadWindowFunction(line, exprs));
      for (const char* token : {"OVER", "(", "partition=["}) line.Expect(token);
      call.partition = exprs.ReadList("]");
      for (const char* token : {",", "order=["}) line.Expect(token);
      call.order = ReadKeys(line, exprs);
      if (!call.ranking) {
        for (const char* token : {",", "frame="}) line.Expect(token);
        const std::optional<size_t> frame = line.AcceptOneOf(kFrameNames);
        if (!frame) line.FailExpecting("one of " + Joined(kFrameNames, ", "));
        call.frame = static_cast<Frame>(*frame);
      }
      line.Expect(")");
    });
    return window;
  }

  static std::vector<SortKey> ReadKeys(Cursor& line, ExprReader& exprs) {
    std::vector<SortKey> keys;
    line.ReadList("]", [&] {
      SortKey key{exprs.Read()};
      key.descending = !line.Accept("ASC") && line.Accept("DESC");
      key.nulls_first =
          line.Accept("NULLS FIRST") || (!line.Accept("NULLS LAST") && key.descending);
      keys.push_back(std::move(key));
    });
    return keys;
  }

  static Limit ReadLimit(Cursor& line) {
    Limit limit;
    if (!line.Accept("ALL")) limit.count = line.ReadCount();
    if (line.Accept(",")) {
      line.Expect("offset=");
      limit.offset = line.ReadCount();
    }
    line.Expect("]");
    return limit;
  }

  std::map<std::string, TableSchemaPtr> tables_;
  ColumnMint mint_;
  std::vector<ColumnLabel> labels_;  // By column id.
};

}  // namespace

OperatorPtr ReadTree(Cursor& cursor, std::map<std::string, TableSchemaPtr> tables) {
  return TreeReader(std::move(tables)).Read(cursor, nullptr, 0);
}

}  // namespace qe
