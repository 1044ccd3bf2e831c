// The warnings and infos that come with an answer.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "engine/types/labels.h"

namespace qe::promql {

// A place in the query's own text, counted from 1. A plan keeps it, since the text does not travel
// with the plan.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;

  auto operator<=>(const Position&) const = default;
};

// For an annotation of an expression, which has no place in plan text.
inline constexpr Position kNoPosition{0, 0};

// Each text is kept once, with its first position, so the order in which they come does not show.
// Several threads may add to it at once.
class Annotations {
 public:
  void Warn(const std::string& text, Position at) { Add(warnings_, text, at); }
  void Inform(const std::string& text, Position at) { Add(infos_, text, at); }

  // These two take a parameter's values at all steps, and cite the extremes.
  void CheckQuantiles(std::span<const double> quantiles, Position at);
  void CheckRatios(std::span<const double> ratios, Position at);
  // Checks the name of a series for which rate or increase gave a value.
  void CheckCounterName(const Labels& series, Position at);
  // These three name the metric if its removal is delayed.
  void WarnOfBound(const Labels& series, Naming naming, Position at);
  void InformOfRepair(const Labels& histogram, Naming naming, Position at);
  void InformOfNans(std::string_view effect, const Labels& histogram, Naming naming, Position at);

  std::vector<std::string> Warnings() const { return Messages("warning", warnings_); }
  std::vector<std::string> Infos() const { return Messages("info", infos_); }

 private:
  using Texts = std::map<std::string, Position>;

  void Add(Texts& texts, const std::string& text, Position at);
  static std::vector<std::string> Messages(std::string_view level, const Texts& texts);

  std::mutex mutex_;
  Texts warnings_;
  Texts infos_;
};

}  // namespace qe::promql
