// Binds SUMMARIZE: one pass of aggregates over a table, turned into a row for each of its columns.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

Relation BindSummarize(const Relation& source, Span span, BindContext& context);

}  // namespace qe::sql
