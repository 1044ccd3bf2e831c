#include "engine/sql/binding/set_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/common_tables.h"
#include "engine/sql/binding/query_binder.h"
#include "engine/sql/binding/recursive_types.h"

namespace qe::sql {
namespace {

// An input, and what it gives to each column of the result.
struct Branch {
  OperatorPtr plan;
  std::vector<ScalarExpr> values;
};

SetKind KindOf(SetOperator op) {
  switch (op) {
    case SetOperator::kIntersect: return SetKind::kIntersectAll;
    case SetOperator::kExcept: return SetKind::kExceptAll;
    case SetOperator::kUnion: break;
  }
  return SetKind::kUnionAll;
}

bool ComparesRows(const SetOperand& how) { return !how.all || how.op != SetOperator::kUnion; }

class SetBinder {
 public:
  SetBinder(BindContext& context, Scope::Enclosing enclosing)
      : context_(context), enclosing_(enclosing) {}

  Relation Bind(std::span<const SetOperand> operands) {
    Relation result = BindQuery(*operands[0].query, context_, enclosing_);
    for (size_t next = 1; next < operands.size();) {
      const SetOperand& how = operands[next];
      // A run of like UNIONs is one operation: its types settle at once, and its plan is shallow.
      std::vector<Relation> inputs = {std::move(result)};
      do {
        inputs.push_back(BindQuery(*operands[next].query, context_, enclosing_));
        RequireSameWidth(inputs[0], inputs.back(), operands[next++]);
      } while (next < operands.size() && how.op == SetOperator::kUnion &&
               operands[next].op == how.op && operands[next].all == how.all &&
               operands[next].by_name == how.by_name);
      result = Combined(inputs, how);
    }
    return result;
  }

  // The recursive part is bound again for as long as it needs wider types than it was given.
  Relation BindRecursive(std::span<const SetOperand> operands, VisibleTable& itself) {
    const SetOperand& how = operands.back();
    const Relation first = Bind(operands.first(operands.size() - 1));
    Branch start = ByPosition(first);
    std::vector<Field> fields = first.fields;
    RecursiveTypes types(start.values, *how.query);
    Branch step;
    do {
      for (size_t i = 0; i < fields.size(); ++i)
        fields[i].column =
            context_.columns.New(fields[i].column.binding(), fields[i].name, types[i]);
      itself.BeginRounds(fields, context_);
      const Relation next = BindQuery(*how.query, context_, enclosing_);
      RequireSameWidth(first, next, how);
      if (!itself.EndRounds(context_)) return Combined({first, next}, how);
      if (how.by_name) FailUnsupported(how.span, "BY NAME in a recursive query");
      step = ByPosition(next);
    } while (types.WidenFor(step.values, itself.relation.fields));

    for (size_t i = 0; i < fields.size(); ++i) {
      for (ScalarExpr* value : {&start.values[i], &step.values[i]})
        *value = ComparesRows(how) ? AsKey(Convert(*value, types[i])) : Convert(*value, types[i]);
    }
    start = Computed(start, fields);
    step = Computed(step, fields);
    Recursive recursive{.name = itself.plan_name, .distinct = !how.all};
    for (size_t i = 0; i < fields.size(); ++i)
      recursive.items.push_back({fields[i].column, {start.values[i], step.values[i]}});
    return {MakeBound(std::move(recursive), {start.plan, step.plan}, how.span), std::move(fields)};
  }

 private:
  static void RequireSameWidth(const Relation& left, const Relation& right, const SetOperand& how) {
    if (how.by_name || left.fields.size() == right.fields.size()) return;
    Fail(ErrorCategory::kBind, how.span, "{} has {} columns on its left and {} on its right",
         NameOf(how.op), left.fields.size(), right.fields.size());
  }

  Branch ByPosition(const Relation& input) const {
    Branch branch{input.plan};
    for (const Field& field : input.fields)
      branch.values.push_back(context_.columns.Read(field.column, field.span));
    return branch;
  }

  // Adds the names that `fields` lacks. A name that the input lacks is NULL.
  Branch ByName(const Relation& input, std::vector<Field>& fields, Span span) const {
    Branch branch{input.plan};
    std::vector<bool> given;
    for (const Field& field : input.fields) {
      const auto has_name = [&](const Field& known) {
        return EqualsIgnoringCase(known.name, field.name);
      };
      const size_t index = std::ranges::find_if(fields, has_name) - fields.begin();
      if (index == fields.size()) fields.push_back(field);
      given.resize(fields.size());
      branch.values.resize(fields.size(), MakeLiteral(Value(), kBigint, span));
      if (given[index])
        Fail(ErrorCategory::kBind, field.span, "BY NAME needs distinct names, and '{}' is repeated",
             field.name);
      given[index] = true;
      branch.values[index] = context_.columns.Read(field.column, field.span);
    }
    return branch;
  }

