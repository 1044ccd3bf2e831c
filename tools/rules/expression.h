// A PromQL expression in a YAML file, and how it is run.
#pragma once

#include <string>
#include <vector>

#include "engine/promql/ast.h"
#include "engine/session/session.h"
#include "engine/storage/series_storage.h"
#include "tools/rules/yaml/document.h"

namespace qe::alerting {

struct Expression {
  // Throws an Error, placed in the file, unless the node holds a query that binds.
  Expression(YamlNode yaml, const promql::Features& features);

  YamlNode node;
  promql::ast::Evaluate parsed;
  std::vector<std::vector<promql::Matcher>> selectors;
  // False if it may read samples after its own time, as @ and a negative offset can, or may ask for
  // the query's times, as step() does. A range query would then differ from a series of instants.
  bool runs_as_range = true;
};

// Runs queries on a set of series, which may change between them. A failure is an Error.
class Querier {
 public:
  // The session lends its threads and its limits.
  Querier(Session& session, SeriesStoragePtr series, const promql::Options& options)
      : session_(session), series_(std::move(series)), options_(options) {}

  // A scalar comes back as a series without labels. The Error is placed in the expression's file.
  std::vector<TimeSeries> Run(const Expression& expression, promql::RequestTimes times) const;
  std::vector<TimeSeries> Run(const std::string& text, int64_t time) const;

 private:
  std::vector<TimeSeries> Run(promql::ast::Evaluate query, const std::string& text,
                              promql::RequestTimes times) const;

  Session& session_;
  SeriesStoragePtr series_;
  promql::Options options_;
};

}  // namespace qe::alerting
