#include "tools/rules/template/functions.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"
#include "utf8proc.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "engine/types/value_text.h"
#include "tools/rules/template/go_format.h"
#include "tools/rules/template/humanize.h"

namespace qe::alerting {
namespace {

using Call = const TemplateCall&;

constexpr size_t kAnyNumber = SIZE_MAX;

// As in Go, an integer and a float cannot be compared.
std::partial_ordering CompareData(const Datum& a, const Datum& b, bool needs_order) {
  if (!needs_order && (a.is_nil() || b.is_nil())) return a.is_nil() <=> b.is_nil();
  if (a.held.index() != b.held.index()) throw ExpansionFailure{"incompatible types for comparison"};
  if (const auto* number = a.As<int64_t>()) return *number <=> b.Get<int64_t>();
  if (const auto* number = a.As<double>()) return *number <=> b.Get<double>();
  if (const auto* text = a.As<std::string>()) return *text <=> b.Get<std::string>();
  if (const auto* span = a.As<GoDuration>()) return span->nanos <=> b.Get<GoDuration>().nanos;
  if (const auto* truth = a.As<bool>(); truth != nullptr && !needs_order)
    return *truth <=> b.Get<bool>();
  throw ExpansionFailure{"invalid type for comparison"};
}

std::partial_ordering OrderOf(Call call) {
  return CompareData(call.arguments[0], call.arguments[1], true);
}

bool EqualsAny(Call call) {
  return std::ranges::any_of(call.arguments.subspan(1), [&](const Datum& other) {
    return std::is_eq(CompareData(call.arguments[0], other, false));
  });
}

int64_t LengthOf(const Datum& datum) {
  if (const auto* text = datum.As<std::string>()) return std::ssize(*text);
  if (const auto* list = datum.As<DatumListPtr>()) return std::ssize(**list);
  if (const auto* map = datum.As<DatumMapPtr>()) return std::ssize((*map)->members);
  throw ExpansionFailure{"len of type " + datum.TypeName()};
}

int64_t IndexUpTo(const Datum& index, int64_t last) {
  const int64_t place = index.Get<int64_t>();
  if (place < 0 || place > last)
    throw ExpansionFailure{fmt::format("index out of range: {}", place)};
  return place;
}

Datum Indexed(Call call) {
  Datum item = call.arguments[0];
  for (const Datum& index : call.arguments.subspan(1)) {
    if (item.As<DatumMapPtr>() != nullptr) {
      item = item.Member(index.Get<std::string>());
    } else if (const auto* text = item.As<std::string>()) {
      item = {int64_t{static_cast<uint8_t>((*text)[IndexUpTo(index, LengthOf(item) - 1)])}};
    } else {
      item = Datum((*item.Get<DatumListPtr>())[IndexUpTo(index, LengthOf(item) - 1)]);
    }
  }
  return item;
}

Datum Sliced(Call call) {
  const Datum& whole = call.arguments[0];
  const int64_t length = LengthOf(whole);
  const int64_t end = call.arguments.size() > 2 ? IndexUpTo(call.arguments[2], length) : length;
  const int64_t begin = call.arguments.size() > 1 ? IndexUpTo(call.arguments[1], end) : 0;
  if (const auto* text = whole.As<std::string>()) return {text->substr(begin, end - begin)};
  const std::vector<Datum>& list = *whole.Get<DatumListPtr>();
  return Datum::List({list.begin() + begin, list.begin() + end});
}

std::string QueryEscaped(std::string_view text) {
  return Joined(text, "", [](char c) -> std::string {
    if (absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.' || c == '~') return {c};
    return c == ' ' ? "+" : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  });
}

Datum HtmlEscaped(Call call) {
  return {absl::StrReplaceAll(
      GoSprint(call.arguments),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&#34;"}, {"'", "&#39;"}})};
}

Datum GraphPath(Call call, int tab) {
  return {fmt::format("/graph?g0.expr={}&g0.tab={}", QueryEscaped(call.Text(0)), tab)};
}

// `convert` gets each character, and the one before it.
template <typename Convert>
Datum Recased(std::string_view text, Convert convert) {
  std::string result;
  for (int32_t previous = ' ', code = 0; !text.empty(); previous = code) {
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    if (length < 0) code = 0xFFFD;
    std::array<uint8_t, 4> bytes{};
    result.append(bytes.begin(),
                  bytes.begin() + utf8proc_encode_char(convert(code, previous), bytes.data()));
    text.remove_prefix(length < 0 ? 1 : length);
  }
  return {result};
}

// Go leaves ß as it is, where utf8proc has a capital for it.
int32_t Capital(int32_t code, int32_t /*previous*/) {
  return code == U'ß' ? code : utf8proc_toupper(code);
}

int32_t CapitalIfFirst(int32_t code, int32_t previous) {
  const bool starts_word = previous < 0x80 ? !IsNamePart(static_cast<char>(previous))
                                           : utf8proc_category(previous) == UTF8PROC_CATEGORY_ZS;
  return starts_word && code != U'ß' ? utf8proc_totitle(code) : code;
}

std::unique_ptr<re2::RE2> PatternOf(const std::string& text) {
  auto pattern = std::make_unique<re2::RE2>(text, re2::RE2::Quiet);
  if (!pattern->ok()) throw ExpansionFailure{"error parsing regexp: " + pattern->error()};
  return pattern;
}

// Fills in $1, ${1}, $name and $$. A group that does not exist is empty.
std::string WithGroups(re2::StringPiece replacement, const re2::RE2& pattern,
                       const std::vector<re2::StringPiece>& groups) {
  static const re2::RE2 reference(R"(\$(?:(\w+)|\{(\w+)\}))");
  std::string text;
  while (!replacement.empty()) {
    std::string name;
    std::string braced;
    if (!re2::RE2::Consume(&replacement, reference, &name, &braced)) {
      text += replacement[0];
      replacement.remove_prefix(replacement.starts_with("$$") ? 2 : 1);
      continue;
    }
    name += braced;
    for (size_t i = 0; i < groups.size(); ++i) {
      const auto named = pattern.CapturingGroupNames().find(static_cast<int>(i));
      if (name == std::to_string(i) ||
          (named != pattern.CapturingGroupNames().end() && named->second == name))
        text.append(groups[i].begin(), groups[i].end());
    }
  }
  return text;
}

Datum ReplaceAllMatches(Call call) {
  const std::unique_ptr<re2::RE2> pattern = PatternOf(call.Text(0));
  const std::string& text = call.Text(2);
  std::vector<re2::StringPiece> groups(pattern->NumberOfCapturingGroups() + 1);
  std::string result;
  size_t done = 0;
  for (size_t from = 0;
       from <= text.size() && pattern->Match(text, from, text.size(), re2::RE2::UNANCHORED,
                                             groups.data(), static_cast<int>(groups.size()));) {
    const size_t begin = groups[0].data() - text.data();
    const size_t end = begin + groups[0].size();
    result.append(text, done, begin - done);
    // An empty match just after another match does not count.
    if (end > done || begin == 0) result += WithGroups(call.Text(1), *pattern, groups);
    done = end;
    from = std::max(end, from + 1);
    while (from < text.size() && IsUtf8Continuation(text[from])) ++from;
  }
  return {result.append(text, done)};
}

// The host of host:port or [host]:port, and the colon with the port. Any other text is all host.
std::pair<std::string, std::string> SplitHostAndPort(const std::string& text) {
  static const re2::RE2 address(R"((?:\[([^\[\]]*)\]|([^:\[\]]*))(:[^:\[\]]*))");
  std::string bracketed;
  std::string host;
  std::string port;
  if (!re2::RE2::FullMatch(text, address, &bracketed, &host, &port)) return {text, ""};
  return {bracketed + host, port};
}

Datum WithoutDomain(Call call) {
  const auto [host, port] = SplitHostAndPort(call.Text(0));
  in6_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1 ||
      inet_pton(AF_INET6, host.c_str(), &address) == 1)
    return call.arguments[0];
  return {host.substr(0, host.find('.')) + (port.size() > 1 ? port : "")};
}

Datum PathOfExternalUrl(Call call) {
  static const re2::RE2 url("(?:[^:/?#]+:)?(?://[^/?#]*)?([^?#]*)");
  std::string path;
  re2::RE2::PartialMatch(call.context.external_url, url, &path);
  return {path};
}

int64_t WholeNanos(double seconds) {
  if (!std::isfinite(seconds)) throw ExpansionFailure{"value is NaN or Inf"};
  if (std::abs(seconds * 1e9) >= 0x1p63) {
    throw ExpansionFailure{GoText({seconds}) +
                           " cannot be represented as a nanoseconds timestamp since it overflows "
                           "int64"};
  }
  return static_cast<int64_t>(seconds * 1e9);
}

// Prometheus keeps only the milliseconds.
GoTime TimeAt(double seconds) { return {WholeNanos(seconds) / 1'000'000 * 1'000'000}; }

Datum HumanizeTimestamp(Call call) {
  const double seconds = call.Number(0);
  return {std::isfinite(seconds) ? FormatGoTime(TimeAt(seconds)) : FormatSample(seconds)};
}

Datum SecondsOfDurationText(Call call) {
  const std::string& text = call.Text(0);
  const bool is_negative = text.starts_with('-');
  const std::optional<int64_t> millis =
      text == "0" ? 0 : ParseDuration(text.substr(is_negative ? 1 : 0));
  if (!millis) throw ExpansionFailure{"not a valid duration string: " + QuoteString(text)};
  return {SecondsOf(is_negative ? -*millis : *millis)};
}

Datum SamplesOfQuery(Call call) {
  std::vector<Datum> samples;
  try {
    for (const TimeSeries& series : call.context.query(call.Text(0), call.context.time))
      samples.push_back(Datum::OfSample(series.labels, series.values[0]));
  } catch (const Error& error) {
    if (error.category() == ErrorCategory::kInternal) throw;
    throw ExpansionFailure{error.what()};
  }
  return Datum::List(std::move(samples));
}

Datum FirstSample(Call call) {
  const std::vector<Datum>& samples = *call.arguments[0].Get<DatumListPtr>();
  if (samples.empty()) throw ExpansionFailure{"first() called on vector with no elements"};
  return samples[0];
}

Datum LabelOfSample(const std::string& name, const Datum& sample) {
  return sample.Member("Labels").Member(name);
}

Datum SortedByLabel(Call call) {
  std::vector<Datum> samples = *call.arguments[1].Get<DatumListPtr>();
  std::ranges::stable_sort(samples, {}, [&](const Datum& sample) {
    return std::string(LabelOfSample(call.Text(0), sample).Get<std::string>());
  });
  return Datum::List(std::move(samples));
}

Datum NamedArguments(Call call) {
  std::map<std::string, Datum> members;
  for (const Datum& argument : call.arguments)
    members.emplace(fmt::format("arg{}", members.size()), argument);
  return Datum::Map(DatumMap::Kind::kArguments, std::move(members));
}

int64_t NanosOfTime(Call call, size_t index = 0) {
  return call.arguments[index].Get<GoTime>().nanos;
}

Datum TimeField(Call call, std::string_view layout) {
  return {int64_t{std::stoi(FormatGoTime({NanosOfTime(call)}, layout))}};
}

// As in Go, a sum beyond 64 bits wraps around.
Datum TimePlusDuration(Call call) {
  const auto* count = call.arguments[1].As<int64_t>();
  const uint64_t nanos = count != nullptr ? *count : call.arguments[1].Get<GoDuration>().nanos;
  return {GoTime{static_cast<int64_t>(NanosOfTime(call) + nanos)}};
}

Datum DurationIn(Call call, double unit) {
  return {static_cast<double>(call.arguments[0].Get<GoDuration>().nanos) / unit};
}

// `and` and `or` give their last argument, since their caller stops at the one that decides.
constexpr auto kTemplateFunctions = std::to_array<TemplateFunction>({
    {"and", 1, kAnyNumber, [](Call c) { return c.arguments.back(); }},
    {"or", 1, kAnyNumber, [](Call c) { return c.arguments.back(); }},
    {"not", 1, 1, [](Call c) { return Datum{!c.arguments[0].IsTrue()}; }},
    {"eq", 2, kAnyNumber, [](Call c) { return Datum{EqualsAny(c)}; }},
    {"ne", 2, 2, [](Call c) { return Datum{!EqualsAny(c)}; }},
    {"lt", 2, 2, [](Call c) { return Datum{std::is_lt(OrderOf(c))}; }},
    {"le", 2, 2, [](Call c) { return Datum{std::is_lteq(OrderOf(c))}; }},
    {"gt", 2, 2, [](Call c) { return Datum{!std::is_lteq(OrderOf(c))}; }},
    {"ge", 2, 2, [](Call c) { return Datum{!std::is_lt(OrderOf(c))}; }},
    {"len", 1, 1, [](Call c) { return Datum{LengthOf(c.arguments[0])}; }},
    {"index", 1, kAnyNumber, Indexed},
    {"slice", 1, 3, Sliced},
    {"print", 0, kAnyNumber, [](Call c) { return Datum{GoSprint(c.arguments)}; }},
    {"println", 0, kAnyNumber,
     [](Call c) { return Datum{Joined(c.arguments, " ", GoText) + '\n'}; }},
    {"printf", 1, kAnyNumber,
     [](Call c) { return Datum{GoSprintf(c.Text(0), c.arguments.subspan(1))}; }},
    {"html", 0, kAnyNumber, HtmlEscaped},
    {"urlquery", 0, kAnyNumber, [](Call c) { return Datum{QueryEscaped(GoSprint(c.arguments))}; }},

    {"query", 1, 1, SamplesOfQuery},
    {"first", 1, 1, FirstSample},
    {"label", 2, 2, [](Call c) { return LabelOfSample(c.Text(0), c.arguments[1]); }},
    {"value", 1, 1, [](Call c) { return c.arguments[0].Member("Value"); }},
    {"strvalue", 1, 1, [](Call c) { return LabelOfSample("__value__", c.arguments[0]); }},
    {"sortByLabel", 2, 2, SortedByLabel},

    {"humanize", 1, 1, [](Call c) { return Datum{Humanize(c.Number(0))}; }},
    {"humanize1024", 1, 1, [](Call c) { return Datum{Humanize1024(c.Number(0))}; }},
    {"humanizeDuration", 1, 1, [](Call c) { return Datum{HumanizeDuration(c.Number(0))}; }},
    {"humanizePercentage", 1, 1, [](Call c) { return Datum{HumanizePercentage(c.Number(0))}; }},
    {"humanizeTimestamp", 1, 1, HumanizeTimestamp},
    {"toTime", 1, 1, [](Call c) { return Datum{TimeAt(c.Number(0))}; }},
    {"toDuration", 1, 1, [](Call c) { return Datum{GoDuration{WholeNanos(c.Number(0))}}; }},
    {"parseDuration", 1, 1, SecondsOfDurationText},
    {"now", 0, 0, [](Call c) { return Datum{SecondsOf(c.context.time)}; }},

    {"title", 1, 1, [](Call c) { return Recased(c.Text(0), CapitalIfFirst); }},
    {"toUpper", 1, 1, [](Call c) { return Recased(c.Text(0), Capital); }},
    {"toLower", 1, 1,
     [](Call c) {
       return Recased(c.Text(0), [](int32_t code, int32_t) { return utf8proc_tolower(code); });
     }},
    {"match", 2, 2,
     [](Call c) { return Datum{re2::RE2::PartialMatch(c.Text(1), *PatternOf(c.Text(0)))}; }},
    {"reReplaceAll", 3, 3, ReplaceAllMatches},
    {"stripPort", 1, 1, [](Call c) { return Datum{SplitHostAndPort(c.Text(0)).first}; }},
    {"stripDomain", 1, 1, WithoutDomain},
    {"urlQueryEscape", 1, 1, [](Call c) { return Datum{QueryEscaped(c.Text(0))}; }},
    {"graphLink", 1, 1, [](Call c) { return GraphPath(c, 0); }},
    {"tableLink", 1, 1, [](Call c) { return GraphPath(c, 1); }},
    {"safeHtml", 1, 1, [](Call c) { return Datum{c.Text(0)}; }},
    {"args", 0, kAnyNumber, NamedArguments},
    {"externalURL", 0, 0, [](Call c) { return Datum{c.context.external_url}; }},
    {"pathPrefix", 0, 0, PathOfExternalUrl},

    {".String", 1, 1, [](Call c) { return Datum{GoText(c.arguments[0])}; }},
    {".Format", 2, 2, [](Call c) { return Datum{FormatGoTime({NanosOfTime(c)}, c.Text(1))}; }},
    {".UTC", 1, 1, [](Call c) { return Datum{GoTime{NanosOfTime(c)}}; }},
    {".Unix", 1, 1, [](Call c) { return Datum{NanosOfTime(c) / 1'000'000'000}; }},
    {".UnixMilli", 1, 1, [](Call c) { return Datum{NanosOfTime(c) / 1'000'000}; }},
    {".Year", 1, 1, [](Call c) { return TimeField(c, "2006"); }},
    {".Day", 1, 1, [](Call c) { return TimeField(c, "02"); }},
    {".Hour", 1, 1, [](Call c) { return TimeField(c, "15"); }},
    {".Minute", 1, 1, [](Call c) { return TimeField(c, "04"); }},
    {".Second", 1, 1, [](Call c) { return TimeField(c, "05"); }},
    {".Add", 2, 2, TimePlusDuration},
    {".Hours", 1, 1, [](Call c) { return DurationIn(c, 3600e9); }},
    {".Minutes", 1, 1, [](Call c) { return DurationIn(c, 60e9); }},
    {".Seconds", 1, 1, [](Call c) { return DurationIn(c, 1e9); }},
});

}  // namespace

double TemplateCall::Number(size_t index) const {
  const Datum& argument = arguments[index];
  if (const auto* number = argument.As<double>()) return *number;
  if (const auto* number = argument.As<int64_t>()) return static_cast<double>(*number);
  if (const auto* span = argument.As<GoDuration>()) return static_cast<double>(span->nanos) / 1e9;
  const auto* text = argument.As<std::string>();
  if (text == nullptr) throw ExpansionFailure{"can't convert " + argument.TypeName() + " to float"};
  if (const std::optional<double> number = ParseDouble(*text)) return *number;
  throw ExpansionFailure{"strconv.ParseFloat: parsing " + QuoteString(*text) + ": invalid syntax"};
}

const TemplateFunction* FindTemplateFunction(std::string_view name) {
  const auto* function = std::ranges::find(kTemplateFunctions, name, &TemplateFunction::name);
  return function == kTemplateFunctions.end() ? nullptr : function;
}

std::vector<std::string> TemplateFunctionNames() {
  std::vector<std::string> names;
  names.reserve(kTemplateFunctions.size());
  for (const TemplateFunction& function : kTemplateFunctions) names.emplace_back(function.name);
  return names;
}

}  // namespace qe::alerting
