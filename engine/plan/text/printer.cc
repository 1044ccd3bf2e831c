#include "engine/plan/text/printer.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "fmt/core.h"

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/plan/model/lambda.h"
#include "engine/plan/promql/node_text.h"
#include "engine/plan/text/notation.h"

namespace qe {
namespace {

std::string PlainLabel(const Column& column) {
  return (column.binding().empty() ? "" : PrintName(column.binding()) + '.') +
         PrintName(column.name());
}

std::string ScanFields(const Scan& scan) {
  std::string text = PrintName(scan.table->name);
  if (scan.binding != scan.table->name) text += " AS " + PrintName(scan.binding);
  return text;
}

std::string LimitFields(const Limit& limit) {
  const std::string count = limit.count ? std::to_string(*limit.count) : "ALL";
  return limit.offset == 0 ? count : fmt::format("{}, offset={}", count, limit.offset);
}

}  // namespace

PlanPrinter::PlanPrinter(std::span<const OperatorPtr> plans) {
  size_t suffixes_used = 0;
  for (const OperatorPtr& plan : plans) TellApart(*plan, suffixes_used);
}

// A name collides only if two columns bear it in one scope: an operator's outputs, or its inputs'.
// Each subplan counts its suffixes anew, and so reads the same however often it is printed.
void PlanPrinter::TellApart(const Operator& op, size_t& suffixes_used) {
  if (LanguageOf(op) == Language::kPromql) return;  // An expression there reads one input.
  for (const SubplanPtr& subplan : SubplansOf(op)) {
    size_t used_inside = 0;
    TellApart(*subplan->root, used_inside);
  }
  for (const OperatorPtr& input : op.inputs()) TellApart(*input, suffixes_used);
  const auto tell_apart = [&](std::initializer_list<const Operator*> parts) {
    absl::flat_hash_map<std::string, ColumnId> owners;
    for (const Operator* part : parts) {
      for (const Column& column : part->columns()) {
        const auto [owner, is_first] = owners.try_emplace(PlainLabel(column), column.id());
        if (is_first) continue;
        for (const ColumnId id : {owner->second, column.id()}) {
          if (suffixes_->try_emplace(id, suffixes_used + 1).second) ++suffixes_used;
        }
      }
    }
  };
  if (op.inputs().size() == 2 && op.As<With>() == nullptr)
    tell_apart({op.input(0).get(), op.input(1).get()});
  if (op.As<Join>() == nullptr) tell_apart({&op});
}

PlanPrinter PlanPrinter::At(const Operator& op) const {
  PlanPrinter printer = *this;
  printer.subplans_ = SubplansOf(op);
  return printer;
}

size_t PlanPrinter::NumberOf(const Subplan& subplan) const {
  return std::ranges::find_if(subplans_,
                              [&](const SubplanPtr& own) { return own.get() == &subplan; }) -
         subplans_.begin() + 1;
}

std::string PlanPrinter::Fingerprint(const Subplan& subplan) {
  PlanPrinter printer;
  printer.prints_positions_ = false;
  const auto number = [&](const Column& column) {
    printer.suffixes_->try_emplace(column.id(), printer.suffixes_->size() + 1);
  };
  std::ranges::for_each(subplan.correlation, number, &expr::ColumnRef::column);
  ForEachOperator(*subplan.root, [&](const Operator& op) {
    std::ranges::for_each(op.columns(), number);
    // A source may be defined outside, and then only its id tells it from a namesake.
    if (const auto* ref = op.As<Ref>()) {
      for (const Ref::Item& item : ref->items)
        printer.suffixes_->try_emplace(item.source.id(), static_cast<size_t>(item.source.id()));
    }
  });
  return printer.Tree(*subplan.root);
}

std::string PlanPrinter::Label(const Column& column) const {
  const auto suffix = suffixes_->find(column.id());
  return PlainLabel(column) +
         (suffix == suffixes_->end() ? "" : fmt::format("#{}", suffix->second));
}

std::string PlanPrinter::Exprs(std::span<const ScalarExpr> exprs) const {
  return Joined(exprs, ", ", [&](const ScalarExpr& expr) { return Expr(expr); });
}

// Plan text has no precedence: an operator that is an operand stands in parentheses.
std::string PlanPrinter::Operand(const ScalarExpr& expr) const {
  if (const auto* subquery = expr.As<expr::Subquery>()) {
    const SubqueryKind kind = subquery->plan->kind;
    const bool is_value = kind == SubqueryKind::kScalar || kind == SubqueryKind::kScalarOfVector;
    return is_value ? Expr(expr) : '(' + Expr(expr) + ')';
  }
  const bool closed = expr.args().empty() || expr.As<expr::FunctionCall>() != nullptr ||
                      expr.As<expr::Cast>() != nullptr || expr.As<expr::Case>() != nullptr ||
                      expr.As<expr::Coalesce>() != nullptr || expr.As<expr::Fails>() != nullptr ||
                      expr.As<expr::ForEachItem>() != nullptr;
  return closed ? Expr(expr) : '(' + Expr(expr) + ')';
}

std::string PlanPrinter::Reference(const expr::ColumnRef& ref) const {
  const std::string text = fmt::format("col({})", Label(ref.column));
  return ref.outer_depth == 0 ? text : fmt::format("outer({}):{}", ref.outer_depth, text);
}

std::string PlanPrinter::Subquery(const ScalarExpr& expr, const expr::Subquery& subquery) const {
  std::string name = fmt::format("subquery({})", NumberOf(*subquery.plan));
  const std::string_view negation = subquery.negated ? "NOT " : "";
  switch (subquery.plan->kind) {
    case SubqueryKind::kExists: return fmt::format("{}EXISTS {}", negation, name);
    case SubqueryKind::kIn:
      if (subquery.op == CompareOp::kEqual)
        return fmt::format("{} {}IN {}", Operand(expr.arg(0)), negation, name);
      return fmt::format("{} {} {} {}", Operand(expr.arg(0)),
                         SymbolOf(subquery.negated ? Negated(subquery.op) : subquery.op),
                         subquery.negated ? "ALL" : "ANY", name);
    case SubqueryKind::kScalarOfVector: return fmt::format("PromqlScalarFromVector({})", name);
    case SubqueryKind::kRows:
    case SubqueryKind::kScalar: break;
  }
  return name;
}

std::string PlanPrinter::Expr(const ScalarExpr& expr) const {
  const std::span<const ScalarExpr> args = expr.args();
  const auto infix = [&](std::string_view symbol) {
    return Joined(args, fmt::format(" {} ", symbol), [&](const auto& arg) { return Operand(arg); });
  };
  const auto call = [&](std::string_view name) { return fmt::format("{}({})", name, Exprs(args)); };
  return std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) { return Reference(ref); },
          [&](const expr::Subquery& subquery) { return Subquery(expr, subquery); },
          [&](const expr::Literal& literal) { return PrintLiteral(literal.value, expr.type()); },
          // With the parentheses, -(1) is not the literal -1.
          [&](const expr::Negative&) { return call("-"); },
          [&](const expr::Arithmetic& arithmetic) { return infix(arithmetic.function->name); },
          [&](const expr::FunctionCall& function) { return call(function.function->name); },
          [&](const expr::Cast& cast) {
            return fmt::format("{}CAST({} AS {})", cast.tries ? "TRY_" : "", Expr(args[0]),
                               PrintType(cast.target));
          },
          [&](const expr::Compare& compare) { return infix(SymbolOf(compare.op)); },
          [&](const expr::Connective& connective) {
            return infix(connective.decisive ? "OR" : "AND");
          },
          [&](const expr::IsNull& test) {
            return Operand(args[0]) + (test.negated ? " IS NOT NULL" : " IS NULL");
          },
          [&](const expr::IsDistinct& test) {
            return infix(test.negated ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM");
          },
          [&](const expr::InList& list) {
            return fmt::format("{} {}IN ({})", Operand(args[0]), list.negated ? "NOT " : "",
                               Exprs(args.subspan(1)));
          },
          [&](const expr::Not&) { return "NOT " + Operand(args[0]); },
          [&](const expr::Case&) {
            std::string text = "CASE";
            for (size_t i = 0; i + 1 < args.size(); i += 2) {
              text += fmt::format(" WHEN {} THEN {}", Expr(args[i]), Expr(args[i + 1]));
            }
            return fmt::format("{} ELSE {} END", text, Expr(args.back()));
          },
          [&](const expr::Coalesce&) { return call("coalesce"); },
          [&](const expr::Fails&) { return call("fails"); },
          [&](const expr::ForEachItem& each) {
            return fmt::format("{}({}: {})", each.filters ? "filter" : "transform", Exprs(args),
                               PlanPrinter().Expr(each.lambda->body()));
          },
          [](const expr::EvalTimestamp&) { return std::string("EvalTimestamp"); },
      },
      expr.payload());
}