  // Beside a date, text that an input selects is one too.
  void ReadTextAsTime(std::vector<ScalarExpr>& values, const std::vector<Relation>& inputs,
                      size_t index) const {
    const auto time = std::ranges::find_if(
        values, [](const ScalarExpr& value) { return IsReadFromLiteral(value.type()); });
    if (time == values.end()) return;
    const DataType type = time->type();
    for (size_t i = 0; i < inputs.size(); ++i)
      values[i] = context_.columns.ReadFor(type, inputs[i], index);
  }

  // The branch with a column for each value.
  Branch Computed(const Branch& branch, const std::vector<Field>& fields) const {
    const auto is_column = [](const ScalarExpr& value) { return value.AsColumn() != nullptr; };
    if (std::ranges::all_of(branch.values, is_column)) return branch;
    Project project;
    std::vector<ScalarExpr> values;
    for (const ScalarExpr& value : branch.values) {
      const Column column =
          is_column(value) ? *value.AsColumn()
                           : context_.columns.New("", fields[values.size()].name, value.type());
      project.items.push_back({column, value});
      values.push_back(MakeColumnRef(column, value.span()));
    }
    return {MakeBound(std::move(project), {branch.plan}, branch.plan->span()), std::move(values)};
  }

  Branch Merged(std::span<const Branch> branches, SetKind kind, const std::vector<Field>& fields,
                Span span) const {
    if (branches.size() == 1) return branches[0];
    const size_t half = (branches.size() + 1) / 2;
    const Branch left = Merged(branches.first(half), kind, fields, span);
    const Branch right = Merged(branches.subspan(half), kind, fields, span);
    SetOp set{kind};
    std::vector<ScalarExpr> values;
    for (size_t i = 0; i < fields.size(); ++i) {
      const Column output =
          context_.columns.New(fields[i].column.binding(), fields[i].name, left.values[i].type());
      set.items.push_back({output, {left.values[i], right.values[i]}});
      values.push_back(MakeColumnRef(output, span));
    }
    return {MakeBound(std::move(set), {left.plan, right.plan}, span), std::move(values)};
  }

  Relation Combined(const std::vector<Relation>& inputs, const SetOperand& how) const {
    std::vector<Field> fields = how.by_name ? std::vector<Field>() : inputs[0].fields;
    std::vector<Branch> branches;
    branches.reserve(inputs.size());
    for (const Relation& input : inputs)
      branches.push_back(how.by_name ? ByName(input, fields, how.span) : ByPosition(input));
    std::vector<bool> is_null;
    for (size_t i = 0; i < fields.size(); ++i) {
      std::vector<ScalarExpr> values;
      for (Branch& branch : branches) {
        branch.values.resize(fields.size(), MakeLiteral(Value(), kBigint, how.span));
        values.push_back(branch.values[i]);
      }
      if (!how.by_name) ReadTextAsTime(values, inputs, i);
      Unify(values, fmt::format("column {} of {}", i + 1, NameOf(how.op)), how.span);
      is_null.push_back(IsNullLiteral(FirstNotNull(values)));
      for (size_t branch = 0; branch < branches.size(); ++branch)
        branches[branch].values[i] = ComparesRows(how) ? AsKey(values[branch]) : values[branch];
    }
    for (Branch& branch : branches) branch = Computed(branch, fields);

    const bool is_union = how.op == SetOperator::kUnion;
    if (!how.all && !is_union)
      branches[0].plan = MakeBound(Distinct{}, {branches[0].plan}, how.span);
    OperatorPtr plan = Merged(branches, KindOf(how.op), fields, how.span).plan;
    if (!how.all && is_union) plan = MakeBound(Distinct{}, {plan}, how.span);
    for (size_t i = 0; i < fields.size(); ++i) {
      fields[i].column = plan->columns()[i];
      if (is_null[i]) context_.columns.MarkAsNull(fields[i].column);
    }
    return {plan, std::move(fields)};
  }

  BindContext& context_;
  Scope::Enclosing enclosing_;
};

}  // namespace

Relation BindSetOperation(std::span<const SetOperand> operands, BindContext& context,
                          Scope::Enclosing enclosing, VisibleTable* itself) {
  SetBinder binder(context, enclosing);
  const bool may_recurse =
      itself != nullptr && operands.size() > 1 && operands.back().op == SetOperator::kUnion;
  return may_recurse ? binder.BindRecursive(operands, *itself) : binder.Bind(operands);
}

}  // namespace qe::sql
