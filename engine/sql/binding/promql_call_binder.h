// Binds the arguments of the table function promql.
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/sql/binding/context.h"

namespace qe::sql {

bool IsPromqlCall(const TableRef& table);
PromqlCall BindPromqlCall(const TableRef& call, BindContext& context);

}  // namespace qe::sql
