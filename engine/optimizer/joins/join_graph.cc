#include "engine/optimizer/joins/join_graph.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

namespace qe {
namespace {

constexpr size_t kMaxExhaustive = 10;
constexpr double kBuildWeight = 4;
constexpr double kMostRows = 1e100;  // Keeps products finite.

// Without an equality, every pair is tested.
double JoinWork(double probe, double build, double output, bool hashed) {
  return probe + kBuildWeight * build + (hashed ? output : probe * build);
}

class ExhaustiveSearch {
 public:
  explicit ExhaustiveSearch(const JoinGraph& graph)
      : graph_(graph), subsets_(size_t{1} << graph.rows.size()), by_cluster_(graph.edges.size()) {}

  std::vector<JoinStep> Run() {
    for (uint32_t set = 1; set < subsets_.size(); ++set) Solve(set);
    Emit(subsets_.size() - 1);
    return std::move(steps_);
  }

 private:
  struct Subset {
    double rows = 1;
    size_t equalities = 0;  // Among its relations.
    size_t cross_products = 0;
    double cost = 0;
    uint32_t probe = 0;
  };

  double SelectivityOf(const std::vector<size_t>& edges) {
    if (edges.size() < 2) return edges.empty() ? 1 : graph_.edges[edges[0]].selectivity;
    const auto known = joint_.find(edges);
    return known != joint_.end() ? known->second : joint_[edges] = graph_.joint_selectivity(edges);
  }

  void Solve(uint32_t set) {
    Subset& best = subsets_[set];
    const auto contains = [set](size_t relation) { return (set >> relation & 1) != 0; };
    for (size_t i = 0; i < graph_.rows.size(); ++i)
      best.rows *= contains(i) ? std::max(graph_.rows[i], 1.0) : 1;
    for (size_t i = 0; i < graph_.edges.size(); ++i) {
      const JoinGraph::Edge& edge = graph_.edges[i];
      if (!std::ranges::all_of(edge.relations, contains)) continue;
      by_cluster_[edge.cluster].push_back(i);
      best.equalities += edge.is_equality ? 1 : 0;
    }
    for (std::vector<size_t>& edges : by_cluster_) {
      best.rows *= SelectivityOf(edges);
      edges.clear();
    }
    // Rising, so that of equals the written order wins.
    for (uint32_t probe = -set & set; probe != set; probe = (probe - set) & set) {
      const Subset& left = subsets_[probe];
      const Subset& right = subsets_[set ^ probe];
      const bool hashed = best.equalities > left.equalities + right.equalities;
      // An estimate can be far too low, so no cost makes up for an avoidable cross product.
      const size_t cross_products = left.cross_products + right.cross_products + (hashed ? 0 : 1);
      const double cost =
          left.cost + right.cost + JoinWork(left.rows, right.rows, best.rows, hashed);
      if (best.probe == 0 ||
          std::tie(cross_products, cost) < std::tie(best.cross_products, best.cost)) {
        best = {best.rows, best.equalities, cross_products, cost, probe};
      }
    }
  }

  size_t Emit(uint32_t set) {
    if (std::has_single_bit(set)) return std::countr_zero(set);
    const size_t probe = Emit(subsets_[set].probe);
    const size_t build = Emit(set ^ subsets_[set].probe);
    steps_.emplace_back(probe, build);
    return graph_.rows.size() + steps_.size() - 1;
  }

  const JoinGraph& graph_;
  std::vector<Subset> subsets_;
  std::vector<std::vector<size_t>> by_cluster_;  // The edges of the subset that is being solved.
  std::map<std::vector<size_t>, double> joint_;
  std::vector<JoinStep> steps_;
};

struct Link {
  double selectivity = 1;
  bool hashed = false;
};

// The pairs of trees that some edge joins with no third one's help.
std::map<JoinStep, Link> LinksBetween(const JoinGraph& graph, const std::vector<size_t>& tree_of) {
  std::map<JoinStep, Link> links;
  for (const JoinGraph::Edge& edge : graph.edges) {
    std::vector<size_t> trees;
    for (const size_t relation : edge.relations) {
      if (std::ranges::count(trees, tree_of[relation]) == 0) trees.push_back(tree_of[relation]);
    }
    if (trees.size() != 2) continue;
    Link& link = links[std::minmax(trees[0], trees[1])];
    link = {link.selectivity * edge.selectivity, link.hashed || edge.is_equality};
  }
  return links;
}

// Each step joins the two linked trees whose result is smallest.
std::vector<JoinStep> GreedySearch(const JoinGraph& graph) {
  std::vector<double> rows = graph.rows;
  std::vector<size_t> tree_of(rows.size());
  std::iota(tree_of.begin(), tree_of.end(), 0);
  std::vector<size_t> open = tree_of;
  std::vector<JoinStep> steps;
  while (open.size() > 1) {
    std::map<JoinStep, Link> links = LinksBetween(graph, tree_of);
    if (links.empty()) {
      std::ranges::stable_sort(open, {}, [&](size_t tree) { return rows[tree]; });
      links[{open[0], open[1]}] = {};
    }
    const auto output = [&](const auto& link) {
      return std::min(rows[link.first.first] * rows[link.first.second] * link.second.selectivity,
                      kMostRows);
    };
    const auto best = *std::ranges::min_element(
        links, {}, [&](const auto& link) { return std::pair(!link.second.hashed, output(link)); });
    const auto [a, b] = best.first;
    steps.push_back(rows[a] >= rows[b] ? JoinStep{a, b} : JoinStep{b, a});
    const auto joined = [a = a, b = b](size_t tree) { return tree == a || tree == b; };
    std::ranges::replace_if(tree_of, joined, rows.size());
    std::erase_if(open, joined);
    open.push_back(rows.size());
    rows.push_back(std::max(output(best), 1.0));
  }
  return steps;
}

}  // namespace

std::vector<JoinStep> OrderJoins(const JoinGraph& graph) {
  return graph.rows.size() <= kMaxExhaustive ? ExhaustiveSearch(graph).Run() : GreedySearch(graph);
}

}  // namespace qe
