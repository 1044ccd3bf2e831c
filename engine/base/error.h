// The one exception type. It unwinds inside the engine; the session turns it into a Status.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>

#include "fmt/core.h"

#include "engine/base/source.h"

namespace qe {

enum class ErrorCategory : uint8_t {
  kParse,
  kBind,
  kUnsupported,
  kRuntime,
  kInput,
  kLimit,
  kInternal,  // An invariant of qe's own broke.
};

std::string_view NameOf(ErrorCategory category);

class Error : public std::exception {
 public:
  Error(ErrorCategory category, std::string message, std::optional<Span> span = std::nullopt,
        std::string hint = "");
  // An error in another file than the statement's, such as a CSV file.
  Error(ErrorCategory category, std::string message, Place place, std::string hint = "");

  ErrorCategory category() const { return category_; }
  std::optional<Span> span() const { return span_; }
  const std::optional<Place>& place() const { return place_; }
  const std::string& hint() const { return hint_; }
  // The message alone, without the place, the category or the hint.
  const char* what() const noexcept override { return message_.c_str(); }

  // Returns this error placed at `span`, unless it has a place already.
  Error OrAt(Span span) const;
  // This error with its place looked up. Without a span, it points at the statement's start.
  Error In(const Source& source) const;
  // "FILE:LINE:COL: CATEGORY error: MESSAGE", then the source line, a caret and any hint.
  std::string Diagnostic() const;

 private:
  ErrorCategory category_;
  std::string message_;
  std::optional<Span> span_;
  std::optional<Place> place_;
  std::string hint_;
};

template <typename... Args>
[[noreturn]] void Fail(ErrorCategory category, std::optional<Span> span,
                       fmt::format_string<Args...> format, Args&&... args) {
  throw Error(category, fmt::format(format, std::forward<Args>(args)...), span);
}

// Refuses a feature by its name.
[[noreturn]] void FailUnsupported(Span span, std::string_view feature);

[[noreturn]] void FailInvariant(std::string_view invariant,
                                std::source_location where = std::source_location::current());

// Throws an `internal` error unless the invariant holds. Release builds check it too.
inline void Check(bool holds, std::string_view invariant,
                  std::source_location where = std::source_location::current()) {
  if (!holds) FailInvariant(invariant, where);
}

}  // namespace qe
