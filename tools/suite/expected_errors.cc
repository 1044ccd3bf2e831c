#include "tools/suite/expected_errors.h"

#include <algorithm>
#include <vector>

#include "re2/re2.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/session/status.h"

namespace qe::suite {
namespace {

// The categories of qe's errors that can stand for the error with this message of DataFusion's.
std::vector<ErrorCategory> CategoriesFor(const std::string& message) {
  using enum ErrorCategory;
  static const RE2 kRefusal("feature is not implemented");
  static const RE2 kPlanning(
      "SQL error|ParserError|Error during planning|Schema error|type_coercion");
  // The optimizer's rule computes constant expressions.
  static const RE2 kRunning(
      "Execution error|Arrow error|simplify_expressions|Cast error|Cannot cast string|"
      "Error parsing|[Dd]ivide by zero|overflow");
  if (RE2::PartialMatch(message, kRefusal)) return {kUnsupported, kParse, kBind};
  if (RE2::PartialMatch(message, kPlanning)) return {kParse, kBind};
  if (RE2::PartialMatch(message, kRunning)) return {kRuntime};
  return {kBind, kRuntime};
}

}  // namespace

void ExpectedErrors::NoteFailure(const Record& record) {
  static const RE2 kCreation(
      R"re((?i)^\s*create\s+(?:\w+\s+)*?(?:table|view)\s+(?:if not exists\s+)?"?(\w+))re");
  if (std::string name; RE2::PartialMatch(record.sql, kCreation, &name))
    missing_tables_.insert(Lowercase(name));
}

std::optional<std::string> ExpectedErrors::Compare(const Record& record,
                                                   const absl::Status& status) const {
  if (status.ok()) return "expected an error";
  const std::string diagnostic(status.message());
  const Error error = DetailsOf(status);
  static const RE2 kUnknownTable(R"(^unknown table '(\w+)')");
  if (std::string name; RE2::PartialMatch(error.what(), kUnknownTable, &name) &&
                        missing_tables_.contains(Lowercase(name)))
    return "expected another error than that of a table which could not be created\n" + diagnostic;

  const std::vector<ErrorCategory> allowed = CategoriesFor(record.error_message);
  if (std::ranges::count(allowed, error.category()) > 0) return std::nullopt;
  const auto name_of = [](ErrorCategory category) { return std::string(NameOf(category)); };
  return fmt::format("expected an error of the category {}\n{}", Joined(allowed, " or ", name_of),
                     diagnostic);
}

}  // namespace qe::suite
