// The label set that identifies a series. In a plan it is a VARCHAR that holds bytes().
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

namespace qe {

inline constexpr std::string_view kMetricName = "__name__";

// The metric name, __type__ and __unit__, which are dropped together.
bool IsPartOfName(std::string_view label);
// Whether `text` can be a label's name or value: it is UTF-8, and has no NUL.
bool FitsInLabel(std::string_view text);

struct Label {
  std::string_view name;
  std::string_view value;
};

// What an operation does to the metric name.
enum class Naming : uint8_t {
  kKeep,
  kDrop,
  kMark,  // Delayed removal: the name stays visible, and the query's last step drops it.
};

// Sorted by name. No value is empty, since an empty label equals an absent one.
class Labels {
 public:
  Labels() = default;
  // The names are distinct, and every name and value FitsInLabel.
  explicit Labels(std::vector<Label> labels);
  static Labels FromBytes(std::string_view bytes);

  // Each name and value is ended by a NUL, so the bytes order as the pairs do.
  const std::string& bytes() const { return bytes_; }
  // These two point into this object.
  std::vector<Label> pairs() const;
  std::string_view Get(std::string_view name) const;
  bool is_marked() const { return bytes_.ends_with(kMark); }

  // Writing the metric name clears the mark.
  Labels With(std::string_view name, std::string_view value) const;
  Labels Where(absl::FunctionRef<bool(std::string_view name)> keep) const;
  Labels Named(Naming naming) const;
  Labels Unmarked() const;

  auto operator<=>(const Labels&) const = default;
  template <typename State>
  friend State AbslHashValue(State state, const Labels& labels) {
    return State::combine(std::move(state), labels.bytes_);
  }

 private:
  // The last byte, if the name is marked for removal and there is one to remove.
  static constexpr char kMark = '\1';

  void Append(Label label);

  std::string bytes_;
};

// `by` or `without`, and likewise `on` or `ignoring`.
struct LabelGrouping {
  bool excludes = false;  // If true, `names` and the metric name are left out.
  std::vector<std::string> names;

  bool Lists(std::string_view name) const;
  bool Keeps(std::string_view name) const;
  // The labels that identify the series' group. The result is never marked for name removal.
  Labels KeyOf(const Labels& labels) const;
  bool operator==(const LabelGrouping&) const = default;
};

}  // namespace qe
