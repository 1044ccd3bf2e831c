#include "tools/rules/template/go_format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "fmt/format.h"
#include "utf8proc.h"

#include "engine/base/error.h"
#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"

namespace qe::alerting {
namespace {

constexpr int kMaxFormatWidth = 1'000'000;

// What stands between a % and the end of its verb.
struct Directive {
  std::string flags;
  int width = 0;
  std::optional<int> precision;
  std::string verb = "v";

  bool Has(char flag) const { return flags.find(flag) != std::string::npos; }
  bool IsAnyOf(std::string_view verbs) const { return verbs.find(verb) != std::string::npos; }
};

std::string Padded(const std::string& text, const Directive& directive, bool allows_zeros = true) {
  const size_t room = std::max<int64_t>(
      directive.width - std::ssize(text) + std::ranges::count_if(text, IsUtf8Continuation), 0);
  if (directive.Has('-')) return text + std::string(room, ' ');
  return std::string(room, directive.Has('0') && allows_zeros ? '0' : ' ') + text;
}

// Zeros go between the sign and the digits.
std::string PaddedNumber(bool is_negative, const std::string& digits, Directive directive,
                         bool allows_zeros) {
  const bool shows_plus = directive.Has('+') && directive.verb != "v";
  const std::string sign = is_negative ? "-" : shows_plus ? "+" : directive.Has(' ') ? " " : "";
  if (!directive.Has('0') || !allows_zeros) return Padded(sign + digits, directive, false);
  directive.width -= static_cast<int>(sign.size());
  return sign + Padded(digits, directive);
}

// The fewest digits that read back. Go uses an exponent below 1e-4, and from 1e6 on.
std::string ShortestDigits(double magnitude) {
  if (magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e6)) return FormatPlain(magnitude);
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), magnitude, std::chars_format::scientific).ptr};
}

std::optional<std::string> FormatFloat(double value, const Directive& directive) {
  if (directive.IsAnyOf("bxX"))
    Fail(ErrorCategory::kUnsupported, std::nullopt, "printf's %{} of a float is not supported",
         directive.verb);
  if (!directive.IsAnyOf("veEfFgG")) return std::nullopt;
  if (value == HUGE_VAL && directive.Has(' ')) return PaddedNumber(false, "Inf", directive, false);
  if (std::isinf(value)) return Padded(value > 0 ? "+Inf" : "-Inf", directive, false);
  if (std::isnan(value)) return PaddedNumber(false, "NaN", directive, false);
  const double magnitude = std::abs(value);
  const int precision = directive.precision.value_or(6);
  std::string digits;
  if (directive.IsAnyOf("eE")) {
    digits = fmt::format("{:.{}e}", magnitude, precision);
  } else if (directive.IsAnyOf("fF")) {
    digits = fmt::format("{:.{}f}", magnitude, precision);
  } else {
    digits = directive.precision ? fmt::format("{:.{}g}", magnitude, std::max(precision, 1))
                                 : ShortestDigits(magnitude);
  }
  return PaddedNumber(std::signbit(value), directive.IsAnyOf("EG") ? Uppercase(digits) : digits,
                      directive, true);
}

std::optional<std::string> FormatInteger(int64_t value, const Directive& directive) {
  if (directive.IsAnyOf("qU"))
    Fail(ErrorCategory::kUnsupported, std::nullopt, "printf's %{} of an integer is not supported",
         directive.verb);
  if (directive.verb == "c") {
    std::array<uint8_t, 4> bytes{};
    const bool is_valid = value >= 0 && value <= 0x10FFFF;
    const auto length =
        utf8proc_encode_char(is_valid ? static_cast<int32_t>(value) : 0xFFFD, bytes.data());
    return Padded({bytes.begin(), bytes.begin() + length}, directive);
  }
  if (!directive.IsAnyOf("vdboxX")) return std::nullopt;
  const uint64_t magnitude = value < 0 ? -static_cast<uint64_t>(value) : value;
  const bool is_decimal = directive.IsAnyOf("vd");
  std::string digits = fmt::format(
      fmt::runtime(is_decimal ? "{}" : (directive.Has('#') ? "{:#" : "{:") + directive.verb + '}'),
      magnitude);
  digits.insert(0, std::max<int64_t>(directive.precision.value_or(0) - std::ssize(digits), 0), '0');
  return PaddedNumber(value < 0, digits, directive, !directive.precision);
}

std::optional<std::string> FormatText(std::string text, const Directive& directive) {
  if (!directive.IsAnyOf("vsqxX")) return std::nullopt;
  if (directive.precision) {
    size_t end = 0;
    for (int kept = 0; end < text.size() && kept < *directive.precision; ++kept) {
      for (++end; end < text.size() && IsUtf8Continuation(text[end]);) ++end;
    }
    text.resize(end);
  }
  if (directive.verb == "q" || (directive.verb == "v" && directive.Has('#')))
    text = QuoteString(text);
  if (directive.IsAnyOf("xX")) {
    text = Joined(text, "", [](char c) { return fmt::format("{:02x}", static_cast<uint8_t>(c)); });
    if (directive.verb == "X") text = Uppercase(text);
  }
  return Padded(text, directive);
}

