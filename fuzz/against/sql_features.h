// The parts of SQL that a query uses, under the names that an engine's builder gives to --without.
//
// They are read from the plan, so a RIGHT JOIN is `join/left`. What nearly every query has, such as
// a scan or a BIGINT, has no name.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/plan/model/operator.h"

namespace qe::fuzz {

using SqlFeatures = std::set<std::string>;

// A query has this feature if qe raises an error on it, which its plan alone does not tell.
inline constexpr const char* kErrorsFeature = "errors";
// A sort key may be NULL, and NULLs go where qe puts them by default: after all other values. Only
// a query's own text can have this feature, since emitted SQL always says where they go.
inline constexpr const char* kDefaultNullOrderFeature = "default-null-order";

SqlFeatures SqlFeaturesOf(const Operator& plan);
SqlFeatures AllSqlFeatures();

// The features that an engine is not asked about.
class LeftOut {
 public:
  // Takes a feature, such as `window/rank`, or a whole group, such as `window`. Case is ignored.
  // Returns what is wrong, if the name is neither.
  std::optional<std::string> Add(std::string_view name);

  // The first of `features` that is left out.
  std::optional<std::string> FindIn(const SqlFeatures& features) const;
  const std::set<std::string>& names() const { return names_; }

 private:
  std::set<std::string> names_;
};

}  // namespace qe::fuzz
