// Label matchers, and the regular expressions of PromQL.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/source.h"
#include "engine/types/labels.h"

namespace re2 {
class RE2;
}

namespace qe::promql {

// Compiles a pattern for matching a whole text, in which `.` also matches a line feed. Returns null
// if it is malformed.
std::shared_ptr<const re2::RE2> CompileRegex(std::string_view pattern);

enum class MatchOp : uint8_t { kMatches, kNotMatches, kNotEqual, kEqual };
inline constexpr std::array<std::string_view, 4> kMatchSymbols = {"=~", "!~", "!=", "="};

class Matcher {
 public:
  // Throws a `parse` error at `span` for a malformed pattern.
  Matcher(std::string label, MatchOp op, std::string text, Span span = {});

  const std::string& label() const { return label_; }
  MatchOp op() const { return op_; }
  std::string_view symbol() const { return kMatchSymbols[static_cast<size_t>(op_)]; }
  const std::string& text() const { return text_; }
  bool is_negative() const { return op_ == MatchOp::kNotEqual || op_ == MatchOp::kNotMatches; }

  // An absent label's value is empty.
  bool Accepts(std::string_view value) const;

  bool operator==(const Matcher& other) const {
    return label_ == other.label_ && op_ == other.op_ && text_ == other.text_;
  }

 private:
  std::string label_;
  MatchOp op_;
  std::string text_;
  std::shared_ptr<const re2::RE2> regex_;
};

bool AllAccept(std::span<const Matcher> matchers, const Labels& labels);

}  // namespace qe::promql
