#include "engine/plan/properties/properties.h"

#include <algorithm>

#include "engine/base/limits.h"
#include "engine/catalog/observed_facts.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/promql/derivation.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

using Key = std::vector<ColumnId>;

// Joins multiply keys. Forgetting one is always sound.
constexpr size_t kMaxKeys = 8;

Bounds BoundsOf(const AggregateCall& call, const Operator& aggregate) {
  return BoundsOf(call.function, call.argument.type(), FactsOf(call.argument, aggregate).range,
                  aggregate.input()->properties().max_rows);
}

Facts Either(Facts a, Facts b) { return {a.range.Hull(b.range), a.not_null && b.not_null}; }

class Deriver {
 public:
  explicit Deriver(const Operator& op) : op_(op) {}

  Properties Derive() && {
    if (!op_.inputs().empty()) result_.kind = input().kind;
    std::visit(*this, op_.payload());
    result_.SetColumns(std::move(columns_), std::move(facts_));
    if (result_.keys.size() > kMaxKeys) result_.keys.resize(kMaxKeys);
    result_.subtree_can_fail = CanFail(op_);
    ForEachExpr(
        op_, [&](const ScalarExpr& expr) { result_.subtree_has_subquery |= expr.has_subquery(); });
    for (const OperatorPtr& input : op_.inputs()) {
      result_.subtree_has_subquery |= input->properties().subtree_has_subquery;
      result_.subtree_can_fail |= input->properties().subtree_can_fail;
      NoteBelow(*input);
    }
    for (const SubplanPtr& subplan : SubplansOf(op_)) NoteBelow(*subplan->root);
    return std::move(result_);
  }

  void operator()(const Scan& scan) {
    std::vector<Facts> facts;
    facts.reserve(scan.table->columns.size());
    for (const ColumnDefinition& column : scan.table->columns)
      facts.push_back({RangeOf(column.type), column.not_null});
    std::vector<bool> unique(facts.size());
    result_.max_rows = kMaxRows;
    for (const auto& [kind, column, range] : ObservedFactsOf(*scan.table)) {
      switch (kind) {
        case ObservedFact::Kind::kRows: result_.max_rows = range.max; break;
        case ObservedFact::Kind::kRange: facts[column].range = range; break;
        case ObservedFact::Kind::kUnique: unique[column] = true; [[fallthrough]];
        case ObservedFact::Kind::kNotNull: facts[column].not_null = true;
      }
    }
    Reserve(scan.columns.size());
    for (size_t i = 0; i < scan.columns.size(); ++i) {
      Add(scan.columns[i], facts[scan.ordinals[i]]);
      if (unique[scan.ordinals[i]]) result_.keys.push_back({scan.columns[i].id()});
    }
    // UNIQUE lets rows agree where they have a NULL, and a key here does not.
    for (const std::vector<size_t>& declared : scan.table->unique_keys) {
      Key key;
      for (size_t i = 0; i < scan.columns.size(); ++i) {
        if (facts[scan.ordinals[i]].not_null && std::ranges::count(declared, scan.ordinals[i]) > 0)
          key.push_back(scan.columns[i].id());
      }
      if (key.size() == declared.size() && !result_.HasKeyWithin(key))
        result_.keys.push_back(std::move(key));
    }
  }

  void operator()(const Values& values) {
    result_.max_rows = values.rows.size();
    for (size_t i = 0; i < values.columns.size(); ++i) {
      std::optional<Facts> all;
      for (const std::vector<ScalarExpr>& row : values.rows) {
        const Facts cell = FactsOf(row[i], op_);
        all = Either(all.value_or(cell), cell);
      }
      Add(values.columns[i], all.value_or(Facts{}));
    }
  }

  void operator()(const GenerateSeries& series) {
    const Range range = FactsOf(series.start, op_).range.Hull(FactsOf(series.stop, op_).range);
    result_.max_rows =
        std::min<UInt128>((range.max - range.min) / Magnitude(series.step) + 1, kMaxRows);
    Add(series.output, {range, true});
    AddKeyOfAllColumns();
  }

