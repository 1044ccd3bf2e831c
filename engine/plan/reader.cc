#include "engine/plan/reader.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/plan/expr_reader.h"
#include "engine/plan/notation.h"
#include "engine/plan/validator.h"

namespace qe {
namespace {

Stage ReadFirstLine(Cursor& cursor) {
  if (!cursor.Accept("plan")) cursor.FailExpecting("plan text, which starts with 'plan version='");
  cursor.Expect("version=");
  const uint32_t begin = cursor.Position();
  if (const uint64_t version = cursor.ReadCount(); version != kPlanTextVersion) {
    FailUnsupported(cursor.Since(begin), fmt::format("plan text version {}", version));
  }
  cursor.Expect("lang=sql");
  cursor.Expect("stage=");
  const std::optional<size_t> stage = cursor.AcceptOneOf(kStageNames);
  if (!stage) cursor.FailExpecting("one of " + Joined(kStageNames, ", "));
  cursor.ExpectLineEnd();
  return static_cast<Stage>(*stage);
}

// A cell is read as its column's type, however it is spelled.
Value ReadCell(Cursor& cursor, DataType type) {
  const uint32_t begin = cursor.Position();
  const std::optional<TypedValue> literal = cursor.AcceptLiteral();
  if (!literal) cursor.FailExpecting("a literal");
  if (literal->value.is_null()) return {};
  std::optional<Value> value = ParseValue(FormatValue(literal->value, literal->type), type);
  if (!value) Fail(ErrorCategory::kBind, cursor.Since(begin), "expected {}", NameOf(type));
  return *std::move(value);
}

TableInHeader ReadTable(Cursor& cursor) {
  TableInHeader table{.schema = {.name = cursor.ReadName()}};
  cursor.Expect("(");
  do {
    table.schema.columns.push_back(
        {cursor.ReadName(), cursor.ReadType(), cursor.Accept("NOT NULL")});
  } while (cursor.Accept(","));
  cursor.Expect(")");
  if (cursor.Accept("path=")) table.path = cursor.ReadQuoted('\'');
  cursor.ExpectLineEnd();
  while (!table.path && cursor.Accept("row")) {
    std::vector<Value>& row = table.rows.emplace_back();
    for (const ColumnDefinition& column : table.schema.columns) {
      cursor.Expect(row.empty() ? "(" : ",");
      row.push_back(ReadCell(cursor, column.type));
    }
    cursor.Expect(")");
    cursor.ExpectLineEnd();
  }
  return table;
}

class TreeReader {
 public:
  TreeReader(Cursor& cursor, std::map<std::string, TableSchemaPtr> tables)
      : cursor_(cursor), tables_(std::move(tables)) {}

  // An operator's line names its inputs' columns, so it is read after the lines below it.
  OperatorPtr Read(int depth) {
    Cursor line = cursor_;
    const uint32_t begin = line.Position();
    if (depth > kMaxNesting) {
      Fail(ErrorCategory::kLimit, line.Since(begin), "operators may nest at most {} deep",
           kMaxNesting);
    }
    cursor_.SkipLine();
    std::vector<OperatorPtr> inputs;
    while (!cursor_.AtEnd() && cursor_.indent() > line.indent()) inputs.push_back(Read(depth + 1));

    LabelScope scope;
    for (const OperatorPtr& input : inputs) {
      for (const Column& column : input->columns()) {
        if (!scope.try_emplace(labels_[static_cast<size_t>(column.id())], column).second) {
          Fail(ErrorCategory::kBind, line.Since(begin),
               "the inputs have two columns named {}; tell them apart with #1 and #2",
               column.QualifiedName());
        }
      }
    }
    ExprReader exprs(line, scope);
    Operator::Payload payload = ReadPayload(line, exprs);
    const Span span = line.Since(begin);
    OperatorPtr op = MakeOperator(std::move(payload), std::move(inputs), span, ReadOrder(line));
    line.ExpectLineEnd();
    ValidateNode(*op, ErrorCategory::kBind);
    return op;
  }

 private:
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
    if (line.Accept("Sort[")) return ReadSort(line, exprs);
    if (line.Accept("Limit[")) return ReadLimit(line);
    const std::optional<size_t> join = line.AcceptOneOf(kJoinNames);
    if (!join) line.FailExpecting("an operator");
    line.Expect("[");
    return Join{static_cast<JoinKind>(*join), {exprs.ReadList("]")}};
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

  static std::optional<ColumnLabel> AcceptOutputLabel(Cursor& line) {
    if (line.Sees("col(")) return std::nullopt;
    ColumnLabel label = ColumnLabel::Read(line);
    line.Expect("=");
    return label;
  }

  std::vector<ProjectItem> ReadItems(Cursor& line, ExprReader& exprs) {
    std::vector<ProjectItem> items;
    line.ReadList("]", [&] {
      std::optional<ColumnLabel> label = AcceptOutputLabel(line);
      const ScalarExpr expr = exprs.Read();
      if (!label && expr.AsColumn() == nullptr) {
        Fail(ErrorCategory::kParse, expr.span(), "a computed column needs a name, as in name=...");
      }
      items.push_back({label ? Define(*std::move(label), expr.type()) : *expr.AsColumn(), expr});
    });
    return items;
  }

  AggregateCall ReadCall(Cursor& line, ExprReader& exprs) {
    ColumnLabel label = ColumnLabel::Read(line);
    line.Expect("=");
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
    line.ReadList("]", [&] { aggregate.calls.push_back(ReadCall(line, exprs)); });
    line.Expect("]");
    return aggregate;
  }

  static Sort ReadSort(Cursor& line, ExprReader& exprs) {
    Sort sort;
    line.ReadList("]", [&] {
      SortKey key{exprs.Read()};
      key.descending = !line.Accept("ASC") && line.Accept("DESC");
      key.nulls_first =
          line.Accept("NULLS FIRST") || (!line.Accept("NULLS LAST") && key.descending);
      sort.keys.push_back(std::move(key));
    });
    return sort;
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

  Cursor& cursor_;
  std::map<std::string, TableSchemaPtr> tables_;
  ColumnMint mint_;
  std::vector<ColumnLabel> labels_;  // By column id.
};

}  // namespace

Plan ReadPlan(std::string_view text, absl::FunctionRef<TableSchemaPtr(TableInHeader)> open_table) {
  Cursor cursor(text);
  const Stage stage = ReadFirstLine(cursor);
  std::map<std::string, TableSchemaPtr> tables;
  for (uint32_t begin = cursor.Position(); cursor.Accept("table"); begin = cursor.Position()) {
    const Span span = cursor.Since(begin);
    TableInHeader table = ReadTable(cursor);
    TableSchemaPtr& opened = tables[table.schema.name];
    if (opened != nullptr) Fail(ErrorCategory::kBind, span, "the header has this table twice");
    try {
      opened = open_table(std::move(table));
    } catch (const Error& error) {
      throw error.OrAt(span);
    }
  }
  OperatorPtr root = TreeReader(cursor, std::move(tables)).Read(0);
  if (root->columns().empty()) Fail(ErrorCategory::kBind, root->span(), "a result needs a column");
  cursor.Expect("end");
  cursor.ExpectLineEnd();
  if (!cursor.AtEnd()) cursor.FailExpecting("nothing after 'end'");
  return {std::move(root), stage};
}

}  // namespace qe
