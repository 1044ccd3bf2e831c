#include "engine/plan/text/tree_reader.h"

#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/properties/validator.h"
#include "engine/plan/text/call_reader.h"
#include "engine/plan/text/expr_reader.h"
#include "engine/plan/text/notation.h"

namespace qe {
namespace {

class TreeReader {
 public:
  TreeReader(std::map<std::string, TableSchemaPtr> tables,
             std::span<const Function* const> added_functions)
      : tables_(std::move(tables)), added_functions_(added_functions) {}
  explicit TreeReader(SeriesSchemaPtr series) : series_(std::move(series)) {}

  // An operator's line names its inputs' columns, and so do its subplans. The inputs are read
  // first for that reason, and the line last.
  OperatorPtr Read(Cursor& cursor, const LabelScope* enclosing, int depth, bool at_root = false) {
    Cursor line = cursor;
    const uint32_t begin = line.Position();
    if (depth > kMaxPlanDepth) {
      Fail(ErrorCategory::kLimit, line.Since(begin), "operators may nest at most {} deep",
           kMaxPlanDepth);
    }
    cursor.SkipLine();
    std::vector<OperatorPtr> inputs;
    std::vector<Cursor> subplans;
    std::optional<Shared> shared;
    const bool is_with = line.Sees("With[");
    while (IsBelow(cursor, line)) {
      if (!cursor.Sees("Subquery[")) {
        const bool stays_at_root = at_root && (is_with ? !inputs.empty() : line.Sees("Explain"));
        inputs.push_back(Read(cursor, enclosing, depth + 1, stays_at_root));
        if (inputs.size() == 1 && series_ == nullptr) shared = Share(line, inputs[0], at_root);
        if (inputs.size() == 1 && shared) shared_.push_back(*shared);
        continue;
      }
      subplans.push_back(cursor);
      do {
        cursor.SkipLine();
      } while (IsBelow(cursor, subplans.back()));
    }
    if (shared) shared_.pop_back();
    LabelScope scope{.enclosing = enclosing, .added_functions = added_functions_};
    if (series_ != nullptr) {
      scope.semantics = ExprSemantics::kPromql;
      for (const Column& column : promql::SampleColumns())
        scope.columns.emplace(ColumnLabel{.name = column.name()}, column);
    } else if (!is_with) {
      scope.columns = ColumnsOf(inputs, line.Since(begin));
    }
    for (Cursor& subplan : subplans) ReadSubplan(subplan, scope, depth + 1);

    ExprReader exprs(line, scope);
    Operator::Payload payload = series_ != nullptr ? promql::ReadNode(line, exprs, series_)
                                                   : ReadPayload(line, exprs, shared);
    const Span span = line.Since(begin);
    OperatorPtr op = MakeOperator(std::move(payload), std::move(inputs), span, ReadOrder(line));
    line.ExpectLineEnd();
    for (const auto& [number, embedded] : scope.subplans) {
      if (embedded.uses.empty()) {
        Fail(ErrorCategory::kBind, embedded.subplan.span, "its operator never uses this subquery");
      }
    }
    ValidateNode(*op, ErrorCategory::kBind);
    return line.is_version_1 && op->As<Scan>() != nullptr ? WithCanonicalIntervals(op) : op;
  }

 private:
  // In version 1, a table that holds 24 hours gives one day.
  OperatorPtr WithCanonicalIntervals(const OperatorPtr& scan) {
    if (std::ranges::count(scan->columns(), kInterval, &Column::type) == 0) return scan;
    Project project{PassThrough(scan->columns())};
    for (ProjectItem& item : project.items) {
      if (item.output.type() != kInterval) continue;
      item = {Define(labels_[static_cast<size_t>(item.output.id())], kInterval), AsKey(item.expr)};
    }
    return scan->With(std::move(project), {scan});
  }

  // Rows that a Ref can name.
  struct Shared {
    std::string name;
    std::vector<Column> columns;
    OperatorPtr definition;
    bool at_root = false;
  };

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
    std::vector<Shared> outside = shared_;
    std::erase_if(shared_, [](const Shared& shared) { return !shared.at_root; });
    if (IsBelow(cursor, line)) subplan.root = Read(cursor, &owner, depth + 1);
    shared_ = std::move(outside);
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
    return line.Accept("order=") ? static_cast<Order>(line.ExpectOneOf(kOrderNames))
                                 : Order::kArbitrary;
  }