  void operator()(const Lateral& lateral) {
    const Properties& rows = lateral.subquery.As<expr::Subquery>()->plan->root->properties();
    PassInput();
    for (size_t i = 0; i < lateral.columns.size(); ++i)
      Add(lateral.columns[i],
          {rows.facts()[i].range, rows.facts()[i].not_null && !lateral.keeps_unmatched});
    if (rows.max_rows <= 1) return;
    result_.keys.clear();
    result_.max_rows = std::min<UInt128>(UInt128{result_.max_rows} * rows.max_rows, kMaxRows);
  }

  void operator()(const Unnest& unnest) {
    PassInput();
    // Each item takes at least a byte.
    Int128 longest = 1;
    for (const auto& [output, list] : unnest.lists) {
      longest = std::max(longest, FactsOf(list, op_).range.max);
      Add(output, {RangeOf(output.type())});
    }
    if (unnest.position) Add(*unnest.position, {{1, longest}, !unnest.keeps_empty});
    result_.keys.clear();
    result_.max_rows = std::min<UInt128>(UInt128{result_.max_rows} * longest, kMaxRows);
  }

  void operator()(const SetOp& set) {
    const bool adds = set.kind == SetKind::kUnionAll;
    result_.max_rows = std::min(input(0).max_rows + (adds ? input(1).max_rows : 0), kMaxRows);
    for (const SetItem& item : set.items) {
      const Facts left = FactsOf(item.sources[0], op_);
      Add(item.output, adds ? Either(left, FactsOf(item.sources[1], op_)) : left);
    }
  }

  void operator()(const With&) { PassInput(1); }

  void operator()(const Recursive& recursive) {
    result_.max_rows = kMaxRows;
    for (const SetItem& item : recursive.items) Add(item.output, {RangeOf(item.output.type())});
  }

  void operator()(const Ref& ref) {
    if (ref.definition == nullptr) {
      result_.max_rows = kMaxRows;
      for (const Ref::Item& item : ref.items) Add(item.output, {RangeOf(item.output.type())});
      return;
    }
    const Properties& definition = ref.definition->properties();
    NoteBelow(*ref.definition);
    result_.max_rows = definition.max_rows;
    std::vector<ProjectItem> items;
    items.reserve(ref.items.size());
    for (const auto& [output, source] : ref.items) {
      Add(output, *definition.Find(source.id()));
      items.push_back({output, MakeColumnRef(source)});
    }
    AddRenamedKeys(definition, items);
  }

  void operator()(const Filter& filter) {
    PassInput();
    if (result_.max_rows > 1 && MatchesAtMostOne(filter.predicate, input())) result_.max_rows = 1;
    NoteComparedColumns(filter.predicate);
  }

  void operator()(const Project& project) {
    result_.max_rows = input().max_rows;
    AddItems(project.items);
    AddRenamedKeys(input(), project.items);
  }

  void operator()(const Join& join) {
    if (IsLeftOnly(join.kind)) return PassInput();
    const Properties& left = input(0);
    const Properties& right = input(1);
    const bool inner = join.kind == JoinKind::kInner;
    Reserve(left.columns().size() + right.columns().size());
    columns_ = left.columns();
    facts_ = left.facts();
    for (size_t i = 0; i < right.columns().size(); ++i) {
      Add(right.columns()[i], {right.facts()[i].range, inner && right.facts()[i].not_null});
    }
    const uint64_t matches = std::max<uint64_t>(right.max_rows, inner ? 0 : 1);
    result_.max_rows = std::min<UInt128>(UInt128{left.max_rows} * matches, kMaxRows);
    if (MatchesAtMostOne(join.predicate, right)) Keep(left);
    if (inner && MatchesAtMostOne(join.predicate, left)) Keep(right);
    if (inner) NoteComparedColumns(join.predicate);
    if (join.kind != JoinKind::kFull) return;
    for (Facts& facts : facts_) facts.not_null = false;
    result_.keys.clear();
    result_.max_rows = std::min(result_.max_rows + right.max_rows, kMaxRows);
  }

