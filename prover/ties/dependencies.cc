#include "prover/ties/dependencies.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"

namespace qe::prover {
namespace {

using Columns = std::vector<Column>;

// Rows that agree in `from` agree in `to`. They may be columns of operators further down, which
// each row is thought to carry along.
struct Dependency {
  Columns from;
  Columns to;
  bool needs_same = false;  // Equal values in `from` are not enough.
  bool gives_same = false;
};

using Dependencies = std::vector<Dependency>;

Columns ColumnsIn(const ScalarExpr& expr) {
  Columns columns;
  ForEachColumn(expr, [&](const Column& column) { columns.push_back(column); });
  return columns;
}

void AddEquality(const ScalarExpr& a, const ScalarExpr& b, Dependencies& found) {
  for (const auto& [known, derived] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    if (const Column* column = ColumnUpToEquality(*derived))
      found.push_back({ColumnsIn(*known), {*column}, ColumnUpToEquality(*known) == nullptr});
  }
}

void AddItems(const std::vector<ProjectItem>& items, Dependencies& found) {
  for (const ProjectItem& item : items) {
    AddEquality(MakeColumnRef(item.output), item.expr, found);
    found.push_back({ColumnsIn(item.expr), {item.output}, true, true});
  }
}

void AddConjuncts(const Predicate& predicate, Dependencies& found) {
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    if (IsEquality(conjunct) || IsNullSafeEquality(conjunct))
      AddEquality(conjunct.arg(0), conjunct.arg(1), found);
  }
}

Dependencies DependenciesOf(const Operator& op);

// Padding with NULLs keeps a dependency only if its rows cannot be taken for real ones.
void AddPadded(const Operator& side, Dependencies& found) {
  const auto is_never_null = [&](const Column& column) {
    const Facts* facts = side.properties().Find(column.id());
    return facts != nullptr && facts->not_null;
  };
  for (Dependency& dependency : DependenciesOf(side)) {
    if (std::ranges::any_of(dependency.from, is_never_null)) found.push_back(std::move(dependency));
  }
}

Dependencies DependenciesOfJoin(const Join& join, const Operator& op) {
  const Operator& left = *op.input(0);
  const Operator& right = *op.input(1);
  Dependencies found = join.kind == JoinKind::kFull ? Dependencies() : DependenciesOf(left);
  if (join.kind == JoinKind::kInner) {
    std::ranges::move(DependenciesOf(right), std::back_inserter(found));
    AddConjuncts(join.predicate, found);
  } else if (!IsLeftOnly(join.kind)) {
    AddPadded(right, found);
  }
  if (join.kind == JoinKind::kFull) AddPadded(left, found);
  if (join.kind == JoinKind::kLeft && MatchesAtMostOne(join.predicate, right.properties())) {
    Dependency lookup{{}, right.columns(), true, true};
    for (const ScalarExpr& conjunct : join.predicate.conjuncts) {
      ForEachColumn(conjunct, [&](const Column& column) {
        if (left.properties().Has(column)) lookup.from.push_back(column);
      });
    }
    found.push_back(std::move(lookup));
  }
  return found;
}

// A UNIQUE constraint lets rows with a NULL tie, and so is a key only once a filter drops those.
std::vector<Columns> KeysWithoutNulls(const Filter& filter, const Scan& scan) {
  const auto is_never_null = [&](size_t ordinal, const Column& column) {
    return scan.table->columns[ordinal].not_null ||
           std::ranges::any_of(filter.predicate.conjuncts, [&](const ScalarExpr& conjunct) {
             const auto* test = conjunct.As<expr::IsNull>();
             return (conjunct.As<expr::Compare>() != nullptr ||
                     (test != nullptr && test->negated)) &&
                    std::ranges::count(conjunct.args(), MakeColumnRef(column)) > 0;
           });
  };
  std::vector<Columns> keys;
  for (const std::vector<size_t>& unique : scan.table->unique_keys) {
    Columns key;
    for (size_t i = 0; i < scan.columns.size(); ++i) {
      if (std::ranges::count(unique, scan.ordinals[i]) > 0 &&
          is_never_null(scan.ordinals[i], scan.columns[i]))
        key.push_back(scan.columns[i]);
    }
    if (key.size() == unique.size()) keys.push_back(std::move(key));
  }
  return keys;
}

// A row's number is a key together with its partition.
std::vector<Columns> KeysOfNumbering(const Window& window) {
  std::vector<Columns> keys;
  for (const WindowCall& call : window.calls) {
    Columns key;
    for (const ScalarExpr& part : call.partition) {
      if (const Column* column = ColumnUpToEquality(part)) key.push_back(*column);
    }
    if (call.ranking != Ranking::kRowNumber || key.size() < call.partition.size()) continue;
    key.push_back(call.aggregate.output);
    keys.push_back(std::move(key));
  }
  return keys;
}

std::vector<Columns> OwnKeysOf(const Operator& op) {
  std::vector<Columns> keys;
  if (op.As<Filter>() != nullptr && op.input()->As<Scan>() != nullptr)
    keys = KeysWithoutNulls(*op.As<Filter>(), *op.input()->As<Scan>());
  if (const auto* window = op.As<Window>()) keys = KeysOfNumbering(*window);
  for (const std::vector<ColumnId>& ids : op.properties().keys) {
    Columns& key = keys.emplace_back();
    for (const ColumnId id : ids) key.push_back(*op.properties().FindColumn(id));
  }
  return keys;
}

// Whether each row of `op` comes from another row of its first input.
bool KeepsRowsApart(const Operator& op) {
  return op.As<Project>() != nullptr || op.As<Filter>() != nullptr || op.As<Sort>() != nullptr ||
         op.As<Limit>() != nullptr || op.As<Window>() != nullptr;
}

Dependencies DependenciesOf(const Operator& op) {
  Dependencies found;
  if (const auto* join = op.As<Join>()) {
    found = DependenciesOfJoin(*join, op);
  } else if (op.As<With>() != nullptr) {
    found = DependenciesOf(*op.input(1));
  } else if (op.inputs().size() == 1) {
    found = DependenciesOf(*op.input());
  }
  if (const auto* project = op.As<Project>()) AddItems(project->items, found);
  if (const auto* filter = op.As<Filter>()) AddConjuncts(filter->predicate, found);
  if (const auto* aggregate = op.As<Aggregate>()) AddItems(aggregate->keys, found);
  if (const auto* window = op.As<Window>()) {
    for (const WindowCall& call : window->calls) {
      if (call.frame.unit == FrameUnit::kRows || call.frame.exclusion != FrameExclusion::kNoOthers)
        continue;
      // Peers see the same frame.
      Dependency& of_peers =
          found.emplace_back(Dependency{{}, {call.aggregate.output}, true, true});
      const auto add = [&](const Column& column) { of_peers.from.push_back(column); };
      for (const ScalarExpr& key : call.partition) ForEachColumn(key, add);
      for (const SortKey& key : call.order) ForEachColumn(key.expr, add);
    }
  }
  for (Columns& key : OwnKeysOf(op)) found.push_back({std::move(key), op.columns(), false, true});
  return found;
}

}  // namespace

