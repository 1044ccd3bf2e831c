// Whatever names metrics or labels.
#include "fuzz/promql/writer.h"

namespace qe::fuzz {
namespace {

constexpr std::array<std::string_view, kFinest> kKeyLabels = {"job", "instance", "code"};

std::string Listed(std::span<const std::string_view> labels) {
  std::string text;
  for (const std::string_view label : labels) text += Cat({text.empty() ? "" : ", ", label});
  return text;
}

}  // namespace

std::string PromqlWriter::Matcher() {
  if (entropy_.Percent(8)) {
    return entropy_.OneOf({R"(job="none")", R"(zone!="")", R"(zone=~"a.b|w.st")", R"(code="500")",
                           R"(job!~".+")", R"(instance="10")", R"(job=~"a")"});
  }
  return entropy_.OneOf({R"(job="api")", R"(job="db")", R"(job!="db")", R"(job=~"api|db")",
                         R"(job=~'(?i)A.*')", R"(job!~`d.`)", R"(instance="2")",
                         R"(instance=~"\\d*")", R"(instance!="10")", R"(zone="")",
                         R"(zone=~"east|")", R"(code!~"5..")", R"("c.d"!="y")"});
}

std::string PromqlWriter::Colliding() {
  return Cat(
      {R"({__name__=~")",
       entropy_.OneOf({"temp|level", "old|new", "old|new", ".+_total", "level|old", ".*e.*"}), "\"",
       entropy_.Percent(25) ? ", " + Matcher() : "", "}"});
}

std::string PromqlWriter::Selector(Grain grain) {
  if (entropy_.Percent(4)) grain = AnyGrain();
  if (grain == 0) return "knob";
  if (grain == kPerTarget && entropy_.Percent(8)) return Colliding();
  std::string name = grain == kPerJob ? "weight" : "requests_total";
  if (grain == kPerTarget) {
    name = entropy_.Percent(12) ? entropy_.OneOf({"level", "new", "target_info", "a.b"})
                                : entropy_.OneOf({"temp", "errors_total"});
  }
  const size_t count = entropy_.Percent(25) ? entropy_.Pick(std::array<size_t, 4>{1, 1, 1, 2}) : 0;
  const std::string matchers = Repeat(count, ", ", [&] { return Matcher(); });
  if (name == "a.b" || entropy_.Percent(5))
    return Cat({"{\"", name, "\"", count == 0 ? "" : ", ", matchers, "}"});
  return count == 0 ? name : Cat({name, "{", matchers, "}"});
}

std::string PromqlWriter::LabelName() {
  return entropy_.OneOf({"job", "instance", "code", "zone", "__name__", "x", "x", "le", "version"});
}

std::string PromqlWriter::KeyLabels(Grain grain) {
  return Listed(std::span(kKeyLabels).first(grain));
}

// Writes a grouping clause whose groups are of this grain.
std::string PromqlWriter::Grouping(Grain grain, std::string_view keeping,
                                   std::string_view excluding) {
  const bool excludes = entropy_.Percent(30);
  std::string labels = excludes ? Listed(std::span(kKeyLabels).subspan(grain)) : KeyLabels(grain);
  if (excludes) labels += labels.empty() ? R"(zone, "c.d")" : ", zone";
  if (entropy_.Percent(10)) labels += Cat({labels.empty() ? "" : ", ", LabelName()});
  if (entropy_.Percent(3)) labels = entropy_.Percent(50) ? "" : LabelName();
  return Cat({" ", excludes ? excluding : keeping, " (", labels, ")"});
}

}  // namespace qe::fuzz
