#include "engine/sql/binding/common_tables.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/references.h"
#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/query_binder.h"

namespace qe::sql {
namespace {

using State = VisibleTable::State;

Relation Define(VisibleTable& table, BindContext& context) {
  const VisibleTable* innermost = std::exchange(context.named.innermost, &table);
  Relation relation =
      BindQuery(*table.syntax->query, context, table.enclosing, table.recursive ? &table : nullptr);
  context.named.innermost = innermost;
  Rename(relation.fields, table.syntax->name.text, table.syntax->columns);
  return relation;
}

Relation RefTo(const VisibleTable& table, const std::string& binding, Span span,
               BindContext& context) {
  Ref ref{.name = table.plan_name, .definition = table.relation.plan};
  std::vector<Field> fields = table.relation.fields;
  for (Field& field : fields) {
    ref.items.push_back(
        {context.columns.Define(binding, field.name, context.columns.Read(field.column, span)),
         field.column});
    field.column = ref.items.back().output;
  }
  return {MakeBound(std::move(ref), {}, span), std::move(fields)};
}

Relation BoundAgain(const VisibleTable& table, BindContext& context, Scope::Enclosing enclosing) {
  VisibleTable copy{table.syntax, table.recursive, table.next, table.enclosing};
  Relation relation = Define(copy, context);
  const int levels = enclosing.level() - table.enclosing.level();
  relation.plan = MapOuterReferences(relation.plan, [&](const expr::ColumnRef& ref) {
    return expr::ColumnRef{ref.column, ref.outer_depth + levels};
  });
  return relation;
}

// Counts a use in a recursive query's rounds twice, since it is read again and again.
void CountUses(const Operator& root, std::map<std::string, int>& uses) {
  const auto count = [&](const Operator& op) {
    if (const auto* ref = op.As<Ref>()) ++uses[ref->name];
  };
  ForEachOperator(root, [&](const Operator& op) {
    count(op);
    if (op.As<Recursive>() != nullptr) ForEachOperator(*op.input(1), count);
  });
}

struct Definition {
  OperatorPtr plan;
  bool is_shared;
};

OperatorPtr Resolved(const OperatorPtr& op, const std::map<std::string, Definition>& definitions) {
  const auto* ref = op->As<Ref>();
  if (ref == nullptr || ref->definition == nullptr) {
    return MapSubplans(
        MapInputs(op, [&](const OperatorPtr& input) { return Resolved(input, definitions); }),
        [&](const SubplanPtr& subplan) { return Resolved(subplan->root, definitions); });
  }
  const Definition& definition = definitions.at(ref->name);
  if (definition.is_shared) return op->WithPayload(Ref{ref->name, ref->items, definition.plan});
  Project renaming;
  for (const auto& [output, source] : ref->items)
    renaming.items.push_back({output, MakeColumnRef(source, op->span())});
  return MakeBound(std::move(renaming), {definition.plan}, op->span());
}

}  // namespace

void VisibleTable::BeginRounds(const std::vector<Field>& fields, BindContext& context) {
  state = State::kRounds;
  if (plan_name.empty()) plan_name = context.named.UniquePlanName(syntax->name.text);
  relation.fields = fields;
  Rename(relation.fields, syntax->name.text, syntax->columns);
}

bool VisibleTable::EndRounds(BindContext& context) {
  state = State::kBinding;
  context.named.reads_of_rounds -= reads_of_rounds;
  return std::exchange(reads_of_rounds, 0) > 0;
}

WithClause::WithClause(const Select& select, BindContext& context, Scope::Enclosing enclosing)
    : context_(context), outside_(context.named.innermost) {
  std::set<std::string> names;
  for (const CommonTable& syntax : select.with) {
    if (!names.insert(Lowercase(syntax.name.text)).second) {
      Fail(ErrorCategory::kBind, syntax.name.span, "WITH names '{}' twice", syntax.name.text);
    }
    VisibleTable& table = tables_.emplace_back(
        VisibleTable{&syntax, select.recursive, context.named.innermost, enclosing});
    const size_t reads_before = context.named.reads_of_rounds;
    table.height = context.nesting.HeightOf([&] { table.relation = Define(table, context); });
    context.named.innermost = &table;

    const bool is_alone = context.named.reads_of_rounds == reads_before &&
                          OuterReferences(*table.relation.plan).empty();
    table.state = is_alone ? State::kShared : State::kPerUse;
    if (!is_alone) continue;
    table.plan_name = context.named.UniquePlanName(syntax.name.text);
    context.named.shared.push_back({table.plan_name, table.relation.plan});
  }
}

std::optional<Relation> UseCommonTable(const Name& name, const std::string& binding,
                                       BindContext& context, Scope::Enclosing enclosing) {
  const VisibleTable* table = context.named.innermost;
  for (; table != nullptr; table = table->next) {
    if (!Matches(name, table->syntax->name.text)) continue;
    if (table->state != State::kBinding) break;
    if (table->recursive &&
        MatchName(name.text, name.quoted, context.catalog.TableNamesFor(name.text)).empty()) {
      Fail(ErrorCategory::kBind, name.span, "'{}' may read itself only after its last UNION",
           name.text);
    }
  }
  if (table == nullptr) return std::nullopt;
  if (table->state == State::kPerUse) return BoundAgain(*table, context, enclosing);
  if (table->state == State::kRounds) {
    if (enclosing.level() != table->enclosing.level())
      FailUnsupported(name.span, "a recursive query that reads itself in a subquery");
    ++table->reads_of_rounds;
    ++context.named.reads_of_rounds;
  }
  context.nesting.Reach(table->height, name.span);
  return RefTo(*table, binding, name.span, context);
}

OperatorPtr WithSharedTables(const OperatorPtr& root, const BindContext& context) {
  if (context.named.shared.empty()) return root;
  std::map<std::string, int> uses;
  CountUses(*root, uses);
  for (const auto& [name, plan] : std::views::reverse(context.named.shared)) {
    if (uses[name] > 0) CountUses(*plan, uses);
  }
  std::map<std::string, Definition> definitions;
  for (const auto& [name, plan] : context.named.shared) {
    if (uses[name] > 0) definitions[name] = {Resolved(plan, definitions), uses[name] > 1};
  }
  OperatorPtr whole = Resolved(root, definitions);
  for (const auto& [name, plan] : std::views::reverse(context.named.shared)) {
    if (uses[name] > 1)
      whole = MakeBound(With{name}, {definitions[name].plan, whole}, plan->span(), root->order());
  }
  return whole;
}

}  // namespace qe::sql
