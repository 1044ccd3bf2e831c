// ALTER TABLE: the table's new definition, and a plan for its rows if they change. The session
// checks the rows against the constraints, and looks after the tables that refer to this one.
#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/from_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/table_definition.h"

namespace qe::sql {
namespace {

class AlterBinder {
 public:
  AlterBinder(const AlterTable& alter, BindContext& context)
      : alter_(alter),
        context_(context),
        before_(ResolveTable(alter.table, context.catalog)),
        after_(*before_),
        scan_(ScanOf(before_, before_->name, alter.table.span, context)) {}

  std::optional<BoundAlter> Bind() {
    if (alter_.action == AlterAction::kRenameTable) {
      RenameTable();
    } else if (alter_.action == AlterAction::kAdd) {
      const std::vector<ColumnSpec>& added = alter_.added.columns;
      if (alter_.is_conditional && !added.empty() && Find(added[0].name.text)) return std::nullopt;
      Add();
    } else {
      const auto is_named = [&](const Field& field) { return Matches(alter_.column, field.name); };
      if (alter_.is_conditional && std::ranges::none_of(scan_.fields, is_named))
        return std::nullopt;
      column_ = ResolveColumns({alter_.column}, *before_)[0];
      ChangeColumn(after_.columns[*column_]);
    }
    return BoundAlter{before_, std::move(after_), rows_, column_};
  }

 private:
  std::optional<size_t> Find(const std::string& name) const {
    for (size_t i = 0; i < before_->columns.size(); ++i) {
      if (EqualsIgnoringCase(before_->columns[i].name, name)) return i;
    }
    return std::nullopt;
  }

  void RequireFree(const Name& name) const {
    if (const std::optional<size_t> taken = Find(name.text); taken && taken != column_)
      Fail(ErrorCategory::kBind, name.span, "duplicate column '{}'", name.text);
  }

  bool IsIn(const std::vector<size_t>& ordinals) const {
    return std::ranges::count(ordinals, *column_) > 0;
  }

  [[noreturn]] void FailAsPartOf(std::string_view what) const {
    Fail(ErrorCategory::kBind, alter_.column.span, "column '{}' is part of {}",
         before_->columns[*column_].name, what);
  }

  std::vector<ProjectItem> AllColumns() const { return PassThrough(scan_.plan->columns()); }

  ProjectItem ItemFor(const ColumnDefinition& column, const ScalarExpr& value) const {
    return {context_.columns.New("", column.name, column.type.Computed()), value};
  }

  void SetRows(std::vector<ProjectItem> items) {
    rows_ =
        Finished(MakeBound(Project{std::move(items)}, {scan_.plan}, alter_.table.span), context_);
  }

  void RenameTable() {
    after_.name = alter_.new_name.text;
    for (ForeignKey& key : after_.foreign_keys) {
      if (key.parent == before_->name) key.parent = after_.name;
    }
  }

  void Add() {
    for (const ColumnSpec& column : alter_.added.columns) {
      RequireFree(column.name);
      after_.columns.push_back({column.name.text, column.type, column.not_null});
    }
    // The statistics are of the old columns, and a CHECK is bound to the new ones.
    after_.statistics.reset();
    BindConstraints(alter_.added, after_, context_.catalog);
    if (alter_.added.columns.empty()) return;
    std::vector<ProjectItem> items = AllColumns();
    const ColumnDefinition& added = after_.columns.back();
    items.push_back(ItemFor(added, DefaultOf(added, alter_.added.columns[0].name.span, context_)));
    SetRows(std::move(items));
  }

  void ChangeColumn(ColumnDefinition& column) {
    switch (alter_.action) {
      case AlterAction::kDropColumn: return DropColumn();
      case AlterAction::kRenameColumn: return RenameColumn(column);
      case AlterAction::kSetType: return SetType(column);
      case AlterAction::kSetDefault:
        column.default_sql = DefaultSql(*alter_.value, column, context_.catalog);
        return;
      case AlterAction::kDropDefault: return column.default_sql.clear();
      case AlterAction::kSetNotNull: column.not_null = true; return;
      case AlterAction::kDropNotNull:
        if (after_.primary_key && IsIn(after_.unique_keys[*after_.primary_key]))
          FailAsPartOf("the PRIMARY KEY");
        column.not_null = false;
        return;
      case AlterAction::kAdd:
      case AlterAction::kRenameTable: break;
    }
    FailInvariant("the action names a column");
  }

