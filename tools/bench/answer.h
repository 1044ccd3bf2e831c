// Whether two answers agree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/result.h"
#include "engine/plan/model/operator.h"

namespace qe::tools::bench {

// Hashes the result's CSV bytes, so the checksum depends on the order of rows.
uint64_t Checksum(const Result& result);

// Another system's answer, as text. A cell without a value is NULL.
using AnswerRow = std::vector<std::optional<std::string>>;
struct Answer {
  size_t columns = 0;
  std::vector<AnswerRow> rows;
  double tolerance = 0;  // How much further off a DOUBLE may be, absolutely.
};

// Reads CSV. The header only gives the number of columns.
Answer ParseAnswer(const std::string& name, std::string_view text, char delimiter = '|');

// Whether one of qe's values is what `expected` says, by the rules of FindDifference.
bool CellAgrees(const Value& value, DataType type, const std::optional<std::string>& expected,
                double tolerance);

// The first place where `expected` is not `result`, which the bound `plan` gave. Rows that tie
// under the plan's ORDER BY may come in any order. A DOUBLE may be off by one part in 10^12, since
// other systems round at each step of a sum; every other value must be equal.
std::optional<std::string> FindDifference(const Operator& plan, const Result& result,
                                          const Answer& expected);

}  // namespace qe::tools::bench
