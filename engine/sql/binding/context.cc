#include "engine/sql/binding/context.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/time_zone.h"

namespace qe::sql {

std::string NamedQueries::UniquePlanName(const std::string& name) {
  std::string unique = name;
  for (size_t number = plan_names.size(); !plan_names.insert(unique).second; ++number)
    unique = fmt::format("{}_{}", name, number + 1);
  return unique;
}

const TimeZone* SessionZoneOf(const BindOptions& options) {
  const TimeZone& zone = TimeZoneNamed(options.time_zone, {});
  return zone.name() != "UTC" ? &zone : nullptr;
}

OperatorPtr MakeBound(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                      Order order) {
  OperatorPtr op = MakeOperator(std::move(payload), std::move(inputs), span, order);
  if (op->properties().depth > kMaxBoundDepth) {
    Fail(ErrorCategory::kLimit, span, "a query's plan may be at most {} operators deep",
         kMaxBoundDepth);
  }
  return op;
}

}  // namespace qe::sql
