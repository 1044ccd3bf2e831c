// What differs between the kinds of hash join: how left rows meet right rows that are in memory.
// Whether those are all the right rows, or one partition or block of them, is not its concern.
#pragma once

#include <memory>
#include <optional>

#include "engine/vectorized/batch.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

struct ProbeNotes {
  // If given, the right rows are one block of several, and a left row may have its match in
  // another. The probe then emits only matching pairs, and sets this byte for each left row that
  // has one. A join that emits only left rows emits nothing.
  uint8_t* matched = nullptr;
  // Set to the left row whose error the probe raises.
  std::optional<size_t> failed_row;
};

class Matcher {
 public:
  virtual ~Matcher() = default;

  // Returns whether more rows are wanted. Threads may call it at once.
  virtual bool Probe(Batch& left, ProbeNotes& notes, Consumer emit) = 0;

  struct RightRows {
    const HeldRows* held = nullptr;
    CountedVector<uint32_t> rows;
  };
  // For a FULL join, the right rows that no probe has matched.
  virtual RightRows UnmatchedRight() const { return {}; }
};

// `right` is laid out as JoinInputs::right is.
using BuildMatcher =
    absl::FunctionRef<std::unique_ptr<Matcher>(HeldRows right, const Threads& threads)>;

}  // namespace qe::vectorized
