#include "engine/sql/binding/from_binder.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/sql/binding/common_tables.h"
#include "engine/sql/binding/describe.h"
#include "engine/sql/binding/generate_series_binder.h"
#include "engine/sql/binding/join_binder.h"
#include "engine/sql/binding/promql_call_binder.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/sample_binder.h"
#include "engine/sql/binding/unnest_binder.h"
#include "engine/sql/parsing/file_call.h"
#include "engine/sql/parsing/query_parser.h"

namespace qe::sql {
namespace {

// Whether the table may read those before it.
bool SeesLeft(const TableRef& table) { return table.lateral || table.kind == TableKind::kFunction; }

// Whether a comma before the item can be taken for a CROSS JOIN with its first table, and has to
// be, for a later table to see across it.
bool ReachesAcrossComma(const FromItem& item) {
  const auto keeps_right = [](const JoinClause& join) {
    return join.type == JoinType::kRight || join.type == JoinType::kRightSemi ||
           join.type == JoinType::kRightAnti || join.type == JoinType::kFull;
  };
  const auto merges = [](const JoinClause& join) {
    return join.natural || !join.using_columns.empty();
  };
  return std::ranges::none_of(item.joins, keeps_right) &&
         std::ranges::none_of(item.joins, merges) &&
         (SeesLeft(item.first) || std::ranges::any_of(item.joins, SeesLeft, &JoinClause::table));
}

// Whether the join is a cross join, or an inner or left one ON TRUE.
bool JoinsEveryPair(const JoinClause& join) {
  const bool is_on_true = join.on && join.on->kind == ExprKind::kBoolean && join.on->text == "TRUE";
  return join.type == JoinType::kCross ||
         (is_on_true && !join.as_of &&
          (join.type == JoinType::kInner || join.type == JoinType::kLeft));
}

class FromBinder {
 public:
  FromBinder(BindContext& context, Scope::Enclosing enclosing)
      : context_(context), enclosing_(enclosing) {}

  Relation Bind(const TableRef& table) { return BindTable(table, enclosing_); }

  Relation Bind(const std::vector<FromItem>& from) {
    Relation all = BindItem(from[0]);
    for (const FromItem& item : std::span(from).subspan(1)) {
      const JoinClause comma{JoinType::kCross, item.first.name.span};
      // A comma binds more loosely than JOIN, so an ON clause sees only its item's tables.
      all = ReachesAcrossComma(item)
                ? BindJoins(BindJoin(std::move(all), comma, item.first), item.joins)
                : BindPlainJoin(std::move(all), BindItem(item), comma, context_, enclosing_);
    }
    return all;
  }

 private:
  Relation BindItem(const FromItem& item) {
    return BindJoins(BindTable(item.first, enclosing_), item.joins);
  }

  Relation BindJoins(Relation left, const std::vector<JoinClause>& joins) {
    for (const JoinClause& join : joins) left = BindJoin(std::move(left), join, join.table);
    return left;
  }

  Relation BindJoin(Relation left, const JoinClause& join, const TableRef& table) {
    if (!SeesLeft(table))
      return BindPlainJoin(std::move(left), BindTable(table, enclosing_), join, context_,
                           enclosing_);
    const Scope beside(left.fields, enclosing_);
    if (IsUnnest(table) && table.sample == nullptr && JoinsEveryPair(join)) {
      CountTable(table);
      Relation items =
          BindUnnestTable(table, left.plan, beside, join.type == JoinType::kLeft, context_);
      NameTable(items, table, table.alias.value_or(table.name));
      items.fields.insert(items.fields.begin(), left.fields.begin(), left.fields.end());
      return items;
    }
    return BindLateralJoin(std::move(left), BindTable(table, {&beside, false}), join, context_,
                           enclosing_);
  }

  void CountTable(const TableRef& table) {
    if (++tables_ > kMaxJoinedTables)
      Fail(ErrorCategory::kLimit, table.name.span, "a query may join at most {} tables",
           kMaxJoinedTables);
  }

  Relation BindTable(const TableRef& table, Scope::Enclosing enclosing) {
    CountTable(table);
    Name binding = table.alias.value_or(
        Name{table.kind == TableKind::kFile ? TableNameOfFile(table.name.text) : table.name.text,
             false, table.name.span});
    Relation relation = BindUnaliased(table, binding, enclosing);
    if (table.sample != nullptr) relation.plan = Sampled(relation.plan, *table.sample, context_);
    // A subquery or a join without an alias keeps the bindings inside it.
    if (!binding.text.empty() || table.kind == TableKind::kFile)
      NameTable(relation, table, binding);
    return relation;
  }