  void operator()(const Aggregate& aggregate) {
    const bool grouped = !aggregate.keys.empty();
    result_.max_rows = grouped ? input().max_rows : 1;
    AddItems(aggregate.keys);
    AddKeyOfAllColumns();
    for (const AggregateCall& call : aggregate.calls) AddCall(call, /*has_rows=*/grouped);
  }

  void operator()(const Window& window) {
    PassInput();
    for (const WindowCall& call : window.calls)
      AddCall(call.aggregate, /*has_rows=*/call.frame.has_current_row());
  }

  void operator()(const Distinct&) {
    PassInput();
    AddKeyOfAllColumns();
  }

  void operator()(const Sort&) { PassInput(); }

  void operator()(const Limit& limit) {
    PassInput();
    result_.max_rows = std::min(result_.max_rows, limit.count.value_or(kMaxRows));
  }

  void operator()(const Explain& explain) {
    result_.max_rows = kMaxRows;
    Add(explain.output, {RangeOf(kVarchar), true});
  }

  void operator()(const Promql& own) {
    if (promql::As<promql::TimeShift>(op_) == nullptr) result_.kind = promql::KindOf(*own.node);
    result_.max_rows = kMaxRows;
    for (const Column& column : promql::SampleColumns())
      Add(column, {RangeOf(column.type()), true});
  }

  void operator()(const GroupRef&) { FailInvariant("a group brings its own properties"); }

 private:
  const Properties& input(size_t index = 0) const { return op_.input(index)->properties(); }

  void Reserve(size_t columns) {
    columns_.reserve(columns);
    facts_.reserve(columns);
  }

  void Add(const Column& column, Facts facts) {
    columns_.push_back(column);
    facts_.push_back({facts.range, facts.not_null});
  }

  void NoteBelow(const Operator& below) {
    result_.depth = std::max(result_.depth, below.properties().depth + 1);
  }

  void AddRenamedKeys(const Properties& source, const std::vector<ProjectItem>& items) {
    for (const Key& key : source.keys) {
      Key renamed;
      for (const ColumnId id : key) {
        const auto item = std::ranges::find_if(items, [&](const ProjectItem& candidate) {
          return candidate.expr.AsColumn() != nullptr && candidate.expr.AsColumn()->id() == id;
        });
        if (item != items.end()) renamed.push_back(item->output.id());
      }
      if (renamed.size() == key.size()) result_.keys.push_back(std::move(renamed));
    }
  }

  void AddItems(const std::vector<ProjectItem>& items) {
    for (const ProjectItem& item : items) Add(item.output, FactsOf(item.expr, op_));
  }

  void AddCall(const AggregateCall& call, bool has_rows) {
    Add(call.output,
        {BoundsOf(call, op_).range,
         IsCount(call.function) || (has_rows && !call.filter && AlwaysAnswers(call.function) &&
                                    FactsOf(call.argument, op_).not_null)});
  }

  void AddKeyOfAllColumns() {
    Key& key = result_.keys.emplace_back();
    for (const Column& column : columns_) key.push_back(column.id());
  }

  void PassInput(size_t side = 0) {
    columns_ = input(side).columns();
    facts_ = input(side).facts();
    result_.keys = input(side).keys;
    result_.max_rows = input(side).max_rows;
  }

  // Each row of `side` comes out at most once.
  void Keep(const Properties& side) {
    result_.max_rows = std::min(result_.max_rows, side.max_rows);
    result_.keys.insert(result_.keys.end(), side.keys.begin(), side.keys.end());
  }

  // A comparison with NULL is never TRUE.
  void NoteComparedColumns(const Predicate& predicate) {
    for (const ScalarExpr& conjunct : predicate.conjuncts) {
      const auto* null_test = conjunct.As<expr::IsNull>();
      if (conjunct.As<expr::Compare>() == nullptr &&
          (null_test == nullptr || !null_test->negated)) {
        continue;
      }
      for (const ScalarExpr& operand : conjunct.args()) {
        if (const Column* column = operand.AsColumn()) {
          // An invalid plan is derived too, when a faulty rule's work is printed.
          const size_t index = std::ranges::find(columns_, *column) - columns_.begin();
          Check(index < columns_.size(), "a predicate reads its inputs' columns");
          facts_[index].not_null = true;
        }
      }
    }
  }

