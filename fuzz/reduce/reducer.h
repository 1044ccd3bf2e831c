// Shrinks a script, query and data together, by edits to its syntax trees.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

#include "engine/base/error.h"
#include "engine/types/language.h"

namespace qe::fuzz {

using Predicate = absl::FunctionRef<bool(const std::string& script)>;

// The reducers throw this if a script is no longer interesting once it is formatted.
struct NotReducible : Error {
  NotReducible()
      : Error(ErrorCategory::kInput,
              "the failure is gone once the script is formatted, so it cannot be reduced") {}
};

// Formats `script`, which must parse, and then keeps each edit that makes it smaller while
// `is_interesting` holds, until none does. The edits know nothing of types or names: one that
// breaks the script fails the predicate. Nothing is run but the parser.
std::string ReduceSql(const std::string& file, std::string_view script, Predicate is_interesting);
std::string ReducePromql(const std::string& file, std::string_view text, Predicate is_interesting);

inline std::string Reduce(Language language, const std::string& file, std::string_view script,
                          Predicate is_interesting) {
  return (language == Language::kSql ? ReduceSql : ReducePromql)(file, script, is_interesting);
}

}  // namespace qe::fuzz
