// Each operator adds a clause to its input's SELECT where that keeps its meaning, and otherwise
// starts a new one around it. A computed column is never read in the SELECT that computes it, so no
// expression is repeated, dropped or moved, and errors stay where they were.
#include "engine/emit/emit_sql.h"

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "engine/emit/block.h"
#include "engine/plan/properties.h"
#include "engine/types/calendar.h"

namespace qe::emit {
namespace {

using enum SqlDialect;

std::string Condition(const std::vector<std::string>& conjuncts) {
  return conjuncts.empty() ? "TRUE" : Joined(conjuncts, " AND ");
}

bool HasJoinKey(const Join& join, const Operator& op) {
  return std::ranges::any_of(join.predicate.conjuncts, [&](const ScalarExpr& conjunct) {
    const auto is_of = [&](size_t arg, size_t side) {
      const Column* column = conjunct.arg(arg).AsColumn();
      return column != nullptr && op.input(side)->properties().Has(*column);
    };
    return IsEquality(conjunct) && ((is_of(0, 0) && is_of(1, 1)) || (is_of(0, 1) && is_of(1, 0)));
  });
}

// What all of one statement's SELECTs share.
struct Statement {
  Speller speller;
  const std::map<std::string, std::string>& sources;
  std::set<std::string> tables;  // In lowercase. A WITH query must not hide one.
  size_t aliases = 0;
  uint32_t next_column = UINT32_MAX;  // Counts down, away from the plan's ids.

  struct Shared {
    std::string name;
    ColumnTexts columns;
  };
  std::map<std::string, Shared> shared;

  Column NewColumn(std::string name, DataType type) {
    return {ColumnId{next_column--}, "", std::move(name), type};
  }

  std::string NewAlias(char letter = 't') {
    std::string alias = fmt::format("{}{}", letter, ++aliases);
    return tables.contains(alias) ? NewAlias(letter) : alias;
  }
};

class QueryWriter {
 public:
  QueryWriter(Statement& statement, ColumnTexts outer)
      : statement_(statement), speller_(statement.speller), outer_(std::move(outer)) {}

  Block Write(const Operator& op) {
    try {
      return std::visit([&](const auto& payload) { return Write(payload, op); }, op.payload());
    } catch (const Error& error) {
      throw error.OrAt(op.span());
    }
  }

 private:
  // Only qe keeps the order of a subquery's rows. For the others, the keys are carried outward.
  bool keeps_order() const { return speller_.Is(kQe); }

  std::string Inner(const Block& block, std::span<const std::string> names) const {
    return block.Sql(names, keeps_order() || block.stage == Block::kLimit, speller_);
  }

  Block Over(const std::string& query, std::span<const Output> outputs,
             std::span<const std::string> names) {
    const std::string alias = statement_.NewAlias();
    Block block{.from = query + " AS " + alias};
    for (size_t i = 0; i < outputs.size(); ++i)
      block.outputs.push_back({outputs[i].column, alias + '.' + names[i]});
    return block;
  }

  Block Wrapped(Block inner) {
    const size_t width = inner.outputs.size();
    std::vector<size_t> keys;
    for (size_t i = 0; !keeps_order() && i < inner.order.size(); ++i) {
      const OrderKey& key = inner.order[i];
      keys.push_back(std::ranges::find(inner.outputs, key.text, &Output::text) -
                     inner.outputs.begin());
      if (keys.back() == inner.outputs.size())
        inner.outputs.push_back({statement_.NewColumn("key", key.type), key.text});
    }
    const std::vector<std::string> names = DistinctNames(inner.outputs, speller_);
    Block outer = Over(Parenthesized(Inner(inner, names)), inner.outputs, names);
    for (size_t i = 0; i < keys.size(); ++i)
      outer.order.emplace_back(inner.order[i]).text = outer.outputs[keys[i]].text;
    outer.outputs.erase(outer.outputs.begin() + width, outer.outputs.end());
    return outer;
  }

  Block UpTo(Block::Stage stage, Block block) {
    return block.stage <= stage ? std::move(block) : Wrapped(std::move(block));
  }

