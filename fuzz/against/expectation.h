// What any correct engine may answer to a query. That is less than qe promises: SQL leaves open the
// order of ties, the last bits of a float, and whether work that is not needed is done and fails.
#pragma once

#include <optional>

#include "engine/verify/mismatch.h"
#include "fuzz/against/peer.h"
#include "fuzz/against/written_order.h"

namespace qe::fuzz {

class Expectation {
 public:
  Expectation(OperatorPtr bound, const Tables& tables, WrittenOrder written);

  // qe's own error, if it has one.
  const std::optional<std::string>& error() const { return error_; }
  std::optional<Span> error_span() const { return error_span_; }
  // Tries `orders` other orders of the rows, and says whether any changes the answer in more than
  // the order of its ties. If so, no single answer can be expected. That counts only if the query's
  // text gives a reason for it.
  bool IsOpen(size_t orders);

  // Call these two only if there is no error, and the answer is not open.
  std::optional<std::string> FindBreach(const Reply& reply);
  // Whether the last bits of an inexact DOUBLE decide more than the last bits of the answer.
  bool DependsOnRounding();

 private:
  enum class Change : uint8_t { kNone, kRows, kError };

  Change FirstChangeUnder(OperatorPtr (*vary)(const OperatorPtr&, size_t seed), size_t tries);
  Rows Run(const Operator& plan);
  // Replaces each DOUBLE by the first that was seen within its tolerance.
  void Round(Rows& rows, std::span<const Column> columns);

  OperatorPtr bound_;
  const Tables& tables_;
  WrittenOrder written_;
  std::optional<std::string> error_;
  std::optional<Span> error_span_;
  std::optional<Contract> contract_;  // None if rows past a LIMIT fail, or have no end.
  std::vector<double> doubles_;
};

}  // namespace qe::fuzz
