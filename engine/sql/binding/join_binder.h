// Binds one join: its condition, its operator, and the names that it leaves in scope.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// These two do not look at the clause's table, for which `right` stands.
Relation BindPlainJoin(Relation left, Relation right, const JoinClause& clause,
                       BindContext& context, Scope::Enclosing enclosing);
// `right` was bound as a subquery of `left`.
Relation BindLateralJoin(Relation left, Relation right, const JoinClause& clause,
                         BindContext& context, Scope::Enclosing enclosing);

}  // namespace qe::sql
