// The endpoints query and query_range.
#pragma once

#include <string>
#include <string_view>

#include "engine/promql/ast.h"
#include "engine/session/series_store.h"
#include "engine/session/session.h"
#include "tools/serve/parameters.h"
#include "tools/serve/reply.h"

namespace qe::tools::serve {

// These throw a Refusal for what is wrong with the request.
promql::RequestTimes InstantOf(const RequestParameters& parameters);
promql::RequestTimes RangeOf(const RequestParameters& parameters);

// Parses the value of the parameter `name` as one expression. The statements that a script may
// also hold are refused, which keeps the server read-only.
promql::ast::Evaluate ParseExpression(std::string_view name, const std::string& text);

Reply AnswerQuery(const RequestParameters& parameters, promql::Options options,
                  const OpenedSeries& series, Session& session);

}  // namespace qe::tools::serve
