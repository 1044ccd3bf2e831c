// Where the engine's exceptions end. A failed Status's message is the whole diagnostic, and
// DetailsOf gives its parts.
#pragma once

#include "absl/status/statusor.h"

#include "engine/base/error.h"
#include "engine/base/watch.h"

namespace qe {

// A broken invariant becomes kInternal; all else is the statement's or the input's fault.
absl::Status StatusOf(const Error& error, const Source* source);
absl::Status StatusOf(const Stopped& stopped, const Source* source);
// Of whatever exception is being handled. Running out of memory is a `limit` error, even if there
// is then none left for the diagnostic.
absl::Status StatusOfException(const Source* source) noexcept;

// The category, message, place and hint of a status that is not OK. One that qe did not make has
// only a message, and the category that its code stands for.
Error DetailsOf(const absl::Status& status);

// Calls `work`. An error without a place of its own gets one in `source`, if that is given.
template <typename Work>
auto Guarded(const Source* source, Work work) {
  using Made = decltype(work());
  using Returned = std::conditional_t<std::is_void_v<Made>, absl::Status, absl::StatusOr<Made>>;
  try {
    if constexpr (std::is_void_v<Made>) {
      work();
      return absl::OkStatus();
    } else {
      return Returned(work());
    }
  } catch (...) {
    return Returned(StatusOfException(source));
  }
}

}  // namespace qe
