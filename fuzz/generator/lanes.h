// A lane writes one kind of query. Every seed goes down each of them.
#pragma once

#include <span>

#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

struct Lane {
  std::string_view name;
  Palette palette;
  // Its memos are small enough to run every alternative. Those of a wide lane are sampled.
  bool is_core;
  std::string (*write)(QueryWriter& writer, const RandomTables& tables, std::string_view mode);
  std::vector<std::string_view> modes = {""};  // Seeds take them in turn.
};

std::span<const Lane> AllLanes();

// subquery_lanes.cc
Lane SubqueryLane();
Lane CorrelatedLane();
Lane EmptyNotInLane();
Lane NullNotInLane();

// hazard_lane.cc
Lane HazardLane();

}  // namespace qe::fuzz