std::string PlanPrinter::Item(const ProjectItem& item) const {
  return item.passes_through() ? Expr(item.expr) : Label(item.output) + '=' + Expr(item.expr);
}

std::string PlanPrinter::Items(std::span<const SetItem> items) const {
  return Joined(items, ", ", [&](const SetItem& item) {
    return fmt::format("{}=[{}]", Label(item.output), Exprs(item.sources));
  });
}

std::string PlanPrinter::Fields(const Operator& op) const { return At(op).OwnFields(op); }

std::string PlanPrinter::OwnFields(const Operator& op) const {
  const auto items = [&](const std::vector<ProjectItem>& list) {
    return Joined(list, ", ", [&](const ProjectItem& item) { return Item(item); });
  };
  const auto calls = [&](const auto& list) {
    return Joined(list, ", ", [&](const auto& call) { return Call(call); });
  };
  return std::visit(
      Overloaded{
          [&](const Scan& scan) {
            if (scan.columns.size() == scan.table->columns.size() &&
                std::ranges::is_sorted(scan.ordinals) &&
                std::ranges::none_of(scan.columns,
                                     [&](auto& c) { return suffixes_->contains(c.id()); })) {
              return fmt::format("Scan[{}]", ScanFields(scan));
            }
            return fmt::format("Scan[{}, columns=[{}]]", ScanFields(scan),
                               Joined(scan.columns, ", ", [&](const Column& column) {
                                 return Label(column).substr(PrintName(scan.binding).size() + 1);
                               }));
          },
          [&](const Values& values) {
            return fmt::format(
                "Values[columns=[{}], rows=[{}]]",
                Joined(values.columns, ", ",
                       [&](auto& c) { return Label(c) + ' ' + PrintType(c.type()); }),
                Joined(values.rows, ", ", [&](auto& row) { return '(' + Exprs(row) + ')'; }));
          },
          [&](const Filter& filter) {
            return fmt::format("Filter[{}]", Exprs(filter.predicate.conjuncts));
          },
          [&](const Project& project) { return fmt::format("Project[{}]", items(project.items)); },
          [&](const Join& join) {
            std::string fields = Exprs(join.predicate.conjuncts);
            if (join.membership) {
              fields =
                  fmt::format("candidates=[{}], membership={}", fields, Expr(*join.membership));
            }
            return fmt::format("{}[{}]", kJoinNames[static_cast<size_t>(join.kind)], fields);
          },
          [&](const Aggregate& aggregate) {
            return fmt::format("Aggregate[keys=[{}], aggregates=[{}]]", items(aggregate.keys),
                               calls(aggregate.calls));
          },
          [&](const Window& window) { return fmt::format("Window[{}]", calls(window.calls)); },
          [&](const GenerateSeries& series) {
            return fmt::format("Series[{}, from={}, {}={}, step={}]", Label(series.output),
                               Expr(series.start), series.includes_stop ? "through" : "before",
                               Expr(series.stop), series.step);
          },
          [&](const Lateral& lateral) {
            return fmt::format(
                "{}Lateral[{}, columns=[{}]]", lateral.keeps_unmatched ? "Left" : "",
                Expr(lateral.subquery),
                Joined(lateral.columns, ", ", [&](const Column& column) { return Label(column); }));
          },
          [&](const Unnest& unnest) {
            return fmt::format("{}Unnest[{}]{}", unnest.keeps_empty ? "Left" : "",
                               items(unnest.lists),
                               unnest.position ? " position=" + Label(*unnest.position) : "");
          },
          [&](const SetOp& set) {
            return fmt::format("{}[{}]", kSetNames[static_cast<size_t>(set.kind)],
                               Items(set.items));
          },
          [](const With& with) { return fmt::format("With[{}]", PrintName(with.name)); },
          [&](const Recursive& recursive) {
            return fmt::format("Recursive[{}, {}columns=[{}]]", PrintName(recursive.name),
                               recursive.distinct ? "distinct, " : "", Items(recursive.items));
          },
          [&](const Ref& ref) {
            return fmt::format("Ref[{}, columns=[{}]]", PrintName(ref.name),
                               Joined(ref.items, ", ", [&](const Ref::Item& item) {
                                 return Item({item.output, MakeColumnRef(item.source)});
                               }));
          },
          [](const Distinct&) { return std::string("Distinct"); },
          [&](const Sort& sort) { return fmt::format("Sort[{}]", Keys(sort.keys)); },
          [](const Limit& limit) { return fmt::format("Limit[{}]", LimitFields(limit)); },
          [&](const Promql& own) { return promql::PrintNode(own, *this); },
          [](const Explain&) { return std::string("Explain"); },
          [](const GroupRef& ref) { return fmt::format("GroupRef[{}]", ref.group); },
      },
      op.payload());
}