  // For an operator that SQL would apply before the block's ORDER BY.
  Block Sorted(Block::Stage stage, Block block) {
    if (keeps_order() && !block.order.empty()) return Wrapped(std::move(block));
    return UpTo(stage, std::move(block));
  }

  ExprWriter Exprs(ColumnTexts inputs) {
    return {speller_, std::move(inputs), outer_, [this](const Subplan& subplan, ColumnTexts outer) {
              return QueryWriter(statement_, std::move(outer)).WriteSubplan(subplan);
            }};
  }

  std::string WriteSubplan(const Subplan& subplan) {
    Block block = Write(*subplan.root);
    if (speller_.Is(kQe) && subplan.is_correlated() && OuterReferences(*subplan.root).empty()) {
      // Or it would run, and perhaps fail, though no row asks for it.
      block = Wrapped(std::move(block));
      block.where = {fmt::format("{0} IS NOT DISTINCT FROM {0}",
                                 outer_.at(subplan.correlation[0].column.id()))};
    }
    return Parenthesized(Inner(block, DistinctNames(block.outputs, speller_)));
  }

  // Makes a column of each expression that is none, and returns the columns' texts.
  std::vector<std::string> AsColumns(Block& block, std::span<const ScalarExpr> exprs) {
    const size_t width = block.outputs.size();
    const ExprWriter writer = Exprs(block.Texts());
    std::vector<ColumnId> ids;
    for (const ScalarExpr& expr : exprs) {
      if (expr.AsColumn() == nullptr)
        block.outputs.push_back(
            {statement_.NewColumn("key", expr.type()), writer.Write(expr), true});
      ids.push_back(
          (expr.AsColumn() != nullptr ? *expr.AsColumn() : block.outputs.back().column).id());
    }
    if (block.outputs.size() > width) block = Wrapped(std::move(block));
    const ColumnTexts columns = block.Texts();
    std::vector<std::string> texts;
    texts.reserve(ids.size());
    for (const ColumnId id : ids) texts.push_back(columns.at(id));
    block.outputs.erase(block.outputs.begin() + width, block.outputs.end());
    return texts;
  }

  Block Write(const Scan& scan, const Operator&) {
    std::vector<Output> outputs;
    std::vector<std::string> names;
    for (size_t i = 0; i < scan.columns.size(); ++i) {
      outputs.push_back({scan.columns[i]});
      names.push_back(speller_.Name(scan.table->columns[scan.ordinals[i]].name));
    }
    const auto source = statement_.sources.find(scan.table->name);
    Block block =
        Over(source != statement_.sources.end() ? source->second : speller_.Name(scan.table->name),
             outputs, names);
    for (size_t i = 0; i < outputs.size() && !speller_.Is(kQe); ++i) {
      const DataType type = scan.table->columns[scan.ordinals[i]].type;
      if (type != type.Computed())
        block.outputs[i].text = speller_.Cast(block.outputs[i].text, type.Computed());
    }
    return block;
  }

