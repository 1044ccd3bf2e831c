#include "tools/bench/answer.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/base/error.h"
#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "engine/io/csv/records.h"
#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe::tools::bench {
namespace {

constexpr double kRelativeTolerance = 1e-12;

std::optional<size_t> FirstWrongColumn(const Result& result, size_t row, const AnswerRow& expected,
                                       double tolerance) {
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!CellAgrees(result.At(row, i), result.columns[i].type, expected[i], tolerance)) return i;
  }
  return std::nullopt;
}

// The result columns that ORDER BY names; nullopt if it also sorts by something else.
std::optional<std::vector<size_t>> SortColumns(const Operator& plan) {
  const Operator* op = &plan;
  while (op->As<Limit>() != nullptr || op->As<Project>() != nullptr || op->As<With>() != nullptr)
    op = op->inputs().back().get();
  std::vector<size_t> positions;
  const Sort* sort = op->As<Sort>();
  if (sort == nullptr) return positions;
  const std::vector<Column>& columns = plan.columns();
  for (const SortKey& key : sort->keys) {
    const Column* column = key.expr.AsColumn();
    const auto found = column != nullptr ? std::ranges::find(columns, *column) : columns.end();
    if (found == columns.end()) return std::nullopt;
    positions.push_back(found - columns.begin());
  }
  return positions;
}

std::string DescribeDifference(const Result& result, size_t row, const AnswerRow& expected,
                               double tolerance) {
  const size_t i = *FirstWrongColumn(result, row, expected, tolerance);
  const Value value = result.At(row, i);
  return Printable(fmt::format(
      "row {}, column {}: qe has {}, not {}", row + 1, result.columns[i].name,
      value.is_null() ? "NULL" : Quote(FormatValue(value, result.columns[i].type), '\''),
      expected[i] ? Quote(*expected[i], '\'') : "NULL"));
}

}  // namespace

bool CellAgrees(const Value& value, DataType type, const std::optional<std::string>& expected,
                double tolerance) {
  if (value.is_null() || !expected) return value.is_null() && !expected;
  if (type == kDouble) {
    const std::optional<double> number = ParseDouble(*expected);
    if (!number) return false;
    if (!std::isfinite(*number)) return OrderedBits(*number) == OrderedBits(value.real());
    return std::abs(value.real() - *number) <= tolerance + kRelativeTolerance * std::abs(*number);
  }
  if (IsNumeric(type)) {
    // Read at its own scale: reading it as `type` would round a difference away.
    const std::optional<TypedValue> number = ParseNumber(*expected);
    return number && number->type != kDouble &&
           CompareDecimals(value.integer(), type.scale, number->value.integer(),
                           number->type.scale) == 0;
  }
  return ParseValue(*expected, type) == value;
}

uint64_t Checksum(const Result& result) {
  uint64_t checksum = 0;
  // By line, so that it does not depend on how many rows come in one piece.
  WriteResult(result, ResultFormat::kCsv, [&](std::string_view lines) {
    while (!lines.empty()) {
      const std::string_view line = lines.substr(0, lines.find('\n') + 1);
      checksum = HashCombine(checksum, HashBytes(line));
      lines.remove_prefix(line.size());
    }
  });
  return checksum;
}

Answer ParseAnswer(const std::string& name, std::string_view text, char delimiter) try {
  CsvRecords records(text, {.delimiter = delimiter}, 0);
  Answer answer{.columns = records.Next().size()};
  while (records.position() < text.size()) {
    const size_t begin = records.position();
    AnswerRow& row = answer.rows.emplace_back();
    for (const TextField& field : records.Next()) {
      row.emplace_back();
      if (field.quoted || !field.text.empty()) row.back() = field.text;
    }
    if (row.size() != answer.columns)
      throw TextFault{begin, begin, fmt::format("expected {} fields", answer.columns)};
  }
  return answer;
} catch (const TextFault& fault) {
  throw Error(ErrorCategory::kInput, fault.message, Locate(name, text, fault.begin, fault.end));
}

std::optional<std::string> FindDifference(const Operator& plan, const Result& result,
                                          const Answer& expected) {
  if (result.columns.size() != expected.columns)
    return fmt::format("columns: qe has {}, not {}", result.columns.size(), expected.columns);
  if (result.rows() != expected.rows.size())
    return fmt::format("rows: qe has {}, not {}", result.rows(), expected.rows.size());

  const std::optional<std::vector<size_t>> sort_columns = SortColumns(plan);
  const auto tie = [&](size_t a, size_t b) {
    return sort_columns && std::ranges::all_of(*sort_columns, [&](size_t i) {
             return CompareValues(result.At(a, i), result.At(b, i)) == 0;
           });
  };
  std::deque<size_t> unmatched;  // What is left of qe's current run of tied rows.
  for (size_t row = 0; row < result.rows(); ++row) {
    if (unmatched.empty()) {
      unmatched.push_back(row);
      for (size_t next = row + 1; next < result.rows() && tie(row, next); ++next)
        unmatched.push_back(next);
    }
    const auto match = std::ranges::find_if(unmatched, [&](size_t candidate) {
      return !FirstWrongColumn(result, candidate, expected.rows[row], expected.tolerance);
    });
    if (match == unmatched.end())
      return DescribeDifference(result, unmatched.front(), expected.rows[row], expected.tolerance);
    unmatched.erase(match);
  }
  return std::nullopt;
}

}  // namespace qe::tools::bench
