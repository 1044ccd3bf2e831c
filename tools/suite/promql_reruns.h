// The other ways in which Prometheus's own tests ask an instant query, for the same answer.
#pragma once

#include <string>
#include <vector>

#include "tools/suite/promql_script.h"

namespace qe::suite {

struct Rerun {
  std::string query;
  EvalTimes times;  // Of a range query, the middle step counts.
};

// The query pinned by `@` and asked at other times, and each form as a range query.
std::vector<Rerun> RerunsOf(const Eval& eval);

// Returns the middle step of a range query's result, as an instant query would have given it.
PromqlResult MiddleStepOf(const PromqlResult& matrix, const EvalTimes& times,
                          PromqlResult::Type type);

}  // namespace qe::suite