std::string FormatDatum(const Datum& datum, const Directive& directive) {
  if (directive.verb == "T") return Padded(datum.TypeName(), directive);
  using Formatted = std::optional<std::string>;
  const auto format = [&](const Datum& part) { return FormatDatum(part, directive); };
  const Formatted text = std::visit(
      Overloaded{
          [&](std::monostate) -> Formatted {
            return directive.verb == "v" ? "<nil>" : "%!" + directive.verb + "(<nil>)";
          },
          [&](bool value) -> Formatted {
            if (!directive.IsAnyOf("vt")) return std::nullopt;
            return Padded(value ? "true" : "false", directive);
          },
          [&](int64_t value) { return FormatInteger(value, directive); },
          [&](double value) { return FormatFloat(value, directive); },
          [&](const std::string& value) { return FormatText(value, directive); },
          [&](GoTime time) { return FormatText(FormatGoTime(time), directive); },
          [&](GoDuration duration) {
            return directive.verb == "d" ? FormatInteger(duration.nanos, directive)
                                         : FormatText(FormatGoDuration(duration), directive);
          },
          [&](const GoHistogram& value) { return FormatText(value.description, directive); },
          [&](const DatumListPtr& list) -> Formatted {
            return '[' + Joined(*list, " ", format) + ']';
          },
          [&](const DatumMapPtr& map) -> Formatted {
            const bool is_struct = map->kind == DatumMap::Kind::kStruct;
            const std::string members = Joined(map->members, " ", [&](const auto& member) {
              return (is_struct ? "" : format({member.first}) + ':') + format(member.second);
            });
            return is_struct ? '{' + members + '}' : "map[" + members + ']';
          },
      },
      datum.held);
  if (text) return *text;
  Directive plain = directive;
  plain.verb = "v";
  return fmt::format("%!{}({}={})", directive.verb, datum.TypeName(), FormatDatum(datum, plain));
}

class Sprintf {
 public:
  Sprintf(std::string_view format, std::span<const Datum> values)
      : rest_(format), values_(values) {}

  std::string Run() && {
    while (!rest_.empty()) {
      if (Take('%')) {
        AppendDirective();
      } else {
        text_ += rest_[0];
        rest_.remove_prefix(1);
      }
    }
    const auto typed = [](const Datum& value) { return value.TypeName() + '=' + GoText(value); };
    if (!has_indexes_ && next_ < values_.size())
      text_ += "%!(EXTRA " + Joined(values_.subspan(next_), ", ", typed) + ')';
    return std::move(text_);
  }

 private:
  bool Take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int TakeDigits() {
    int number = 0;
    for (; !rest_.empty() && IsDigit(rest_[0]); rest_.remove_prefix(1))
      number = std::min(number * 10 + (rest_[0] - '0'), kMaxFormatWidth);
    return number;
  }

  // [2] makes the second value the next one.
  void TakeIndex() {
    if (!Take('[')) return;
    has_indexes_ = true;
    const size_t index = TakeDigits();
    has_bad_index_ |= !Take(']') || index < 1 || index > values_.size();
    if (!has_bad_index_) next_ = index - 1;
  }

  // A width or a precision, for which * takes the next value.
  int TakeSize(std::string_view complaint) {
    TakeIndex();
    if (!Take('*')) return TakeDigits();
    const int64_t* size = next_ < values_.size() ? values_[next_++].As<int64_t>() : nullptr;
    if (size != nullptr && *size >= -kMaxFormatWidth && *size <= kMaxFormatWidth)
      return static_cast<int>(*size);
    text_ += complaint;
    return 0;
  }

  void AppendDirective() {
    Directive directive;
    has_bad_index_ = false;
    directive.flags = rest_.substr(0, rest_.find_first_not_of("+-# 0"));
    rest_.remove_prefix(directive.flags.size());
    directive.width = TakeSize("%!(BADWIDTH)");
    if (directive.width < 0) directive.flags += '-';
    directive.width = std::abs(directive.width);
    if (rest_.size() > 1 && Take('.')) directive.precision = std::max(TakeSize("%!(BADPREC)"), 0);
    TakeIndex();
    if (rest_.empty()) {
      text_ += "%!(NOVERB)";
      return;
    }
    directive.verb = {rest_.begin(),
                      std::find_if_not(rest_.begin() + 1, rest_.end(), IsUtf8Continuation)};
    rest_.remove_prefix(directive.verb.size());
    if (directive.verb == "%") {
      text_ += '%';
    } else if (has_bad_index_ || next_ >= values_.size()) {
      text_ += "%!" + directive.verb + (has_bad_index_ ? "(BADINDEX)" : "(MISSING)");
    } else {
      text_ += FormatDatum(values_[next_++], directive);
    }
  }

  std::string_view rest_;
  std::span<const Datum> values_;
  size_t next_ = 0;
  bool has_indexes_ = false;
  bool has_bad_index_ = false;
  std::string text_;
};

}  // namespace

std::string GoText(const Datum& datum) { return FormatDatum(datum, {}); }

std::string GoSprint(std::span<const Datum> values) {
  std::string text;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0 && values[i - 1].As<std::string>() == nullptr &&
        values[i].As<std::string>() == nullptr)
      text += ' ';
    text += GoText(values[i]);
  }
  return text;
}

std::string GoSprintf(std::string_view format, std::span<const Datum> values) {
  return Sprintf(format, values).Run();
}

}  // namespace qe::alerting
