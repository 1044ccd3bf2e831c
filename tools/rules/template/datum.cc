#include "tools/rules/template/datum.h"

#include "engine/base/error.h"
#include "engine/base/overloaded.h"
#include "engine/types/histogram_text.h"
#include "engine/types/sample.h"

namespace qe::alerting {
namespace {

Datum DatumOfHistogram(const NativeHistogram& histogram) {
  const std::string description = DescribeHistogram(histogram);
  const Datum fields =
      Datum::Map(DatumMap::Kind::kStruct, {{"Count", {histogram.count}},
                                           {"Sum", {histogram.sum}},
                                           {"Schema", {int64_t{histogram.schema}}},
                                           {"ZeroCount", {histogram.zero_count}},
                                           {"ZeroThreshold", {histogram.zero_threshold}},
                                           {"String", {description}}});
  return {GoHistogram{description, fields.Get<DatumMapPtr>()}};
}

}  // namespace

Datum Datum::List(std::vector<Datum> items) {
  return {std::make_shared<const std::vector<Datum>>(std::move(items))};
}

Datum Datum::Map(DatumMap::Kind kind, std::map<std::string, Datum> members) {
  return {std::make_shared<const DatumMap>(DatumMap{kind, std::move(members)})};
}

Datum Datum::OfLabels(const Labels& labels) {
  std::map<std::string, Datum> members;
  for (const auto& [name, value] : labels.pairs()) members.emplace(name, Datum{std::string(value)});
  return Map(DatumMap::Kind::kLabels, std::move(members));
}

Datum Datum::OfSample(const Labels& labels, double value) {
  const Datum shown = IsHistogram(value) ? DatumOfHistogram(HistogramIn(value)) : Datum{value};
  return Map(DatumMap::Kind::kStruct, {{"Labels", OfLabels(labels)}, {"Value", shown}});
}

bool Datum::IsTrue() const {
  return std::visit(Overloaded{
                        [](std::monostate) { return false; },
                        [](const std::string& text) { return !text.empty(); },
                        [](GoTime) { return true; },
                        [](const GoHistogram&) { return true; },
                        [](GoDuration duration) { return duration.nanos != 0; },
                        [](const DatumListPtr& list) { return !list->empty(); },
                        [](const DatumMapPtr& map) { return !map->members.empty(); },
                        [](auto number) { return number != 0; },
                    },
                    held);
}

std::string Datum::TypeName() const {
  return std::visit(Overloaded{
                        [](std::monostate) { return "<nil>"; },
                        [](bool) { return "bool"; },
                        [](int64_t) { return "int"; },
                        [](double) { return "float64"; },
                        [](const std::string&) { return "string"; },
                        [](GoTime) { return "time.Time"; },
                        [](GoDuration) { return "time.Duration"; },
                        [](const GoHistogram&) { return "*histogram.FloatHistogram"; },
                        [](const DatumListPtr&) { return "template.queryResult"; },
                        [](const DatumMapPtr& map) {
                          if (map == nullptr || map->kind == DatumMap::Kind::kStruct)
                            return "*template.sample";
                          return map->kind == DatumMap::Kind::kLabels ? "map[string]string"
                                                                      : "map[string]interface {}";
                        },
                    },
                    held);
}

Datum Datum::Member(const std::string& name) const {
  if (const auto* histogram = As<GoHistogram>()) {
    const auto field = histogram->fields->members.find(name);
    if (field != histogram->fields->members.end()) return field->second;
    Fail(ErrorCategory::kUnsupported, std::nullopt, "the member {} of a histogram is not supported",
         name);
  }
  if (const auto* map = As<DatumMapPtr>()) {
    const auto member = (*map)->members.find(name);
    if (member != (*map)->members.end()) return member->second;
    if ((*map)->kind == DatumMap::Kind::kLabels) return {std::string()};
    if ((*map)->kind == DatumMap::Kind::kArguments) return {};
  }
  throw ExpansionFailure{"can't evaluate field " + name + " in type " + TypeName()};
}

}  // namespace qe::alerting
