// Reads plan text: a header, the tables, a tree of operators, and `end`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/catalog/series_schema.h"
#include "engine/catalog/series_source.h"
#include "engine/plan/model/plan.h"
#include "engine/plan/text/table_text.h"
#include "engine/types/sample.h"

namespace qe {

// The series of a PromQL plan's header: its files, and those that it spells out.
struct SeriesInHeader {
  std::vector<SeriesSource> paths;
  std::vector<TimeSeries> series;
};

// `open_table` makes each table of the header available, and returns it with its statistics;
// `open_series` does so for the series. The result is valid, and its spans point into `text`.
Plan ReadPlan(std::string_view text, absl::FunctionRef<TableSchemaPtr(TableInHeader)> open_table,
              absl::FunctionRef<SeriesSchemaPtr(SeriesInHeader)> open_series,
              std::span<const Function* const> added_functions = {});

}  // namespace qe