Agreement::Agreement(const Operator& rows, std::vector<ScalarExpr> given)
    : given_(std::move(given)) {
  const auto learn = [&](const Column& column, bool is_same) {
    const bool is_new = equal_.insert(column.id()).second;
    return ((is_same || EqualMeansSame(column.type())) && same_.insert(column.id()).second) ||
           is_new;
  };
  for (const ScalarExpr& expr : given_) {
    if (const Column* column = ColumnUpToEquality(expr)) learn(*column, false);
  }
  const Dependencies dependencies = DependenciesOf(rows);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Dependency& dependency : dependencies) {
      const ColumnSet& known = dependency.needs_same ? same_ : equal_;
      if (!std::ranges::all_of(dependency.from,
                               [&](const Column& column) { return known.contains(column.id()); }))
        continue;
      for (const Column& column : dependency.to)
        changed = learn(column, dependency.gives_same) || changed;
    }
  }
  // Any key that follows would do, but one that was given by name is the easier to understand.
  const auto is_given = [&](const Column& column) {
    return std::ranges::any_of(given_, [&](const ScalarExpr& expr) {
      return expr.AsColumn() != nullptr && expr.AsColumn()->name() == column.name();
    });
  };
  std::vector<Columns> keys = KeysOfRows(rows);
  std::ranges::stable_sort(keys, {},
                           [&](const Columns& key) { return !std::ranges::all_of(key, is_given); });
  for (Columns& key : keys) {
    if (!key_ && std::ranges::all_of(key, [&](const Column& column) { return HasEqual(column); }))
      key_ = std::move(key);
  }
}

bool Agreement::HasEqual(const ScalarExpr& expr) const {
  const Column* column = ColumnUpToEquality(expr);
  return column != nullptr ? HasEqual(*column)
                           : std::ranges::count(given_, expr) > 0 || HasSame(expr);
}

bool Agreement::HasSame(const ScalarExpr& expr) const {
  return (EqualMeansSame(expr.type()) && std::ranges::count(given_, expr) > 0) ||
         !AnyColumn(expr, [&](const Column& column) { return !HasSame(column); });
}

std::vector<Columns> KeysOfRows(const Operator& op) {
  std::vector<Columns> keys = OwnKeysOf(op);
  if (KeepsRowsApart(op)) std::ranges::move(KeysOfRows(*op.input()), std::back_inserter(keys));
  return keys;
}

const Column* ColumnUpToEquality(const ScalarExpr& expr) {
  const auto* call = expr.As<expr::FunctionCall>();
  return (call != nullptr && call->function->name == "canonical" ? expr.arg(0) : expr).AsColumn();
}

}  // namespace qe::prover