std::string PlanPrinter::Line(const Operator& op) const {
  if (op.order() == Order::kArbitrary) return Fields(op);
  return fmt::format("{} order={}", Fields(op), kOrderNames[static_cast<size_t>(op.order())]);
}

std::string PlanPrinter::Line(const Subplan& subplan) const {
  const std::string text = fmt::format("Subquery[{}, position={}]", NumberOf(subplan),
                                       prints_positions_ ? subplan.position : 0);
  const auto reference = [&](const expr::ColumnRef& ref) { return Reference(ref); };
  return subplan.is_correlated() ? fmt::format("{} correlation=[{}]", text,
                                               Joined(subplan.correlation, ", ", reference))
                                 : text;
}

void PlanPrinter::AppendTree(const Operator& op, size_t depth, const Annotate& annotate,
                             std::string& text) const {
  text.append(2 * depth, ' ');
  text += Line(op) + (annotate ? annotate(op) : "") + '\n';
  for (const SubplanPtr& subplan : SubplansOf(op)) {
    text += std::string(2 * (depth + 1), ' ') + At(op).Line(*subplan) + '\n';
    AppendTree(*subplan->root, depth + 2, annotate, text);
  }
  for (const OperatorPtr& input : op.inputs()) AppendTree(*input, depth + 1, annotate, text);
}

std::string PlanPrinter::Tree(const Operator& root, const Annotate& annotate, size_t depth) const {
  std::string text;
  AppendTree(root, depth, annotate, text);
  return text;
}

}  // namespace qe
