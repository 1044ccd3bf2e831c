#include "engine/session/status.h"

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

}  // namespace

absl::Status StatusOf(const Error& error, const Source* source) {
  return {CodeOf(error.category()), (source != nullptr ? error.In(*source) : error).Diagnostic()};
}

absl::Status StatusOf(const Stopped& stopped, const Source* source) {
  const absl::Status status = StatusOf(Error(ErrorCategory::kLimit, stopped.reason), source);
  return stopped.cancelled ? absl::CancelledError(status.message()) : status;
}

}  // namespace qe