  void NameTable(Relation& relation, const TableRef& table, const Name& binding) {
    if (!MatchName(binding.text, binding.quoted, bindings_).empty()) {
      throw Error(ErrorCategory::kBind, fmt::format("duplicate table binding '{}'", binding.text),
                  binding.span, "give one of them another name with AS");
    }
    bindings_.push_back(binding.text);
    Rename(relation.fields, binding.text, table.column_aliases);
  }

  // Without an alias, a table's `binding` takes the spelling that it was declared with.
  Relation BindUnaliased(const TableRef& table, Name& binding, Scope::Enclosing enclosing) {
    const Name& name = table.name;
    switch (table.kind) {
      case TableKind::kSubquery: return BindQuery(*table.subquery, context_, enclosing);
      case TableKind::kFunction:
        if (IsPromqlCall(table)) {
          const PromqlCall call = BindPromqlCall(table, context_);
          return ScanOf(Open([&] { return context_.catalog.OpenPromql(call); }, name.span),
                        binding.text, name.span, context_);
        }
        if (!IsUnnest(table)) return BindGenerateSeries(table, binding.text, context_, enclosing);
        return BindUnnestTable(table, BindFrom({}, name.span, context_, {}).plan,
                               Scope({}, enclosing), false, context_);
      case TableKind::kJoins: return BindItem(*table.joins);
      case TableKind::kColumns: return BindColumnList(table, binding.text, context_);
      case TableKind::kTables: return BindTableList(table, binding.text, context_);
      case TableKind::kFile:
        return ScanOf(Open([&] { return context_.catalog.OpenFile(BindFile(table)); }, name.span),
                      binding.text, name.span, context_);
      case TableKind::kNamed: break;
    }
    if (std::optional<Relation> common = UseCommonTable(name, binding.text, context_, enclosing))
      return *std::move(common);
    const std::vector<std::string> names = context_.catalog.TableNamesFor(name.text);
    const std::string& declared = names[ResolveName(name, names, "table")];
    if (!table.alias) binding.text = declared;
    if (const View* view = context_.catalog.FindView(declared)) return BindView(*view, name.span);
    return ScanOf(Open([&] { return context_.catalog.OpenTable(declared); }, name.span),
                  binding.text, name.span, context_);
  }

  static TableSchemaPtr Open(absl::FunctionRef<TableSchemaPtr()> open, Span span) {
    try {
      return open();
    } catch (const Error& error) {
      throw error.OrAt(span);
    }
  }

  // Its text is no part of the statement, so whatever goes wrong in it is shown at its name.
  Relation BindView(const View& view, Span span) {
    if (std::ranges::count(context_.named.open_views, Lowercase(view.name)) > 0)
      Fail(ErrorCategory::kBind, span, "view '{}' would read itself", view.name);
    TokenStream tokens(view.query, span);
    const Select& query = context_.syntax.Keep(ParseQuery(tokens));
    context_.named.open_views.push_back(Lowercase(view.name));
    const VisibleTable* outside = std::exchange(context_.named.innermost, nullptr);
    Relation relation = BindQuery(query, context_, {});
    context_.named.innermost = outside;
    context_.named.open_views.pop_back();
    std::vector<Name> columns;
    columns.reserve(view.columns.size());
    for (const std::string& column : view.columns) columns.push_back({column, true, span});
    Rename(relation.fields, view.name, columns);
    return relation;
  }

  BindContext& context_;
  Scope::Enclosing enclosing_;
  std::vector<std::string> bindings_;
  size_t tables_ = 0;
};

}  // namespace

Relation ScanOf(const TableSchemaPtr& table, const std::string& binding, Span span,
                BindContext& context) {
  Scan scan{table, binding};
  std::vector<Field> fields;
  for (const ColumnDefinition& column : table->columns) {
    scan.ordinals.push_back(scan.columns.size());
    scan.columns.push_back(context.columns.New(binding, column.name, column.type.Computed()));
    fields.push_back({binding, column.name, scan.columns.back(), span});
  }
  for (const std::vector<size_t>& key : table->unique_keys) {
    if (!std::ranges::all_of(key, [&](size_t ordinal) { return table->columns[ordinal].not_null; }))
      continue;
    DeclaredKey declared{.decided = scan.columns};
    for (const size_t ordinal : key) declared.parts.push_back(scan.columns[ordinal]);
    context.keys.Add(std::move(declared));
  }
  return {MakeOperator(std::move(scan), {}, span), std::move(fields)};
}

Relation BindTableRef(const TableRef& table, BindContext& context, Scope::Enclosing enclosing) {
  return FromBinder(context, enclosing).Bind(table);
}

Relation BindFrom(const std::vector<FromItem>& from, Span span, BindContext& context,
                  Scope::Enclosing enclosing) {
  if (from.empty()) return {MakeOperator(Values{.rows = {{}}}, {}, span)};
  return FromBinder(context, enclosing).Bind(from);
}

}  // namespace qe::sql
