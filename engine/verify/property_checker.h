// Watches the oracle, and holds each operator's derived properties to its real rows.
#pragma once

#include <optional>
#include <string>

#include "engine/interpreter/interpreter.h"

namespace qe {

class PropertyChecker final : public Observer {
 public:
  // The oracle is stopped with a `limit` error when `steps` run out.
  explicit PropertyChecker(uint64_t& steps) : steps_(steps) {}

  void Worked(size_t steps) override;
  void Emitted(const Operator& op, std::span<const Row> rows) override;
  void Raised(const Operator& op) override;

  // The most rows that one operator gave.
  size_t most_rows() const { return most_rows_; }
  // The first property that did not hold.
  const std::optional<std::string>& breach() const { return breach_; }
  // Whether the breach is at a Ref. A Ref keeps what was proven of an earlier plan for its rows, so
  // a breach there means that a rule has changed those rows.
  bool is_at_ref() const { return is_at_ref_; }

 private:
  void Note(const Operator& op, const std::string& breach);
  void CheckColumn(const Operator& op, size_t index, std::span<const Row> rows);
  void CheckKey(const Operator& op, std::span<const ColumnId> key, std::span<const Row> rows);

  uint64_t& steps_;
  size_t most_rows_ = 0;
  std::optional<std::string> breach_;
  bool is_at_ref_ = false;
};

}  // namespace qe