  const Operator& op_;
  Properties result_;
  std::vector<Column> columns_;
  std::vector<Facts> facts_;
};

}  // namespace

std::string_view NameOf(ResultKind kind) {
  constexpr std::array<std::string_view, 5> kNames = {"a relation", "a Scan", "an instant vector",
                                                      "a range vector", "a Request"};
  return kNames[static_cast<size_t>(kind)];
}

void Properties::SetColumns(std::vector<Column> columns, std::vector<Facts> facts) {
  columns_ = std::move(columns);
  facts_ = std::move(facts);
  positions_.resize(columns_.size());
  for (uint32_t i = 0; i < columns_.size(); ++i) positions_[i] = {columns_[i].id(), i};
  if (!std::ranges::is_sorted(positions_)) std::ranges::sort(positions_);
}

const Facts* Properties::Find(ColumnId id) const {
  const auto found =
      std::ranges::lower_bound(positions_, id, {}, &std::pair<ColumnId, uint32_t>::first);
  return found != positions_.end() && found->first == id ? &facts_[found->second] : nullptr;
}

const Column* Properties::FindColumn(ColumnId id) const {
  const Facts* facts = Find(id);
  return facts == nullptr ? nullptr : &columns_[facts - facts_.data()];
}

bool Properties::Covers(const ScalarExpr& expr) const {
  return !AnyColumn(expr, [&](const Column& column) { return !Has(column); });
}

bool Properties::HasKeyWithin(std::span<const ColumnId> columns) const {
  const auto is_within = [&](ColumnId id) { return std::ranges::count(columns, id) > 0; };
  return std::ranges::any_of(keys,
                             [&](const Key& key) { return std::ranges::all_of(key, is_within); });
}

bool MatchesAtMostOne(const Predicate& predicate, const Properties& side) {
  Key equated;
  for (const ScalarExpr& conjunct : predicate.conjuncts) {
    if (!IsEquality(conjunct) && !IsNullSafeEquality(conjunct)) continue;
    for (const size_t i : {0, 1}) {
      const Column* column = conjunct.arg(i).AsColumn();
      if (column != nullptr && side.Has(*column) &&
          !AnyColumn(conjunct.arg(1 - i), [&](const Column& other) { return side.Has(other); })) {
        equated.push_back(column->id());
      }
    }
  }
  return side.max_rows <= 1 || side.HasKeyWithin(equated);
}

Properties DeriveProperties(const Operator& op) { return Deriver(op).Derive(); }

bool CanFail(const Operator& op) {
  // A recursion may never end, so it must not run further than it was written to.
  bool can_fail = op.As<Recursive>() != nullptr ||
                  (LanguageOf(op) == Language::kPromql && promql::HasOwnErrors(op));
  ForEachExpr(op,
              [&](const ScalarExpr& expr) { can_fail = can_fail || FactsOf(expr, op).can_fail; });
  if (const auto* aggregate = op.As<Aggregate>()) {
    for (const AggregateCall& call : aggregate->calls) can_fail |= CanFail(call, op);
  }
  if (const auto* window = op.As<Window>()) {
    for (const WindowCall& call : window->calls) can_fail |= CanFail(call.aggregate, op);
  }
  return can_fail;
}

bool CanFail(const AggregateCall& call, const Operator& aggregate) {
  const auto can_fail = [&](const ScalarExpr& expr) { return FactsOf(expr, aggregate).can_fail; };
  return can_fail(call.argument) || (call.second && can_fail(*call.second)) ||
         (call.filter && can_fail(*call.filter)) ||
         std::ranges::any_of(call.order, can_fail, &SortKey::expr) ||
         BoundsOf(call, aggregate).can_fail;
}

bool OverflowDependsOnOrder(const AggregateCall& call, const Operator& aggregate) {
  return OverflowDependsOnOrder(call.function, call.argument.type(),
                                FactsOf(call.argument, aggregate).range,
                                aggregate.input()->properties().max_rows);
}

}  // namespace qe
