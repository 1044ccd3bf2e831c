// A plan with all that it takes to print or run it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/base/source.h"
#include "engine/catalog/file_source.h"
#include "engine/catalog/series_source.h"
#include "engine/optimizer/premises.h"
#include "engine/plan/model/plan.h"
#include "engine/storage/table.h"

namespace qe {

struct Query {
  Plan plan;
  Source source;  // What the plan's spans point into.
  // Snapshots: the plan's proofs rest on their statistics, so later changes must not show.
  Tables tables;
  std::map<std::string, FileSource> paths;  // Of the tables that are files, by name.
  std::vector<SeriesSource> series_paths;   // If the series are just those of some files.
  // The observed facts that the plan rests on. If that was not worked out, it may be any of them.
  std::optional<Premises> premises;

  const OperatorPtr& WithoutExplain() const {
    return plan.root->As<Explain>() != nullptr ? plan.root->input() : plan.root;
  }
  Query WithPlan(Plan other, std::optional<Premises> its_premises = std::nullopt) const {
    return {std::move(other), source, tables, paths, series_paths, std::move(its_premises)};
  }

  std::vector<TableSchemaPtr> Schemas() const;
  std::vector<ObservedFact> PremisesOn(const TableSchema& table) const;
};

// Plan text, which Session::ReadPlan reads back. A table that is no file comes with its rows,
// and likewise series. `with_rows` = false gives each table's facts and estimates in their place.
std::string PrintQuery(const Query& query, bool with_rows = true);

// Prints the table's definition and rows, as they stand in plan text.
std::string PrintTable(const Table& table);

}  // namespace qe
