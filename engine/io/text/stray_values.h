// Finds out why a column that is almost all numbers or dates stayed text.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/text/respelling.h"
#include "engine/io/text/text_field.h"

namespace qe {

class StrayValues {
 public:
  struct Stray {
    size_t file;
    size_t offset;
    std::string text;
  };
  struct Cause {
    Stray stray;
    std::string problem;  // What follows the value in a sentence: "is no number".
  };

  // `options` must outlive this.
  explicit StrayValues(const FileOptions& options);

  // The field's offset counts from `base`.
  void Add(const TextField& field, bool is_json, size_t file, size_t base);
  // `later` has values that follow these.
  void Merge(const StrayValues& later);

  size_t count() const { return count_; }
  // Whether most are numbers or dates.
  bool HasMostlyValues() const { return 2 * counts_[kOther] < count_; }
  // Empty unless almost all values are numbers, or almost all are dates.
  std::optional<Cause> FindCause() const;

 private:
  enum Kind : uint8_t {
    kPlainNumber,
    kSpelledNumber,  // 1,5
    kAmount,         // $5
    kStringNumber,   // "5" in JSON
    kPlainDate,
    kSpelledDate,  // 31/01/2025
    kNanoseconds,
    kOther,
    kKinds,
  };

  Kind KindOf(std::string_view text, bool is_json_string);
  size_t CountOf(Kind first, Kind last) const;
  // The first value whose kind lies within [first, last], or outside it if `is_within` is false.
  const Stray* FirstOf(Kind first, Kind last, bool is_within) const;

  const FileOptions* options_;
  std::vector<Respeller> respellers_;
  size_t count_ = 0;
  std::array<size_t, kKinds> counts_{};
  std::array<std::optional<Stray>, kKinds> firsts_;
};

}  // namespace qe
