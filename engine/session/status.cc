#include "engine/session/status.h"

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>
#include <string>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"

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

// Where two categories share a code, the first stands for it.
constexpr std::array kCategories = {ErrorCategory::kBind,        ErrorCategory::kParse,
                                    ErrorCategory::kUnsupported, ErrorCategory::kRuntime,
                                    ErrorCategory::kInput,       ErrorCategory::kLimit,
                                    ErrorCategory::kInternal};

// Each part of an error travels as a payload of its status.
absl::Status WithDetails(absl::StatusCode code, const Error& error) {
  absl::Status status(code, error.Diagnostic());
  const auto set = [&](const char* key, const std::string& text) {
    status.SetPayload(key, absl::Cord(text));
  };
  set("qe/category", std::string(NameOf(error.category())));
  set("qe/message", error.what());
  if (!error.hint().empty()) set("qe/hint", error.hint());
  if (const std::optional<Place>& place = error.place()) {
    set("qe/file", place->file);
    set("qe/line", std::to_string(place->line));
    set("qe/column", std::to_string(place->column));
    set("qe/excerpt", place->excerpt);
  }
  return status;
}

// Made at start-up, since a copy of it allocates nothing.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const absl::Status kOutOfMemoryStatus =
    WithDetails(absl::StatusCode::kResourceExhausted, {ErrorCategory::kLimit, "out of memory"});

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
  return WithDetails(CodeOf(error.category()), source != nullptr ? error.In(*source) : error);
}

absl::Status StatusOf(const Stopped& stopped, const Source* source) {
  const Error error(ErrorCategory::kLimit, stopped.reason);
  return WithDetails(stopped.cancelled ? absl::StatusCode::kCancelled : CodeOf(error.category()),
                     source != nullptr ? error.In(*source) : error);
}

Error DetailsOf(const absl::Status& status) {
  const auto get = [&](const char* key) {
    return std::string(status.GetPayload(key).value_or(absl::Cord()));
  };
  const std::string name = get("qe/category");
  const auto* found = std::ranges::find_if(kCategories, [&](ErrorCategory category) {
    return name.empty() ? CodeOf(category) == status.code() : NameOf(category) == name;
  });
  const ErrorCategory category = found != kCategories.end() ? *found : ErrorCategory::kInternal;
  if (name.empty()) return {category, std::string(status.message())};
  Place place{.file = get("qe/file"), .excerpt = get("qe/excerpt")};
  if (absl::SimpleAtoi(get("qe/line"), &place.line) &&
      absl::SimpleAtoi(get("qe/column"), &place.column)) {
    return {category, get("qe/message"), std::move(place), get("qe/hint")};
  }
  return {category, get("qe/message"), std::nullopt, get("qe/hint")};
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