  // A check of this column alone goes with it. Any other constraint on it is in the way.
  void DropColumn() {
    if (after_.columns.size() == 1)
      Fail(ErrorCategory::kBind, alter_.column.span, "a table needs a column");
    const auto renumber = [&](std::vector<size_t>& ordinals, std::string_view what) {
      if (IsIn(ordinals)) FailAsPartOf(what);
      for (size_t& ordinal : ordinals) ordinal -= ordinal > *column_ ? 1 : 0;
    };
    for (std::vector<size_t>& key : after_.unique_keys) renumber(key, "a key or a unique index");
    for (ForeignKey& key : after_.foreign_keys) renumber(key.columns, "a foreign key");
    std::erase_if(after_.checks, [&](const std::string& check) {
      const std::vector<size_t> read = BindCheck(before_, check).columns;
      if (IsIn(read) && read.size() > 1) FailAsPartOf("CHECK (" + check + ')');
      return IsIn(read);
    });
    after_.columns.erase(after_.columns.begin() + *column_);
    std::vector<ProjectItem> items = AllColumns();
    items.erase(items.begin() + *column_);
    SetRows(std::move(items));
  }

  void RenameColumn(ColumnDefinition& column) {
    RequireFree(alter_.new_name);
    for (std::string& check : after_.checks)
      check = WithColumnRenamed(check, *before_, *column_, alter_.new_name);
    for (ForeignKey& key : after_.foreign_keys) {
      if (key.parent == after_.name)
        std::ranges::replace(key.parent_columns, column.name, alter_.new_name.text);
    }
    column.name = alter_.new_name.text;
  }

  void SetType(ColumnDefinition& column) {
    const Span span = alter_.column.span;
    column.type = alter_.type;
    for (const ForeignKey& key : after_.foreign_keys) {
      const bool is_referred_to =
          key.parent == after_.name && std::ranges::count(key.parent_columns, column.name) > 0;
      if ((IsIn(key.columns) || is_referred_to) && !CanReferTo(column, before_->columns[*column_]))
        FailAsPartOf("a foreign key");
    }
    after_.statistics.reset();
    const auto changed = std::make_shared<const TableSchema>(after_);
    for (const std::string& check : after_.checks)
      RequireFit("CHECK (" + check + ')', [&] { BindCheck(changed, check); });
    RequireFit("DEFAULT " + column.default_sql, [&] { DefaultOf(column, span, context_); });

    const Expr old_value{.kind = ExprKind::kColumn, .span = span, .names = {alter_.column}};
    const Expr cast{.kind = ExprKind::kCast,
                    .span = alter_.value ? alter_.value->span : span,
                    .text = "CAST",
                    .args = {alter_.value.value_or(old_value)},
                    .type = column.type};
    const Scope scope(scan_.fields);
    // The cast gives a TIMESTAMPTZ the session's zone, which the column does not keep.
    const ScalarExpr value = ExprBinder(scope, context_, {"ALTER TABLE"}).Bind(cast);
    std::vector<ProjectItem> items = AllColumns();
    items[*column_] = ItemFor(column, Convert(value, column.type.Computed()));
    SetRows(std::move(items));
  }

  void RequireFit(const std::string& what, absl::FunctionRef<void()> bind) const try {
    bind();
  } catch (const Error& error) {
    Fail(error.category(), alter_.column.span, "{} does not fit the new type: {}", what,
         error.what());
  }

  const AlterTable& alter_;
  BindContext& context_;
  TableSchemaPtr before_;
  TableSchema after_;
  Relation scan_;
  OperatorPtr rows_;
  std::optional<size_t> column_;
};

}  // namespace

std::optional<BoundAlter> BindAlterTable(const AlterTable& alter, Catalog& catalog,
                                         const BindOptions& options) {
  const Name& name = alter.table;
  if (alter.if_exists &&
      MatchName(name.text, name.quoted, catalog.TableNamesFor(name.text)).empty())
    return std::nullopt;
  BindContext context{catalog, options};
  return AlterBinder(alter, context).Bind();
}

}  // namespace qe::sql
