// The text that names a series: up{job="api"}, {__name__="up"} or {"http.requests", job="api"}.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/types/labels.h"

namespace qe {

enum class Quoting : uint8_t {
  kExposition,  // Double quotes. \\, \" and \n are escapes, and any other backslash is itself.
  kGo,          // As in a query.
};

// Takes the name off the start of `rest`, or throws a SeriesFault.
Labels TakeSeriesName(std::string_view& rest, Quoting quoting);

// What TakeSeriesName would take from a well-formed line with double quotes, found much faster.
std::string_view SeriesNameAtStart(std::string_view line);

// Gathers one series' labels, and throws a SeriesFault at one that a series cannot have.
class LabelCollector {
 public:
  void Add(std::string name, std::string value, std::string_view at);
  Labels Finish() &&;

 private:
  struct Entry {
    std::string name;
    std::string value;
    std::string_view at;
  };
  std::vector<Entry> entries_;
};

}  // namespace qe
