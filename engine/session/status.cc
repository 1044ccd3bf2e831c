#include "engine/session/status.h"

#include <new>
#include <stdexcept>

namespace qe {
namespace {

absl::StatusCode CodeOf(ErrorCategory category) {
  switch (category) {
    case ErrorCategory::kParse:
    case ErrorCategory::kBind: return absl::StatusCode::kInvalidArgument;
    case ErrorCategory::kUnsupported: return absl::StatusCode::kUnimplemented;
    case ErrorCategory::kRuntime: return absl::StatusCode::kOutOfRange;
    case ErrorCategory::kInput: return absl::StatusCode::kFailedPrecondition;
    case ErrorCategory::kLimit: return absl::StatusCode::kResourceExhausted;
    case ErrorCategory::kInternal: break;
  }
  return absl::StatusCode::kInternal;
}

// Made at start-up, since a copy of it allocates nothing.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const absl::Status kOutOfMemoryStatus = absl::ResourceExhaustedError("limit error: out of memory");

Error ErrorOfException() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCategory::kLimit, "out of memory"};
  } catch (const std::length_error&) {
    return {ErrorCategory::kLimit, "out of memory"};
  } catch (const std::exception& error) {
    return {ErrorCategory::kInternal, fmt::format("unexpected exception: {}", error.what())};
  } catch (...) {
    return {ErrorCategory::kInternal, "unexpected exception"};
  }
}

}  // namespace

absl::Status StatusOf(const Error& error, const Source* source) {
  return {CodeOf(error.category()), (source != nullptr ? error.In(*source) : error).Diagnostic()};
}

absl::Status StatusOf(const Stopped& stopped, const Source* source) {
  const absl::Status status = StatusOf(Error(ErrorCategory::kLimit, stopped.reason), source);
  return stopped.cancelled ? absl::CancelledError(status.message()) : status;
}

absl::Status StatusOfException(const Source* source) noexcept try {
  try {
    throw;
  } catch (const Stopped& stopped) {
    return StatusOf(stopped, source);
  } catch (...) {
    return StatusOf(ErrorOfException(), source);
  }
} catch (...) {
  return kOutOfMemoryStatus;
}

}  // namespace qe
