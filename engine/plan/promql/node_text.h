// The plan text of PromQL's own operators. docs/reference/plan-text.md describes it.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/plan/promql/nodes.h"
#include "engine/plan/text/expr_reader.h"
#include "engine/plan/text/printer.h"

namespace qe::promql {

// Each is indexed by its enum, but for the extensions, where kNone has no name.
inline constexpr auto kNamingNames = std::to_array<std::string_view>({"keep", "drop", "mark"});
inline constexpr auto kTimeRangeNames = std::to_array<std::string_view>(
    {"instant", "timestamp", "info_timestamp", "start_timestamp", "interpolated", "range"});
inline constexpr auto kExtensionNames = std::to_array<std::string_view>({"anchored=", "smoothed="});
inline constexpr auto kSetOpNames = std::to_array<std::string_view>({"and", "or", "unless"});

// node_printer.cc
std::string PrintNode(const Promql& op, const PlanPrinter& printer);
std::string PrintLabels(const Labels& labels);

// node_reader.cc. The first reads any operator that PromQL has, Project, Filter and Sort too.
Operator::Payload ReadNode(Cursor& line, ExprReader& exprs, const SeriesSchemaPtr& series);
Labels ReadLabels(Cursor& line);
// Reads a time that is written in Unix seconds.
int64_t ReadInstant(Cursor& line);
double ReadSampleValue(Cursor& line);

}  // namespace qe::promql
