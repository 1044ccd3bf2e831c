#include "engine/sql/binding/unpivot_binder.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/column_patterns.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/reshaping.h"

namespace qe::sql {
namespace {

// A star, as in ON t.*, stands for COLUMNS(t.*).
std::vector<const Expr*> ExpandedCell(const Expr& cell, const Relation& source,
                                      BindContext& context) {
  const Expr pattern =
      cell.kind == ExprKind::kStar ? Expr{ExprKind::kCall, cell.span, "columns", {cell}} : cell;
  std::vector<ExpandedExpr> copies = ExpandColumns(pattern, source.fields, context);
  if (copies.empty()) return {&cell};
  std::vector<const Expr*> cells;
  cells.reserve(copies.size());
  for (ExpandedExpr& copy : copies) cells.push_back(&context.syntax.Keep(std::move(copy.expr)));
  return cells;
}

class UnpivotBinder {
 public:
  UnpivotBinder(const Unpivot& unpivot, const Relation& source, BindContext& context,
                Scope::Enclosing enclosing)
      : unpivot_(unpivot), source_(source), context_(context), scope_(source.fields, enclosing) {
    columns_.push_back({unpivot.name_column.text});
    for (const Name& name : unpivot.value_columns) columns_.push_back({name.text});
    for (const Field& field : source.fields) names_.emplace(field.column.id(), field.name);
  }

  Relation Bind(Span span) {
    for (const LabeledRow& entry : unpivot_.entries) {
      std::vector<const Expr*> cells;
      for (const Expr& cell : entry.cells)
        std::ranges::copy(ExpandedCell(cell, source_, context_), std::back_inserter(cells));
      if (entry.cells.size() > 1) {
        AddEntry(entry, cells);
      } else {
        for (const Expr* cell : cells) AddEntry(entry, {cell});
      }
    }
    for (StackedColumn& column : columns_) Unify(column.cells, "UNPIVOT", span);

    Relation kept{source_.plan, scope_.Expand({ExprKind::kStar, span})};
    std::erase_if(kept.fields,
                  [&](const Field& field) { return read_.contains(field.column.id()); });
    Relation result = Stacked(kept, columns_, /*is_sorted=*/false, span, context_);
    if (unpivot_.includes_nulls) return result;
    Predicate present;
    for (const Field& field : std::span(result.fields).last(unpivot_.value_columns.size())) {
      present.conjuncts.push_back(
          MakeCondition(expr::IsNull{true}, {MakeColumnRef(field.column, span)}, span));
    }
    result.plan = MakeBound(Filter{std::move(present)}, {result.plan}, span);
    return result;
  }

 private:
  // Without a label, an entry is named after the columns that it reads.
  void AddEntry(const LabeledRow& entry, const std::vector<const Expr*>& cells) {
    if (cells.size() != unpivot_.value_columns.size()) {
      Fail(ErrorCategory::kBind, entry.span, "UNPIVOT names {} value columns, and this has {}",
           unpivot_.value_columns.size(), cells.size());
    }
    const ExprBinder binder(scope_, context_, {"UNPIVOT"});
    std::vector<std::string> names;
    for (size_t i = 0; i < cells.size(); ++i) {
      const ScalarExpr value = binder.Bind(*cells[i]);
      std::set<ColumnId> read;
      ForEachColumn(value, [&](const Column& column) { read.insert(column.id()); });
      // A column that is a bare NULL binds to a literal.
      if (const auto found =
              cells[i]->kind == ExprKind::kColumn ? scope_.Find(*cells[i]) : std::nullopt;
          found && found->outer_depth == 0)
        read.insert(found->field->column.id());
      names.push_back(read.size() == 1 ? names_.at(*read.begin()) : binder.Spell(*cells[i]));
      read_.merge(read);
      columns_[i + 1].cells.push_back(value);
    }
    columns_[0].cells.push_back(MakeLiteral(
        Value::String(entry.label ? entry.label->text : Joined(names, "_")), kVarchar, entry.span));
  }

  const Unpivot& unpivot_;
  const Relation& source_;
  BindContext& context_;
  Scope scope_;
  std::map<ColumnId, std::string> names_;
  std::vector<StackedColumn> columns_;
  std::set<ColumnId> read_;
};

}  // namespace

Relation BindUnpivot(const Unpivot& unpivot, const Relation& source, Span span,
                     BindContext& context, Scope::Enclosing enclosing) {
  return UnpivotBinder(unpivot, source, context, enclosing).Bind(span);
}

}  // namespace qe::sql
