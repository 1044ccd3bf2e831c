#include "prover/encoding/codec.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/interval.h"
#include "engine/types/value_text.h"
#include "fuzz/generator/databases.h"

namespace qe::prover {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

std::string DigitsOf(double value) {
  const std::string beyond(308, '0');
  if (std::isnan(value)) return '3' + beyond;
  if (std::isinf(value)) return (value < 0 ? "-2" : "2") + beyond;
  if (value == 0 && std::signbit(value)) return "-3" + beyond;
  // Each binary place after the point takes one decimal place.
  const int places = value == std::floor(value) ? 0 : 52 - std::ilogb(value);
  return fmt::format("{:.{}f}", value, places);
}

// Not every integer in the type's range is a packed interval.
bool IsPackedInterval(Int128 packed) {
  const Interval parts = Interval::Unpack(packed);
  const std::optional<Interval> made =
      Interval::Of(parts.months, parts.calendar_days(), parts.clock_nanos());
  return made && made->Pack() == packed;
}

// Values that may sort just after `lower`, the most readable first.
std::vector<Value> CandidatesAfter(const std::string& lower, DataType type) {
  if (type != kVarchar && type != kBlob) return fuzz::OrdinaryValues(type);
  std::vector<Value> candidates;
  for (const std::string& stem : {std::string(), lower}) {
    for (const char last : std::string_view("abcdefghijklmnopqrstuvwxyzABCXYZ0123456789#! \t"))
      candidates.push_back(Value::String(stem + last));
  }
  return candidates;
}

}  // namespace

z3::sort Codec::SortOf(DataType type) const {
  if (type == kBoolean) return z3_.bool_sort();
  return IsHeldAsInteger(type) ? z3_.int_sort() : z3_.real_sort();
}

Cell Codec::Encode(const Value& value, DataType type) {
  const Term null = z3_.bool_val(value.is_null());
  if (type == kBoolean) return {null, z3_.bool_val(value.is_true())};
  if (value.is_null()) return {null, z3_.num_val(0, SortOf(type))};
  if (type == kDouble) return {null, EncodeDouble(value.real())};
  return {null,
          IsHeldAsBytes(type) ? EncodeBytes(value.string(), type) : Integer(z3_, value.integer())};
}

Term Codec::CouldBe(const Term& value, DataType type) {
  if (type == kBoolean) return z3_.bool_val(true);
  if (IsHeldAsInteger(type)) return Within(value, RangeOf(type));
  if (IsHeldAsBytes(type)) return AtMost(z3_.real_val(0), value);
  return Or(Equal(value, EncodeDouble(-0.0)),
            And(AtMost(EncodeDouble(-kInfinity), value), AtMost(value, EncodeDouble(kNan))));
}

Term Codec::Comparable(const Term& value, DataType type) {
  return type == kDouble ? If(Equal(value, EncodeDouble(-0.0)), EncodeDouble(0), value) : value;
}

std::optional<Value> Codec::Decode(const z3::model& model, const Cell& cell, DataType type) {
  if (model.eval(cell.null, true).is_true()) return Value();
  const Term value = model.eval(cell.value, true);
  if (type == kBoolean) return Value::Boolean(value.is_true());
  if (!value.is_numeral()) return std::nullopt;
  if (IsHeldAsBytes(type)) return DecodeBytes(value, type);
  if (type == kDouble) {
    if (const auto known = doubles_.find(value.id()); known != doubles_.end())
      return Value::Double(known->second.second);
    constexpr int kPlaces = 40;
    const std::string digits = value.get_decimal_string(kPlaces);
    return ParseValue(digits.substr(0, digits.find('?')), kDouble);
  }
  const std::optional<Int128> integer = AsInteger(value);
  if (!integer || !RangeOf(type).Contains(*integer)) return std::nullopt;
  if (type == kNullType || (type == kInterval && !IsPackedInterval(*integer))) return std::nullopt;
  return Value::Integer(*integer);
}

Term Codec::EncodeDouble(double value) {
  Term number = z3_.real_val(DigitsOf(value).c_str());
  doubles_.try_emplace(number.id(), number, value);
  return number;
}

Codec::Places& Codec::PlacesOf(DataType type) {
  Places& places = places_[type.kind];
  if (places.empty()) places.emplace("", Place{z3_.real_val(0)});
  return places;
}

Term Codec::EncodeBytes(const std::string& bytes, DataType type) {
  Places& places = PlacesOf(type);
  auto place = places.lower_bound(bytes);
  if (place == places.end() || place->first != bytes) {
    const Term lower = std::prev(place)->second.number;
    const Term number = place == places.end() ? lower + 1024 : (lower + place->second.number) / 2;
    place = places.emplace(bytes, Place{number.simplify()}).first;
  }
  std::vector<DataType>& types = place->second.types;
  if (std::ranges::count(types, type.Computed()) == 0) types.push_back(type.Computed());
  return place->second.number;
}

std::optional<Value> Codec::DecodeBytes(const Term& number, DataType type) {
  Places& places = PlacesOf(type);
  const auto upper = std::ranges::partition_point(
      places, [&](const auto& entry) { return AtMost(entry.second.number, number).is_true(); });
  if (upper == places.begin()) return std::nullopt;
  const auto& [lower, its_place] = *std::prev(upper);
  if (type == kVarchar && FindInvalidUtf8(lower)) return std::nullopt;
  if (z3::eq(its_place.number, number)) {
    const bool is_valid = type == kVarchar || type == kBlob ||
                          std::ranges::count(its_place.types, type.Computed()) > 0;
    return is_valid ? std::optional(Value::String(lower)) : std::nullopt;
  }
  for (const Value& candidate : CandidatesAfter(lower, type)) {
    const std::string& bytes = candidate.string();
    if (bytes <= lower || (upper != places.end() && bytes >= upper->first)) continue;
    places.emplace(bytes, Place{number, {type.Computed()}});
    return candidate;
  }
  return std::nullopt;
}

}  // namespace qe::prover
