// The values that a template computes with. They behave as the Go values that Prometheus passes.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "engine/types/labels.h"
#include "tools/rules/template/go_time.h"

namespace qe::alerting {

// Thrown while a template runs. Prometheus puts such an error in place of the expanded text.
struct ExpansionFailure {
  std::string message;
};

struct Datum;

struct DatumMap {
  // The kind decides what a missing key gives: an empty text, nil, or a failure.
  enum class Kind : uint8_t { kLabels, kArguments, kStruct };

  Kind kind;
  std::map<std::string, Datum> members;
};

using DatumMapPtr = std::shared_ptr<const DatumMap>;
using DatumListPtr = std::shared_ptr<const std::vector<Datum>>;

// A sample's value, if that is a native histogram.
struct GoHistogram {
  std::string description;  // What it prints as.
  DatumMapPtr fields;
};

struct Datum {
  std::variant<std::monostate, bool, int64_t, double, std::string, GoTime, GoDuration, GoHistogram,
               DatumListPtr, DatumMapPtr>
      held;

  static Datum List(std::vector<Datum> items);
  static Datum Map(DatumMap::Kind kind, std::map<std::string, Datum> members);
  static Datum OfLabels(const Labels& labels);
  // A struct with Labels and Value.
  static Datum OfSample(const Labels& labels, double value);

  template <typename T>
  const T* As() const {
    return std::get_if<T>(&held);
  }
  // The same, but any other type is a failure.
  template <typename T>
  const T& Get() const {
    if (const T* value = As<T>()) return *value;
    throw ExpansionFailure{"wrong type for value; expected " + Datum{T{}}.TypeName() + "; got " +
                           TypeName()};
  }

  bool is_nil() const { return held.index() == 0; }
  // As `if` sees it: anything but zero, empty and nil.
  bool IsTrue() const;
  // Go's name for the type.
  std::string TypeName() const;
  // A map's value or a struct's field.
  Datum Member(const std::string& name) const;
};

}  // namespace qe::alerting
