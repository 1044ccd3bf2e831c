// A failed Status as a Python exception.
#pragma once

#include <utility>

#include "absl/status/statusor.h"

#include "engine/session/status.h"

namespace qe::python {

// Raises the exception of qe.errors for the status's category. The caller holds the GIL.
[[noreturn]] void Raise(const absl::Status& status);

inline void Checked(const absl::Status& status) {
  if (!status.ok()) Raise(status);
}

template <typename T>
T Checked(absl::StatusOr<T> made) {
  Checked(made.status());
  return *std::move(made);
}

}  // namespace qe::python
