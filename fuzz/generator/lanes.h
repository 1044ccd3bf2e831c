// A lane writes one kind of query. Every seed goes down each of them.
#pragma once

#include <functional>
#include <span>

#include "fuzz/generator/generator.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

// One shape of a lane's queries.
struct Mode {
  using Write = std::function<Statements(QueryWriter&)>;

  Mode(std::string_view mode_name, Write write_statements)
      : name(mode_name), write(std::move(write_statements)) {}
  // For a query that stands alone.
  Mode(std::string_view mode_name, std::function<std::string(QueryWriter&)> write_query)
      : Mode(mode_name, [write_query = std::move(write_query)](QueryWriter& writer) {
          return Statements{.text = write_query(writer)};
        }) {}

  std::string_view name;
  Write write;
};

// A mode for each name, which `write` is told.
template <typename Write>
std::vector<Mode> ModesOf(Write write, std::initializer_list<std::string_view> names) {
  std::vector<Mode> modes;
  for (const std::string_view name : names)
    modes.emplace_back(name, [=](QueryWriter& writer) { return write(writer, name); });
  return modes;
}

struct Lane {
  std::string_view name;
  Palette palette;
  Breadth breadth;
  std::vector<Mode> modes;  // Seeds take them in turn.
};

std::span<const Lane> AllLanes();

// For a lane that supplies the nesting itself.
inline constexpr Palette kAllSyntax{.computes = true, .all_types = true, .all_syntax = true};

// A SELECT over `from`, perhaps with WHERE, GROUP BY and windows.
std::string AnySelect(QueryWriter& writer, RowSource from);

// subquery_lanes.cc
Lane SubqueryLane();
Lane CorrelatedLane();
Lane EmptyNotInLane();
Lane NullNotInLane();

// table_lanes.cc
Lane SourceLane();
Lane JoinKindLane();
Lane SetLane();
Lane RecursiveLane();

// call_lanes.cc
Lane FunctionLane();
Lane GroupingLane();
Lane FrameLane();

// shaped_lanes.cc
Lane ShapedScanLane();
Lane ShapedGroupLane();
Lane ShapedOrderLane();
Lane ShapedJoinLane();
Lane StorageLane();

// typed_lanes.cc
Lane GenericCallLane();
Lane TypedOperatorLane();

// Each of these has a file to itself.
Lane HazardLane();
Lane UnnestingLane();
Lane LargeJoinLane();
Lane IdentityLane();
Lane PipeLane();
Lane ShadowLane();

}  // namespace qe::fuzz
