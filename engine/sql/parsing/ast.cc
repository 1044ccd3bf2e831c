#include "engine/sql/parsing/ast.h"

#include <array>

namespace qe::sql {

std::string_view NameOf(JoinType type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"INNER", "LEFT", "RIGHT", "CROSS", "FULL", "LEFT SEMI",
                                       "LEFT ANTI", "RIGHT SEMI", "RIGHT ANTI"});
  return kNames[static_cast<size_t>(type)];
}

std::string_view NameOf(SetOperator op) {
  constexpr auto kNames = std::to_array<std::string_view>({"UNION", "INTERSECT", "EXCEPT"});
  return kNames[static_cast<size_t>(op)];
}

std::string_view NameOf(ObjectKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"TABLE", "VIEW", "INDEX"});
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace qe::sql
