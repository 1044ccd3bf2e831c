#include "engine/session/statements.h"

#include <algorithm>
#include <functional>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/session/deletion.h"
#include "engine/session/update.h"
#include "engine/storage/table_builder.h"

namespace qe {
namespace {

using sql::ObjectKind;

// At its row, if the rows were written out.
void FailIf(const std::optional<Violation>& violation, const sql::Select& query) {
  if (!violation) return;
  throw Error(ErrorCategory::kRuntime, violation->message,
              query.is_plain_values() ? query.rows[violation->row].span : query.span);
}

// `leaving` are the tables that the statement drops or replaces.
void RequireNoOtherChild(const Database& database, const sql::Name& table,
                         std::span<const sql::Name> leaving) {
  for (const std::string& child : database.ChildrenOf(table.text)) {
    const auto is_child = [&](const sql::Name& name) {
      return EqualsIgnoringCase(name.text, child);
    };
    if (std::ranges::any_of(leaving, is_child)) continue;
    throw Error(ErrorCategory::kBind,
                fmt::format("table '{}' has a foreign key to '{}'", child, table.text), table.span,
                fmt::format("drop '{}' first", child));
  }
}

std::string Noun(ObjectKind kind) { return Lowercase(NameOf(kind)); }

// Names an unnamed index as PostgreSQL does, so that it can be dropped.
std::string DefaultIndexName(const sql::CreateIndex& create, const Database& database) {
  const std::string stem =
      fmt::format("{}_{}_idx", create.table.text, Joined(create.columns, "_", &sql::Name::text));
  std::string name = stem;
  for (int number = 1; database.HasIndex(name); ++number) name = stem + std::to_string(number);
  return name;
}

}  // namespace

Table Changer::TableOf(const TableSchema& schema, const OperatorPtr& plan) {
  TableBuilder builder(schema, pool_);
  run_(std::move(catalog_).QueryOf({plan}, Source("", "")),
       [&](const Pages& rows) { builder.Add(rows); });
  return std::move(builder).Finish();
}

Pages Changer::AllRowsOf(const Query& query) const {
  Pages all;
  run_(query, [&](const Pages& more) {
    if (all.rows() == 0) all = Pages(more.arrays());
    all.Add(more);
  });
  return all;
}

// Tables and views share their names, and indexes have their own.
std::optional<ObjectKind> Changer::KindOf(const std::string& name, bool among_indexes) const {
  if (among_indexes)
    return database_.HasIndex(name) ? std::optional(ObjectKind::kIndex) : std::nullopt;
  if (!database_.Has(name)) return std::nullopt;
  return database_.FindView(name) != nullptr ? ObjectKind::kView : ObjectKind::kTable;
}

bool Changer::MayCreate(ObjectKind kind, const sql::Name& name, sql::IfExists if_exists) const {
  const std::optional<ObjectKind> taken = KindOf(name.text, kind == ObjectKind::kIndex);
  if (!taken || if_exists == sql::IfExists::kKeep) return !taken;
  if (if_exists == sql::IfExists::kReplace && taken == kind && kind != ObjectKind::kIndex)
    return true;
  Fail(ErrorCategory::kBind, name.span, "{} '{}' already exists", Noun(*taken), name.text);
}

bool Changer::MayDrop(ObjectKind kind, const sql::Name& name, bool if_exists) const {
  const std::optional<ObjectKind> found = KindOf(name.text, kind == ObjectKind::kIndex);
  if (!found && if_exists) return false;
  if (!found)
    throw Error(ErrorCategory::kBind, fmt::format("unknown {} '{}'", Noun(kind), name.text),
                name.span, Suggest(name.text, database_.Names()));
  if (found != kind)
    Fail(ErrorCategory::kBind, name.span, "'{}' is a {}, not a {}", name.text, Noun(*found),
         Noun(kind));
  return true;
}

uint64_t Changer::operator()(const sql::CreateTable& create) {
  if (!MayCreate(ObjectKind::kTable, create.name, create.if_exists)) return 0;
  RequireNoOtherChild(database_, create.name, {});
  sql::TableAndRows bound;
  catalog_.Bind([&] { return (bound = sql::BindCreateTable(create, catalog_, options_)).rows; });
  const auto& [schema, rows] = bound;
  if (rows == nullptr) {
    database_.Create(*schema);
    return 0;
  }
  const Table table = TableOf(*schema, rows);
  FailIf(database_.Create(table), *create.query);
  return table.rows();
}

uint64_t Changer::operator()(const sql::CreateView& create) {
  if (!MayCreate(ObjectKind::kView, create.name, create.if_exists)) return 0;
  View view;
  catalog_.Bind([&] {
    view = sql::BindCreateView(create, catalog_, options_);
    return nullptr;
  });
  database_.Create(std::move(view));
  return 0;
}

uint64_t Changer::operator()(const sql::CreateIndex& create) {
  const sql::Name name = create.name ? *create.name
                                     : sql::Name{.text = DefaultIndexName(create, database_),
                                                 .span = create.table.span};
  if (!MayCreate(ObjectKind::kIndex, name, create.if_exists)) return 0;
  auto [table, ordinals] = sql::BindCreateIndex(create, catalog_);
  if (!create.unique) ordinals.clear();
  if (const auto violation = database_.AddIndex(table->name, name.text, std::move(ordinals))) {
    throw Error(ErrorCategory::kRuntime, violation->message, name.span);
  }
  return 0;
}

uint64_t Changer::operator()(const sql::Insert& insert) {
  const auto [table, plan] = sql::BindInsert(insert, catalog_, options_);
  const Table rows = TableOf(*table, plan);
  FailIf(database_.Insert(table->name, rows), insert.query);
  return rows.rows();
}

uint64_t Changer::operator()(const sql::Delete& statement) {
  const sql::BoundDelete bound = sql::BindDelete(statement, catalog_, options_);
  const Table table = database_.OpenInMemory(bound.target.table->name);
  const CountedVector<uint64_t> rows =
      RowsToDelete(bound, table, std::move(catalog_).QueryOf({bound.stays}, Source("", "")),
                   std::bind_front(&Changer::AllRowsOf, this));
  if (rows.empty()) return 0;
  if (const std::optional<Violation> violation = database_.Remove(table, rows))
    throw Error(ErrorCategory::kRuntime, violation->message, statement.table.span);
  return rows.size();
}

uint64_t Changer::operator()(const sql::Update& update) {
  const sql::BoundUpdate bound = sql::BindUpdate(update, catalog_, options_);
  const Table table = database_.OpenInMemory(bound.target.table->name);
  const auto [all, rewritten, changed_rows] =
      ApplyUpdate(bound, table, std::move(catalog_).QueryOf({bound.changes}, Source("", "")),
                  std::bind_front(&Changer::AllRowsOf, this), pool_);
  if (changed_rows == 0) return 0;
  if (const std::optional<Violation> violation = database_.Update(all, rewritten, bound.ordinals))
    throw Error(ErrorCategory::kRuntime, violation->message, update.table.span);
  return changed_rows;
}

uint64_t Changer::operator()(const sql::AlterTable& alter) {
  const std::optional<sql::BoundAlter> bound = sql::BindAlterTable(alter, catalog_, options_);
  if (!bound) return 0;
  const auto& [before, after, rows, column] = *bound;
  if (!EqualsIgnoringCase(before->name, after.name))
    MayCreate(ObjectKind::kTable, alter.new_name, sql::IfExists::kFail);
  const Table table = rows != nullptr
                          ? TableOf(after, rows)
                          : Table(after, database_.OpenInMemory(before->name).segments());
  try {
    if (const std::optional<Violation> violation = database_.Alter(*before, table, column))
      throw Error(ErrorCategory::kRuntime, violation->message);
  } catch (const Error& error) {
    throw error.OrAt(alter.table.span);
  }
  return 0;
}

uint64_t Changer::operator()(const sql::Drop& drop) {
  // All are checked before any is dropped.
  std::vector<std::string> names;
  for (const sql::Name& name : drop.names) {
    if (MayDrop(drop.kind, name, drop.if_exists)) names.push_back(name.text);
    if (drop.kind == ObjectKind::kTable) RequireNoOtherChild(database_, name, drop.names);
  }
  if (drop.kind == ObjectKind::kIndex) {
    database_.DropIndexes(names);
  } else {
    for (const std::string& name : names) database_.Drop(name);
  }
  return 0;
}

}  // namespace qe
