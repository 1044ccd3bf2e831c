// Finds a cheap order for inner joins, from numbers alone.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace qe {

struct JoinGraph {
  // A conjunct over two or more relations.
  struct Edge {
    std::vector<size_t> relations;
    double selectivity = 1;
    bool is_equality = false;
    // Edges that share a column have the same number here, since they are not independent.
    size_t cluster = 0;
  };

  std::vector<double> rows;  // Of each relation.
  std::vector<Edge> edges;
  // The selectivity of two or more edges of one cluster, together.
  std::function<double(const std::vector<size_t>& edges)> joint_selectivity;
};

// One join: its probe side and its build side. An index below the number of relations is that
// relation; the others count on through the earlier joins. The last join is the root.
using JoinStep = std::pair<size_t, size_t>;

// By dynamic programming over all subsets for up to ten relations, and greedily for more.
std::vector<JoinStep> OrderJoins(const JoinGraph& graph);

}  // namespace qe
