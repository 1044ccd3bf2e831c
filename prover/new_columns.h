// Columns that the tools here add to a plan.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe::prover {

// Its ids lie between those of the binder and those of the rules, so the plan can still be
// optimized. Mints of different purposes never give the same id.
class NewColumns {
 public:
  enum class Purpose : uint8_t { kConversion, kTieBreaking, kClosing, kClock };

  explicit NewColumns(Purpose purpose)
      : next_((uint32_t{1} << 29) + (static_cast<uint32_t>(purpose) << 24)) {}

  Column New(std::string name, DataType type, std::string binding = "") {
    return {ColumnId{next_++}, std::move(binding), std::move(name), type};
  }

 private:
  uint32_t next_;
};

}  // namespace qe::prover
