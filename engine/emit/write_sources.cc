// The part of QueryWriter that writes the operators without an input.
#include <algorithm>

#include "engine/emit/query_writer.h"
#include "engine/types/interval.h"

namespace qe::emit {

using enum SqlDialect;

SelectDraft QueryWriter::Write(const Scan& scan, const Operator&) {
  std::vector<Output> outputs;
  std::vector<std::string> names;
  for (size_t i = 0; i < scan.columns.size(); ++i) {
    outputs.push_back({scan.columns[i]});
    names.push_back(speller_.Name(scan.table->columns[scan.ordinals[i]].name));
  }
  const auto source = statement_.sources.find(scan.table->name);
  SelectDraft draft =
      Over(source != statement_.sources.end() ? source->second : speller_.Name(scan.table->name),
           outputs, names);
  for (size_t i = 0; i < outputs.size() && !speller_.Is(kQe); ++i) {
    const DataType type = scan.table->columns[scan.ordinals[i]].type;
    if (type != type.Computed())
      draft.outputs[i].text = speller_.Cast(draft.outputs[i].text, type.Computed());
  }
  return draft;
}

SelectDraft QueryWriter::Write(const Values& values, const Operator&) {
  const ExprWriter writer = Exprs({});
  const auto select = [&](const std::vector<ScalarExpr>* row) {
    SelectDraft draft{.stage = SelectDraft::kSelect};
    for (size_t i = 0; i < values.columns.size(); ++i) {
      const Column& column = values.columns[i];
      draft.outputs.push_back(
          {column, row != nullptr ? writer.Write((*row)[i]) : speller_.Literal({}, column.type()),
           true});
    }
    if (row == nullptr) draft.where = {"FALSE"};
    return draft;
  };
  if (values.rows.size() == 1 && values.columns.empty()) return {.stage = SelectDraft::kWhere};
  if (values.rows.size() <= 1) return select(values.rows.empty() ? nullptr : values.rows.data());
  const std::vector<Output> outputs = select(nullptr).outputs;
  const std::vector<std::string> names = DistinctNames(outputs, speller_);
  const auto is_plain = [](const std::vector<ScalarExpr>& row) {
    return std::ranges::all_of(row,
                               [](const ScalarExpr& cell) { return cell.AsLiteral() != nullptr; });
  };
  if (!speller_.Is(kQe) && !std::ranges::all_of(values.rows, is_plain)) {
    // Few allow a subquery or an outer column in VALUES.
    const auto branch = [&](const auto& row) { return Inner(select(&row), names); };
    return Over(Parenthesized(Joined(values.rows, "UNION ALL\n", branch)), outputs, names);
  }
  const auto cells = [&](const std::vector<ScalarExpr>& row) {
    return row.empty() ? "(1)" : '(' + Joined(row, ", ", [&](const ScalarExpr& cell) {
                                   return writer.Write(cell);
                                 }) + ')';
  };
  SelectDraft draft =
      Over(Parenthesized("VALUES\n" + Indented(Joined(values.rows, ",\n", cells))), outputs, names);
  if (!names.empty()) draft.from += " (" + Joined(names, ", ") + ')';
  return draft;
}

SelectDraft QueryWriter::Write(const GenerateSeries& series, const Operator& op) {
  const ExprWriter writer = Exprs({});
  const std::string start = writer.Operand(series.start);
  const std::string stop = writer.Operand(series.stop);
  const std::string step =
      series.output.type() == kBigint
          ? speller_.Literal(Value::Integer(series.step), kBigint)
          : speller_.Literal(
                Value::Integer(
                    Interval::Of(0, 0, Int128{series.step} * kNanosPerMicro)->Canonical().Pack()),
                kInterval);
  if (speller_.Is(kDatafusion) &&
      (series.output.type() != kBigint || series.start.AsLiteral() == nullptr ||
       series.stop.AsLiteral() == nullptr))
    speller_.Refuse("a series of anything but constant integers", op.span());
  const bool has_range = !speller_.Is(kPostgres, kSpark);
  const std::string call =
      speller_.Is(kSpark)
          ? fmt::format("explode(CASE WHEN {0} {3} {1} THEN sequence({0}, {1}, {2}) END)", start,
                        stop, step, series.step > 0 ? "<=" : ">=")
          : fmt::format("{}({}, {}, {})",
                        has_range && !series.includes_stop ? "range" : "generate_series", start,
                        stop, step);
  const std::string name = speller_.Name("value");
  SelectDraft draft = Over(speller_.Is(kSpark) ? "(SELECT " + call + ')' : call,
                           std::array{Output{series.output}}, {&name, 1});
  draft.from += " (" + name + ')';
  if (!has_range && !series.includes_stop) draft.where = {draft.outputs[0].text + " <> " + stop};
  draft.stage = SelectDraft::kWhere;  // In a join, it would be lateral.
  return draft;
}

}  // namespace qe::emit
