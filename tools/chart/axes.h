// The two axes of a chart. Each maps its values to SVG coordinates, and puts ticks at round ones.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace qe::tools {

// The shortest round duration, such as 15s, 5m or 6h, of which `count` cover `length`. Both
// durations count milliseconds.
int64_t RoundDuration(int64_t length, int64_t count);

class TimeAxis {
 public:
  // The times from `first` to `last` lie from `left` to `right`.
  TimeAxis(int64_t first, int64_t last, double left, double right);

  double X(int64_t time) const;
  // A vertical line at each tick.
  std::string Grid(double top, double bottom) const;
  // Times in UTC, with the date on a second line wherever it changes.
  std::string Labels(double baseline) const;

 private:
  int64_t first_;
  int64_t last_;
  double left_;
  double right_;
  int64_t tick_step_;
  std::vector<int64_t> ticks_;
};

class ValueAxis {
 public:
  // Covers the finite values from `least` to `most`, widened to round ones.
  ValueAxis(double least, double most, double top, double bottom);

  // An infinity lies at the edge.
  double Y(double value) const;
  // A horizontal line at each tick, with its value before it.
  std::string Grid(double left, double right) const;

 private:
  // A long double holds the distance between any two doubles.
  long double tick_step_;
  long double first_tick_;  // In steps from zero.
  int intervals_;
  double top_;
  double bottom_;
};

}  // namespace qe::tools