  Block Write(const Values& values, const Operator&) {
    const ExprWriter writer = Exprs({});
    const auto select = [&](const std::vector<ScalarExpr>* row) {
      Block block{.stage = Block::kSelect};
      for (size_t i = 0; i < values.columns.size(); ++i) {
        const Column& column = values.columns[i];
        block.outputs.push_back(
            {column, row != nullptr ? writer.Write((*row)[i]) : speller_.Literal({}, column.type()),
             true});
      }
      if (row == nullptr) block.where = {"FALSE"};
      return block;
    };
    if (values.rows.size() == 1 && values.columns.empty()) return {.stage = Block::kWhere};
    if (values.rows.size() <= 1) return select(values.rows.empty() ? nullptr : values.rows.data());
    const std::vector<Output> outputs = select(nullptr).outputs;
    const std::vector<std::string> names = DistinctNames(outputs, speller_);
    const auto is_plain = [](const std::vector<ScalarExpr>& row) {
      return std::ranges::all_of(
          row, [](const ScalarExpr& cell) { return cell.AsLiteral() != nullptr; });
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
    Block block = Over(Parenthesized("VALUES\n" + Indented(Joined(values.rows, ",\n", cells))),
                       outputs, names);
    if (!names.empty()) block.from += " (" + Joined(names, ", ") + ')';
    return block;
  }

  Block Write(const Series& series, const Operator& op) {
    const ExprWriter writer = Exprs({});
    const std::string start = writer.Operand(series.start);
    const std::string stop = writer.Operand(series.stop);
    const std::string step =
        series.output.type() == kBigint
            ? speller_.Literal(Value::Integer(series.step), kBigint)
            : speller_.Literal(Value::Integer(Interval::Of(0, 0, series.step)->Pack()), kInterval);
    if (speller_.Is(kDatafusion) &&
        (ReadsColumns(series.start) || series.start.AsLiteral() == nullptr ||
         series.stop.AsLiteral() == nullptr))
      speller_.Refuse("a series whose ends are not constants", op.span());
    const bool has_range = !speller_.Is(kPostgres, kSpark);
    const std::string call =
        speller_.Is(kSpark)
            ? fmt::format("explode(CASE WHEN {0} {3} {1} THEN sequence({0}, {1}, {2}) END)", start,
                          stop, step, series.step > 0 ? "<=" : ">=")
            : fmt::format("{}({}, {}, {})",
                          has_range && !series.includes_stop ? "range" : "generate_series", start,
                          stop, step);
    const std::string name = speller_.Name("value");
    Block block = Over(speller_.Is(kSpark) ? "(SELECT " + call + ')' : call,
                       std::array{Output{series.output}}, {&name, 1});
    block.from += " (" + name + ')';
    if (!has_range && !series.includes_stop) block.where = {block.outputs[0].text + " <> " + stop};
    block.stage = Block::kWhere;  // In a join, it would be lateral.
    return block;
  }

  Block Write(const Filter& filter, const Operator& op) {
    Block block = UpTo(Block::kWhere, Write(*op.input()));
    // The conjuncts of one WHERE would mask each other's errors.
    if (speller_.Is(kQe) && !block.where.empty()) block = Wrapped(std::move(block));
    std::ranges::move(Exprs(block.Texts()).Conjuncts(filter.predicate),
                      std::back_inserter(block.where));
    block.stage = Block::kWhere;
    return block;
  }

  Block Projected(Block block, std::span<const ProjectItem> items) {
    std::set<ColumnId> picked;
    for (const ProjectItem& item : items) {
      if (const Column* column = item.expr.AsColumn()) picked.insert(column->id());
    }
    const bool only_picks = std::ranges::all_of(
        items, [](const ProjectItem& item) { return item.expr.AsColumn() != nullptr; });
    const bool loses_nothing = std::ranges::all_of(block.outputs, [&](const Output& output) {
      return picked.contains(output.column.id()) || !(output.is_computed || block.is_distinct);
    });
    if (!only_picks || !loses_nothing) block = UpTo(Block::kWhere, std::move(block));
    std::set<ColumnId> computed;
    for (const Output& output : block.outputs) {
      if (output.is_computed) computed.insert(output.column.id());
    }
    const ExprWriter writer = Exprs(block.Texts());
    block.outputs.clear();
    for (const ProjectItem& item : items) {
      const Column* column = item.expr.AsColumn();
      block.outputs.push_back({item.output, writer.Write(item.expr),
                               column == nullptr || computed.contains(column->id())});
    }
    if (!only_picks) block.stage = Block::kSelect;
    return block;
  }

  Block Write(const Project& project, const Operator& op) {
    return Projected(Write(*op.input()), project.items);
  }

  static void Absorb(Block& block, const Block& other) {
    block.with.insert(block.with.end(), other.with.begin(), other.with.end());
    block.is_recursive |= other.is_recursive;
  }

  std::vector<std::string> JoinCondition(const Join& join, const Block& left, const Block& right) {
    ColumnTexts both = left.Texts();
    both.merge(right.Texts());
    const ExprWriter writer = Exprs(std::move(both));
    std::vector<std::string> conjuncts = writer.Conjuncts(join.predicate);
    if (join.membership)
      conjuncts.push_back(fmt::format("COALESCE({}, TRUE)", writer.Write(*join.membership)));
    return conjuncts;
  }

  Block Joining(const Join& join, JoinKind kind, const Operator& left_op,
                const Operator& right_op) {
    constexpr std::array kKeywords = {"JOIN",      "LEFT JOIN", "FULL JOIN",
                                      "SEMI JOIN", "ANTI JOIN", "ANTI JOIN"};
    const bool as_exists = IsLeftOnly(kind) && !speller_.Is(kQe, kSpark);
    Block left = Sorted(as_exists ? Block::kWhere : Block::kJoins, Write(left_op));
    Block right = Sorted(as_exists ? Block::kWhere : Block::kTable, Write(right_op));
    const std::vector<std::string> condition = JoinCondition(join, left, right);
    if (as_exists) {
      right.where.insert(right.where.end(), condition.begin(), condition.end());
      right.outputs.clear();
      left.where.push_back(fmt::format("{}EXISTS {}", kind == JoinKind::kSemi ? "" : "NOT ",
                                       Parenthesized(Inner(right, {}))));
      left.stage = Block::kWhere;
      return left;
    }
    Absorb(left, right);
    left.from += kind == JoinKind::kInner && condition.empty()
                     ? "\nCROSS JOIN " + right.from
                     : fmt::format("\n{} {} ON {}", kKeywords[static_cast<size_t>(kind)],
                                   right.from, Condition(condition));
    if (!IsLeftOnly(kind))
      left.outputs.insert(left.outputs.end(), right.outputs.begin(), right.outputs.end());
    if (kind == JoinKind::kFull) left.order.clear();
    left.stage = Block::kJoins;
    return left;
  }

  Block Write(const Join& join, const Operator& op) {
    if (join.kind != JoinKind::kFull || !speller_.Is(kPostgres) || HasJoinKey(join, op))
      return Joining(join, join.kind, *op.input(0), *op.input(1));
    // PostgreSQL runs a full join only by hashing or merging.
    const Block matched = Joining(join, JoinKind::kLeft, *op.input(0), *op.input(1));
    Block rest = Joining(join, JoinKind::kAnti, *op.input(1), *op.input(0));
    std::vector<Output> nulls;
    for (const Column& column : op.input(0)->columns())
      nulls.push_back({column, speller_.Literal({}, column.type()), true});
    rest.outputs.insert(rest.outputs.begin(), nulls.begin(), nulls.end());
    const std::vector<std::string> names = DistinctNames(matched.outputs, speller_);
    return Over(Parenthesized(Parenthesized(Inner(matched, names)) + " UNION ALL " +
                              Parenthesized(Inner(rest, names))),
                matched.outputs, names);
  }

  Block Write(const Lateral& lateral, const Operator& op) {
    Block left = Sorted(Block::kJoins, Write(*op.input()));
    const Subplan& subplan = *lateral.subquery.As<expr::Subquery>()->plan;
    std::vector<Output> outputs;
    for (const Column& column : subplan.root->columns()) outputs.push_back({column});
    const std::vector<std::string> names = DistinctNames(outputs, speller_);
    for (size_t i = 0; i < outputs.size(); ++i) outputs[i].column = lateral.columns[i];
    const Block right =
        Over(Exprs(left.Texts()).Subquery(subplan, lateral.subquery.args()), outputs, names);
    left.from += lateral.keeps_unmatched ? "\nLEFT JOIN LATERAL " + right.from + " ON TRUE"
                                         : "\nCROSS JOIN LATERAL " + right.from;
    left.outputs.insert(left.outputs.end(), right.outputs.begin(), right.outputs.end());
    left.stage = Block::kJoins;
    return left;
  }

  // For an operator that tells rows apart.
  Block Canonical(Block block) {
    const auto changes = [&](const Output& output) {
      return speller_.Canonical(output.text, output.column.type()) != output.text;
    };
    if (std::ranges::none_of(block.outputs, changes)) return block;
    block = UpTo(Block::kWhere, std::move(block));
    for (Output& output : block.outputs) {
      output.is_computed = changes(output);
      output.text = speller_.Canonical(output.text, output.column.type());
    }
    block.stage = Block::kSelect;
    return block;
  }

  // One side of a set operation.
  std::string Branch(const Operator& op, std::span<const SetItem> items, size_t side,
                     std::span<const std::string> names) {
    std::vector<ProjectItem> picks;
    picks.reserve(items.size());
    for (const SetItem& item : items) picks.push_back({item.output, item.sources[side]});
    Block block = Projected(Write(*op.input(side)), picks);
    const auto* recursive = op.As<Recursive>();
    if (recursive != nullptr ? recursive->distinct : op.As<SetOp>()->kind != SetKind::kUnionAll)
      block = Canonical(std::move(block));
    // PostgreSQL wants each round to have the very same types and collations.
    for (Output& output : block.outputs) {
      if (recursive == nullptr || speller_.Is(kQe)) break;
      const DataType type = output.column.type();
      output = {output.column, speller_.Cast(output.text, type), true};
      if (type == kVarchar) output.text = speller_.Comparable(output.text, type, /*orders=*/true);
    }
    return Parenthesized(Inner(block, names));
  }

  static std::vector<Output> OutputsOf(const Operator& op) {
    std::vector<Output> outputs;
    for (const Column& column : op.columns()) outputs.push_back({column});
    return outputs;
  }

  Block Write(const SetOp& set, const Operator& op) {
    constexpr std::array kKeywords = {" UNION ALL ", " INTERSECT ALL ", " EXCEPT ALL "};
    // It does not count their rows.
    if (set.kind != SetKind::kUnionAll && speller_.Is(kDatafusion) &&
        op.input()->As<Distinct>() == nullptr)
      speller_.Refuse("INTERSECT ALL or EXCEPT ALL", op.span());
    const std::vector<Output> outputs = OutputsOf(op);
    const std::vector<std::string> names = DistinctNames(outputs, speller_);
    const std::string left = Branch(op, set.items, 0, names);
    return Over(Parenthesized(left + kKeywords[static_cast<size_t>(set.kind)] +
                              Branch(op, set.items, 1, names)),
                outputs, names);
  }

  // Names the outputs for the Refs that follow.
  std::vector<std::string> Share(const std::string& plan_name, std::span<const Output> outputs) {
    std::vector<std::string> names = DistinctNames(outputs, speller_);
    Statement::Shared& shared = statement_.shared[plan_name] = {statement_.NewAlias('w')};
    for (size_t i = 0; i < outputs.size(); ++i) shared.columns[outputs[i].column.id()] = names[i];
    return names;
  }

  Block Write(const With& with, const Operator& op) {
    const Block definition = Write(*op.input(0));
    const std::vector<std::string> names = Share(with.name, definition.outputs);
    const std::string clause =
        statement_.shared.at(with.name).name + " AS " + Parenthesized(Inner(definition, names));
    Block block = Write(*op.input(1));
    block.with.insert(block.with.begin(), clause);
    return block;
  }

  Block Write(const Recursive& recursive, const Operator& op) {
    if (speller_.Is(kSpark)) speller_.Refuse("a recursive query", op.span());
    const std::vector<Output> outputs = OutputsOf(op);
    const std::vector<std::string> names = Share(recursive.name, outputs);
    const std::string name = statement_.shared.at(recursive.name).name;
    const std::string first = Branch(op, recursive.items, 0, names);
    const std::string rounds = first + (recursive.distinct ? " UNION " : " UNION ALL ") +
                               Branch(op, recursive.items, 1, names);
    Block block = Over(name, outputs, names);
    block.with = {name + " AS " + Parenthesized(rounds)};
    block.is_recursive = true;
    return block;
  }

  Block Write(const Ref& ref, const Operator&) {
    const Statement::Shared& shared = statement_.shared.at(ref.name);
    std::vector<Output> outputs;
    std::vector<std::string> names;
    for (const auto& [output, source] : ref.items) {
      outputs.push_back({output});
      names.push_back(shared.columns.at(source.id()));
    }
    return Over(shared.name, outputs, names);
  }

  Block Write(const Aggregate& aggregate, const Operator& op) {
    Block block = Sorted(Block::kWhere, Write(*op.input()));
    // SQL gives an aggregate of only outer columns to the outer query, so they are copied in.
    const size_t width = block.outputs.size();
    for (const AggregateCall& call : aggregate.calls) {
      for (const auto& [column, depth] : OuterReferences(*op.With(
               Aggregate{{}, {call}}, {MakeOperator(Values{op.input()->columns()}, {}, {})}))) {
        if (std::ranges::count(block.outputs, column, &Output::column) == 0)
          block.outputs.push_back({column, outer_.at(column.id()), true});
      }
    }
    if (block.outputs.size() > width) block = Wrapped(std::move(block));

    std::vector<ScalarExpr> keys;
    std::ranges::transform(aggregate.keys, std::back_inserter(keys), &ProjectItem::expr);
    block.group_by = AsColumns(block, keys);
    const ExprWriter writer = Exprs(block.Texts());
    block.outputs.clear();
    for (size_t i = 0; i < keys.size(); ++i) {
      const std::string column =
          std::exchange(block.group_by[i], speller_.Canonical(block.group_by[i], keys[i].type()));
      block.outputs.push_back(
          {aggregate.keys[i].output, block.group_by[i], block.group_by[i] != column});
    }
    for (const AggregateCall& call : aggregate.calls)
      block.outputs.push_back({call.output, writer.Call(call, block.order), true});
    block.order.clear();
    block.stage = Block::kSelect;
    if (!block.outputs.empty()) return block;
    block.outputs.push_back({statement_.NewColumn("one", kBigint), "COUNT(*)", true});
    return Projected(std::move(block), {});
  }

  Block Write(const Window& window, const Operator& op) {
    Block block = Sorted(Block::kWhere, Write(*op.input()));
    const ExprWriter writer = Exprs(block.Texts());
    for (const WindowCall& call : window.calls)
      block.outputs.push_back({call.aggregate.output, writer.Call(call, block.order), true});
    block.stage = Block::kSelect;
    return block;
  }

  Block Write(const Distinct&, const Operator& op) {
    Block block = Canonical(Sorted(Block::kSelect, Write(*op.input())));
    block.order.clear();
    block.is_distinct = true;
    block.stage = Block::kDistinct;
    return block;
  }

  Block Write(const Sort& sort, const Operator& op) {
    Block block = UpTo(Block::kWhere, Write(*op.input()));
    std::vector<ScalarExpr> keys;
    std::ranges::transform(sort.keys, std::back_inserter(keys), &SortKey::expr);
    const std::vector<std::string> texts = AsColumns(block, keys);
    // The sort is stable, so any order that came before breaks its ties.
    for (size_t i = 0; i < keys.size(); ++i) {
      block.order.insert(
          block.order.begin() + i,
          {texts[i], keys[i].type(), sort.keys[i].descending, sort.keys[i].nulls_first});
    }
    return block;
  }

  Block Write(const Limit& limit, const Operator& op) {
    if (speller_.Is(kSpark) && limit.count.value_or(0) + limit.offset > INT32_MAX)
      speller_.Refuse("a LIMIT or OFFSET this large", op.span());
    Block block = UpTo(Block::kDistinct, Write(*op.input()));
    block.limit = limit;
    block.stage = Block::kLimit;
    return block;
  }

  Block Write(const Explain&, const Operator&) { speller_.Refuse("EXPLAIN"); }
  Block Write(const Promql&, const Operator&) { speller_.Refuse("PromQL"); }
  Block Write(const GroupRef&, const Operator&) { FailInvariant("only the memo holds a GroupRef"); }

  Statement& statement_;
  const Speller& speller_;
  ColumnTexts outer_;
};

}  // namespace
}  // namespace qe::emit

namespace qe {

std::string EmitSql(const Operator& root, SqlDialect dialect,
                    const std::map<std::string, std::string>& sources) {
  emit::Statement statement{emit::Speller(dialect), sources};
  if (LanguageOf(root) == Language::kPromql) statement.speller.Refuse("PromQL");
  ForEachOperator(root, [&](const Operator& op) {
    if (const auto* scan = op.As<Scan>()) statement.tables.insert(Lowercase(scan->table->name));
  });
  const emit::Block block = emit::QueryWriter(statement, {}).Write(root);
  std::vector<std::string> names;
  for (const Column& column : root.columns())
    names.push_back(statement.speller.Name(column.QualifiedName()));
  return emit::Finished(std::string(Trim(block.Sql(names, true, statement.speller))));
}

}  // namespace qe
