// printf and format, which fill a template as C's printf and Python's str.format do.
#include "fmt/printf.h"

#include <algorithm>

#include "fmt/args.h"

#include "engine/base/text.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// A DECIMAL is filled in as a DOUBLE.
std::optional<Signature> BindTemplate(std::span<const Argument> arguments) {
  if (arguments.empty()) return std::nullopt;
  std::vector<Parameter> parameters = {kVarchar};
  for (const Argument& argument : arguments.subspan(1)) {
    const bool is_fraction = argument.type.kind == TypeKind::kDecimal && argument.type.scale > 0;
    parameters.push_back(is_fraction ? Parameter(kDouble) : Shape::kAny);
  }
  return BindShapes(parameters, kVarchar, arguments);
}

// A width of a billion would take a gigabyte a row. One that an argument gives cannot be checked.
bool HasModestWidths(std::string_view text, char opener, std::string_view closers) {
  constexpr size_t kMostDigits = 4;
  for (size_t at = text.find(opener); at != std::string_view::npos && at + 1 < text.size();) {
    const size_t end = text[at + 1] == opener
                           ? at + 1
                           : std::min(text.find_first_of(closers, at + 1), text.size());
    size_t digits = 0;
    for (const char c : text.substr(at + 1, end - at - 1)) {
      digits = IsDigit(c) ? digits + 1 : 0;
      if (digits > kMostDigits || c == (opener == '%' ? '*' : '{')) return false;
    }
    at = text.find(opener, end + 1);
  }
  return true;
}

template <typename Context>
fmt::dynamic_format_arg_store<Context> TemplateArguments(const Call& call, ItemSpan args) {
  fmt::dynamic_format_arg_store<Context> store;
  for (size_t i = 1; i < args.size(); ++i) {
    const DataType type = call.types.arguments[i];
    if (type == kDouble) {
      // The sign of a NaN depends on the processor, and must not show.
      const double real = args[i].real();
      store.push_back(real != real ? CanonicalDouble(real) : real);
    } else if (type == kBoolean) {
      store.push_back(args[i].integer() != 0);
    } else if (IsNumeric(type) && kInt64Range.Contains(args[i].integer())) {
      store.push_back(static_cast<int64_t>(args[i].integer()));
    } else if (IsNumeric(type) && !std::is_same_v<Context, fmt::printf_context>) {
      // For printf it is text, since %d would cut it to 64 bits.
      store.push_back(args[i].integer());
    } else {
      store.push_back(FormatValue(args[i].ToValue(), type));
    }
  }
  return store;
}

template <bool kIsPrintf>
Fault FillTemplate(const Call& call, Item& result, ItemSpan args) {
  const std::string text = args[0].string();
  if (!(kIsPrintf ? HasModestWidths(text, '%', "diuoxXfFeEgGaAcsp%")
                  : HasModestWidths(text, '{', "}")))
    return Fault::kMalformedTemplate;
  std::string filled;
  try {
    filled = kIsPrintf
                 ? fmt::vsprintf(
                       text, fmt::printf_args(TemplateArguments<fmt::printf_context>(call, args)))
                 : fmt::vformat(text, TemplateArguments<fmt::format_context>(call, args));
  } catch (const fmt::format_error&) {
    return Fault::kMalformedTemplate;
  }
  // %.1s and %c count bytes, and so can leave a part of a character.
  return FindInvalidUtf8(filled) ? Fault::kMalformedTemplate : GiveBytes(call, result, filled);
}

}  // namespace

std::vector<Function> PrintfFunctions() {
  return {
      Generic("printf", BindTemplate, FillTemplate<true>, MayFail),
      Generic("format", BindTemplate, FillTemplate<false>, MayFail),
  };
}

}  // namespace qe