  Operator::Payload ReadPayload(Cursor& line, ExprReader& exprs,
                                const std::optional<Shared>& shared) {
    if (line.Accept("Distinct")) return Distinct{};
    if (line.Accept("Explain")) return Explain{Define({.name = "plan"}, kVarchar)};
    if (line.Accept("Scan[")) return ReadScan(line);
    if (line.Accept("Values[")) return ReadValues(line, exprs);
    if (line.Accept("Filter[")) return Filter{{exprs.ReadList("]")}};
    if (line.Accept("Project[")) return Project{ReadItems(line, exprs)};
    if (line.Accept("Aggregate[")) return ReadAggregate(line, exprs);
    if (line.Accept("Window[")) return Window{ReadCalls(line, exprs, ReadWindowCall)};
    if (line.Accept("Sort[")) return Sort{ReadSortKeys(line, exprs)};
    if (line.Accept("Series[")) return ReadGenerateSeries(line, exprs);
    if (line.Accept("Lateral[")) return ReadLateral(false, line, exprs);
    if (line.Accept("LeftLateral[")) return ReadLateral(true, line, exprs);
    if (line.Accept("Unnest[")) return ReadUnnest(false, line, exprs);
    if (line.Accept("LeftUnnest[")) return ReadUnnest(true, line, exprs);
    if (line.Accept("Ref[")) return ReadRef(line);
    if (line.Accept("With[")) {
      With with{line.ReadName()};
      line.Expect("]");
      return with;
    }
    if (line.Accept("Recursive[")) {
      Recursive recursive = ReadRecursiveHead(line);
      recursive.items = ReadSetItems(line, exprs, shared ? &shared->columns : nullptr);
      line.Expect("]");
      return recursive;
    }
    if (const std::optional<size_t> set = line.AcceptOneOf(kSetNames)) {
      line.Expect("[");
      return SetOp{static_cast<SetKind>(*set), ReadSetItems(line, exprs)};
    }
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

  template <typename Call>
  std::vector<Call> ReadCalls(Cursor& line, ExprReader& exprs,
                              Call (*read)(Cursor&, ExprReader&, DefineOutput)) {
    std::vector<Call> calls;
    line.ReadList("]", [&] {
      const ColumnLabel label = ReadOutputLabel(line);
      calls.push_back(read(line, exprs, [&](DataType type) { return Define(label, type); }));
    });
    return calls;
  }

  Aggregate ReadAggregate(Cursor& line, ExprReader& exprs) {
    line.Expect("keys=[");
    Aggregate aggregate{ReadItems(line, exprs)};
    line.Expect(",");
    line.Expect("aggregates=[");
    aggregate.calls = ReadCalls(line, exprs, ReadAggregateCall);
    line.Expect("]");
    return aggregate;
  }

  GenerateSeries ReadGenerateSeries(Cursor& line, ExprReader& exprs) {
    ColumnLabel label = ColumnLabel::Read(line);
    for (const char* token : {",", "from="}) line.Expect(token);
    const ScalarExpr start = exprs.Read();
    line.Expect(",");
    const bool includes_stop = line.Accept("through=");
    if (!includes_stop) line.Expect("before=");
    const ScalarExpr stop = exprs.Read();
    for (const char* token : {",", "step="}) line.Expect(token);
    const int64_t sign = line.Accept("-") ? -1 : 1;
    const int64_t step = sign * static_cast<int64_t>(line.ReadCount());
    line.Expect("]");
    return {Define(std::move(label), start.type()), start, stop, step, includes_stop};
  }

  Lateral ReadLateral(bool keeps_unmatched, Cursor& line, ExprReader& exprs) {
    Lateral lateral{exprs.ReadRows(), {}, keeps_unmatched};
    for (const char* token : {",", "columns=["}) line.Expect(token);
    for (const Column& column : lateral.subquery.As<expr::Subquery>()->plan->root->columns()) {
      if (!lateral.columns.empty()) line.Expect(",");
      lateral.columns.push_back(Define(ColumnLabel::Read(line), column.type()));
    }
    for (const char* token : {"]", "]"}) line.Expect(token);
    return lateral;
  }

  Unnest ReadUnnest(bool keeps_empty, Cursor& line, ExprReader& exprs) {
    Unnest unnest{.keeps_empty = keeps_empty};
    line.ReadList("]", [&] {
      ColumnLabel label = ReadOutputLabel(line);
      const ScalarExpr list = exprs.Read();
      RequireList(list);
      unnest.lists.push_back({Define(std::move(label), list.type().element()), list});
    });
    if (line.Accept("position=")) unnest.position = Define(ColumnLabel::Read(line), kBigint);
    return unnest;
  }

  // `outputs`, if given, are defined already.
  std::vector<SetItem> ReadSetItems(Cursor& line, ExprReader& exprs,
                                    const std::vector<Column>* outputs = nullptr) {
    std::vector<SetItem> items;
    line.ReadList("]", [&] {
      ColumnLabel label = ReadOutputLabel(line);
      line.Expect("[");
      const ScalarExpr left = exprs.Read();
      line.Expect(",");
      const ScalarExpr right = exprs.Read();
      line.Expect("]");
      items.push_back(
          {outputs != nullptr ? outputs->at(items.size()) : Define(std::move(label), left.type()),
           {left, right}});
    });
    return items;
  }

  static Recursive ReadRecursiveHead(Cursor& line) {
    Recursive recursive{line.ReadName()};
    line.Expect(",");
    recursive.distinct = line.Accept("distinct,");
    line.Expect("columns=[");
    return recursive;
  }

  // What the first input of a With or a Recursive lets the second one refer to.
  std::optional<Shared> Share(Cursor line, const OperatorPtr& first, bool at_root) {
    if (line.Accept("With[")) return Shared{line.ReadName(), first->columns(), first, at_root};
    if (!line.Accept("Recursive[")) return std::nullopt;
    Shared round{ReadRecursiveHead(line).name};
    LabelScope scope{.columns = ColumnsOf({first}, first->span())};
    line.ReadList("]", [&] {
      ColumnLabel label = ReadOutputLabel(line);
      line.Expect("[");
      round.columns.push_back(Define(std::move(label), ExprReader(line, scope).Read().type()));
      for (const char* token : {",", "col("}) line.Expect(token);
      ColumnLabel::Read(line);
      for (const char* token : {")", "]"}) line.Expect(token);
    });
    return round;
  }

  Ref ReadRef(Cursor& line) {
    const uint32_t begin = line.Position();
    Ref ref{line.ReadName()};
    const auto shared =
        std::ranges::find(shared_.rbegin(), shared_.rend(), ref.name, &Shared::name);
    if (shared == shared_.rend())
      Fail(ErrorCategory::kBind, line.Since(begin), "no With or Recursive in reach has this name");
    ref.definition = shared->definition;
    LabelScope scope;
    for (const Column& column : shared->columns)
      scope.columns.emplace(labels_[static_cast<size_t>(column.id())], column);
    for (const char* token : {",", "columns=["}) line.Expect(token);
    line.ReadList("]", [&] {
      std::optional<ColumnLabel> label;
      if (!line.Sees("col(")) label = ReadOutputLabel(line);
      const ScalarExpr source = ExprReader(line, scope).Read();
      if (source.AsColumn() == nullptr)
        Fail(ErrorCategory::kBind, source.span(), "expected a column");
      const Column& column = *source.AsColumn();
      ref.items.push_back({label ? Define(*std::move(label), column.type()) : column, column});
    });
    line.Expect("]");
    return ref;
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
  std::span<const Function* const> added_functions_;
  SeriesSchemaPtr series_;      // Null unless the plan is PromQL's.
  std::vector<Shared> shared_;  // The innermost last.
  ColumnMint mint_;
  std::vector<ColumnLabel> labels_;  // By column id.
};

}  // namespace

OperatorPtr ReadTree(Cursor& cursor, std::map<std::string, TableSchemaPtr> tables,
                     std::span<const Function* const> added_functions) {
  return TreeReader(std::move(tables), added_functions).Read(cursor, nullptr, 0, /*at_root=*/true);
}

OperatorPtr ReadTree(Cursor& cursor, SeriesSchemaPtr series) {
  return TreeReader(std::move(series)).Read(cursor, nullptr, 0, /*at_root=*/true);
}

}  // namespace qe
