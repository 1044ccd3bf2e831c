#include "engine/base/error.h"

#include "engine/base/text.h"

namespace qe {

std::string_view NameOf(ErrorCategory category) {
  switch (category) {
    case ErrorCategory::kParse: return "parse";
    case ErrorCategory::kBind: return "bind";
    case ErrorCategory::kUnsupported: return "unsupported";
    case ErrorCategory::kRuntime: return "runtime";
    case ErrorCategory::kInput: return "input";
    case ErrorCategory::kLimit: return "limit";
    case ErrorCategory::kInternal: break;
  }
  return "internal";
}

Error::Error(ErrorCategory category, std::string message, std::optional<Span> span,
             std::string hint)
    : category_(category), message_(std::move(message)), span_(span), hint_(std::move(hint)) {}

Error::Error(ErrorCategory category, std::string message, Place place, std::string hint)
    : category_(category),
      message_(std::move(message)),
      place_(std::move(place)),
      hint_(std::move(hint)) {}

Error Error::OrAt(Span span) const {
  Error placed = *this;
  placed.span_ = span_.value_or(span);
  return placed;
}

Error Error::In(const Source& source) const {
  Error placed = *this;
  if (!place_) placed.place_ = source.PlaceOf(span_.value_or(Span{}));
  return placed;
}

std::string Error::Diagnostic() const {
  std::string text = fmt::format("{} error: {}", NameOf(category_), Printable(message_));
  if (place_) {
    text = fmt::format("{}:{}:{}: {}\n{}", Printable(place_->file), place_->line, place_->column,
                       text, place_->excerpt);
  }
  if (!hint_.empty()) text += '\n' + Printable(hint_);
  return text;
}

void FailUnsupported(Span span, std::string_view feature) {
  Fail(ErrorCategory::kUnsupported, span, "{} is not supported", feature);
}

void FailInvariant(std::string_view invariant, std::source_location where) {
  const std::string_view path = where.file_name();
  Fail(ErrorCategory::kInternal, std::nullopt, "broken invariant: {} ({}:{})", invariant,
       path.substr(path.rfind('/') + 1), where.line());
}

}  // namespace qe
