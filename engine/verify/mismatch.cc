#include "engine/verify/mismatch.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace qe {
namespace {

std::string Marked(char mark, const Outcome& outcome, const Rows& other,
                   std::span<const Column> columns) {
  constexpr size_t kMostShown = 10;
  if (const auto* error = std::get_if<std::string>(&outcome))
    return fmt::format("{} error: {}\n", mark, Printable(*error));
  const Rows surplus = Surplus(std::get<Rows>(outcome), other);
  std::string text;
  for (size_t i = 0; i < std::min(surplus.size(), kMostShown); ++i)
    text += fmt::format("{} {}\n", mark, PrintRow(surplus[i], columns));
  if (surplus.size() > kMostShown)
    text += fmt::format("{} and {} more\n", mark, surplus.size() - kMostShown);
  return text;
}

}  // namespace

Outcome OutcomeOf(absl::FunctionRef<ColumnarBatch()> run) {
  try {
    return RowsOf(run());
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kRuntime &&
        error.category() != ErrorCategory::kUnsupported)
      throw;
    return error.what();
  }
}

std::optional<std::string> CompareOutcomes(
    const Outcome& expected, const Outcome& actual,
    absl::FunctionRef<std::optional<std::string>(const Rows&)> compare_rows) {
  const auto* expected_error = std::get_if<std::string>(&expected);
  if (const auto* rows = std::get_if<Rows>(&actual)) {
    if (expected_error == nullptr) return compare_rows(*rows);
    return "it succeeds, and should fail with: " + *expected_error;
  }
  if (expected_error != nullptr) return std::nullopt;
  return "it should succeed, and fails with: " + std::get<std::string>(actual);
}

std::string DiffOutcomes(const Outcome& expected, const Outcome& actual,
                         std::span<const Column> columns) {
  const auto rows_of = [](const Outcome& outcome) {
    return outcome.index() == 0 ? std::get<Rows>(outcome) : Rows();
  };
  const Rows right = rows_of(expected);
  const Rows wrong = rows_of(actual);
  std::string text = Marked('-', expected, wrong, columns) + Marked('+', actual, right, columns);
  const auto [a, b] = std::ranges::mismatch(right, wrong);
  if (!text.empty() || a == right.end()) return text;
  return fmt::format("- {1} as row {0}\n+ {2} as row {0}\n", a - right.begin() + 1,
                     PrintRow(*a, columns), PrintRow(*b, columns));
}

std::string SpellPath(size_t threads, VectorSettings settings) {
  return fmt::format("--threads {} --morsel-size {} --vector-size {}{}{}", threads,
                     settings.morsel_size, settings.vector_size,
                     settings.stress == 0 ? "" : fmt::format(" --stress {}", settings.stress),
                     settings.spills ? " --spill" : "");
}

}  // namespace qe
