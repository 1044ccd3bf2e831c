// Physical plans as text, in the notation of logical ones. This text is not read back.
#include <algorithm>

#include "fmt/core.h"

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/physical/key_flow.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

std::string KeyFields(const JoinKeys& keys, const PlanPrinter& printer) {
  return fmt::format("probe=[{}], build=[{}]", printer.Exprs(keys.left), printer.Exprs(keys.right));
}

// The scanned columns that the keys of the input that runs first may filter.
std::string Filters(const physical::HashJoin& method, const PhysicalOperator& op,
                    const PlanPrinter& printer) {
  const std::string columns =
      Joined(KeyTargetsOf(op, method.left_first ? 1 : 0), ", ", [&](const KeyTarget& target) {
        return printer.Label(std::get<physical::Scan>(target.scan->method).columns[target.column]);
      });
  if (columns.empty()) return "";
  return fmt::format("{} filters=[{}]", method.left_first ? " left-first" : "", columns);
}

std::string Search(const physical::HashJoin& method, const PlanPrinter& printer) {
  if (!method.arms.empty()) {
    const auto arm = [&](const JoinKeys& keys) { return '[' + printer.Exprs(keys.right) + ']'; };
    return " arms=[" + Joined(method.arms, ", ", arm) + ']';
  }
  const auto bound = [&](const JoinBound& of) { return printer.Expr(of.right); };
  return method.bounds.empty() ? "" : " searches=[" + Joined(method.bounds, ", ", bound) + ']';
}

std::string DeterminedKeys(const physical::HashAggregate& method, const PlanPrinter& printer) {
  std::vector<std::string> labels;
  for (size_t i = 0; i < method.is_determined.size(); ++i) {
    if (method.is_determined[i]) labels.push_back(printer.Label(method.aggregate.keys[i].output));
  }
  return labels.empty() ? "" : " determined=[" + Joined(labels, ", ") + ']';
}

std::string JoinLine(const physical::HashJoin& method, const PhysicalOperator& op,
                     const PlanPrinter& printer) {
  const std::string_view kind = kJoinNames[static_cast<size_t>(method.join.kind)];
  const JoinKeys& keys = method.keys;
  const bool hashes = !keys.left.empty();
  std::vector<std::string> fields;
  if (hashes) fields.push_back(KeyFields(keys, printer));
  if (!keys.residual.empty()) {
    const std::string residual = printer.Exprs(keys.residual);
    fields.push_back(hashes ? "residual=[" + residual + ']' : residual);
  }
  if (method.join.membership)
    fields.push_back("membership=" + printer.Expr(*method.join.membership));
  const std::string search = Search(method, printer);
  const char* name = hashes || !method.arms.empty() ? "Hash"
                     : search.empty()               ? "NestedLoop"
                                                    : "Range";
  return fmt::format("{}{}[{}]{}{}", name, kind, Joined(fields, ", "), search,
                     Filters(method, op, printer));
}

// Such as `http.status, http.client.ip`.
std::string FieldPaths(const std::string& path, const FieldSelection& selection) {
  if (selection.is_whole()) return path;
  return Joined(selection.fields, ", ", [&](const FieldSelection& field) {
    return FieldPaths(path + '.' + Printable(field.name), field);
  });
}

std::string Line(const PhysicalOperator& op, const PlanPrinter& printer) {
  const std::string logical = printer.Fields(*op.logical);
  return std::visit(
      Overloaded{
          [&](const physical::Scan& scan) {
            const auto label = [&](const Column& column) {
              const size_t index = std::ranges::find(scan.columns, column) - scan.columns.begin();
              return FieldPaths(printer.Label(column), scan.fields[index]);
            };
            const std::string prunes =
                scan.prunes.empty() ? "" : " prunes=[" + printer.Exprs(scan.prunes) + ']';
            return fmt::format("{} reads=[{}]{}", logical, Joined(op.live, ", ", label), prunes);
          },
          [&](const physical::SemiJoin& join) { return JoinLine(join, op, printer); },
          [&](const physical::HashJoin& join) { return JoinLine(join, op, printer); },
          [&](const physical::NullAwareHashJoin& join) {
            return fmt::format("HashNullAwareAntiJoin[{}]", KeyFields(join.keys, printer));
          },
          [&](const physical::HashAggregate& method) {
            const bool hashes = !method.aggregate.keys.empty();
            return (hashes ? "Hash" : "") + logical + DeterminedKeys(method, printer) +
                   (method.serial ? " serial" : "");
          },
          [&](const physical::Sort& sort) {
            return sort.top == UINT64_MAX ? logical : fmt::format("{} top={}", logical, sort.top);
          },
          [&](const physical::Limit& limit) {
            return logical + (limit.stops_early ? " stops-early" : "");
          },
          [&](const physical::OverSteps& method) {
            if (method.kernel == physical::StepKernel::kGeneral) return std::string(logical);
            return fmt::format("{} kernel={}", logical,
                               physical::kStepKernelNames[static_cast<size_t>(method.kernel)]);
          },
          [&](const auto&) { return std::string(logical); },
      },
      op.method);
}

void AppendTree(const PhysicalOperator& op, const PlanPrinter& printer, size_t depth,
                std::string& text) {
  text += std::string(2 * depth, ' ') + Line(op, printer.At(*op.logical)) + '\n';
  for (const auto& [logical, root] : op.subplans) {
    text += std::string(2 * (depth + 1), ' ') + printer.At(*op.logical).Line(*logical) +
            (logical->is_correlated() ? " per-key\n" : " once\n");
    AppendTree(root, printer, depth + 2, text);
  }
  for (const PhysicalOperator& input : op.inputs) AppendTree(input, printer, depth + 1, text);
}

}  // namespace

std::string PrintPhysicalPlan(const PhysicalOperator& root) {
  std::string text;
  AppendTree(root, PlanPrinter(root.logical), 0, text);
  return text;
}

}  // namespace qe
