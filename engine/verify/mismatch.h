// What the verifier found wrong.
#pragma once

#include <string>
#include <variant>

#include "engine/vectorized/settings.h"
#include "engine/verify/contract.h"

namespace qe {

// Rows, or the message of a runtime error or of a refused sample.
using Outcome = std::variant<Rows, std::string>;

Outcome OutcomeOf(absl::FunctionRef<ColumnarBatch()> run);

// Which of several errors comes first may depend on the plan, so only failing as such is compared.
std::optional<std::string> CompareOutcomes(
    const Outcome& expected, const Outcome& actual,
    absl::FunctionRef<std::optional<std::string>(const Rows&)> compare_rows);

// Lines that start with - for what only `expected` has, and with + for what only `actual` has. If
// that is nothing, they show the first place where the order differs.
std::string DiffOutcomes(const Outcome& expected, const Outcome& actual,
                         std::span<const Column> columns);

// The options that make qe-run take such a path.
std::string SpellPath(size_t threads, VectorSettings settings);

struct Mismatch {
  enum class Kind : uint8_t {
    kPlan,       // On the oracle, a plan differs from the bound plan.
    kEngine,     // On one plan, the vectorized engine differs from the oracle.
    kProperty,   // A derived property does not hold.
    kInvariant,  // An internal error.
    kStep,       // On the oracle, a PromQL range query differs from its instant queries.
  };

  Kind kind;
  std::string text;  // Names the plan and the difference, and then prints the plan.
  OperatorPtr plan;  // Null if the optimizer broke.
  // For kPlan, kEngine and kStep.
  Outcome expected;
  Outcome actual;
  // For kEngine.
  size_t threads = 1;
  VectorSettings settings;
};

}  // namespace qe
