// The part of PlanPrinter that prints calls and sort keys.
#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/printer.h"

namespace qe {

std::string PlanPrinter::Call(const AggregateCall& call) const {
  std::string inside = call.distinct ? "DISTINCT " : "";
  inside += call.function == AggregateFunction::kCountRows ? "*" : Expr(call.argument);
  if (call.second) inside += ", " + Expr(*call.second);
  if (!call.order.empty()) inside += fmt::format(", order=[{}]", Keys(call.order));
  if (call.filter) inside += ", filter=" + Expr(*call.filter);
  return fmt::format("{}={}({})", Label(call.output), NameOf(call.function), inside);
}

std::string PlanPrinter::Call(const WindowCall& call) const {
  const std::string over =
      fmt::format("OVER (partition=[{}], order=[{}]", Exprs(call.partition), Keys(call.order));
  if (call.ranking) {
    return fmt::format("{}={}() {})", Label(call.aggregate.output), NameOf(*call.ranking), over);
  }
  const auto bound = [&](const FrameBound& of) {
    return fmt::format("{}{}", of.offset ? Expr(*of.offset) + ' ' : "",
                       kFrameEdgeNames[static_cast<size_t>(of.edge)]);
  };
  const Frame& frame = call.frame;
  std::string text(frame.is_whole() ? "whole" : kFrameUnitNames[static_cast<size_t>(frame.unit)]);
  const std::string exclusion =
      frame.exclusion == FrameExclusion::kNoOthers
          ? ""
          : fmt::format(", EXCLUDE {}", kFrameExclusionNames[static_cast<size_t>(frame.exclusion)]);
  if (!frame.is_whole() && !frame.is_running())
    text += fmt::format("[{}, {}{}]", bound(frame.start), bound(frame.end), exclusion);
  return fmt::format("{} {}, frame={})", Call(call.aggregate), over, text);
}

std::string PlanPrinter::Keys(std::span<const SortKey> keys) const {
  return Joined(keys, ", ", [&](const SortKey& key) {
    const char* nulls = key.nulls_first ? " NULLS FIRST" : " NULLS LAST";
    return Expr(key.expr) + (key.descending ? " DESC" : " ASC") +
           (key.nulls_first == key.descending ? "" : nulls);
  });
}

}  // namespace qe
