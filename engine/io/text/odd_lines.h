// The lines of a text file that are no ordinary rows, counted by kind, for notes to name.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/note.h"

namespace qe {

class OddLines {
 public:
  enum class Reason : uint8_t {
    kComment,
    kRepeatedHeader,
    kMalformed,
    // These two are read as rows.
    kEmpty,
    kSubtotal,
  };

  // `at` is where the line starts. Lines must come in order. `detail` is kept for the first only.
  void Add(Reason reason, size_t at, const std::string& detail = "");
  // `later` has lines that follow these, with offsets that count from `base`.
  void Append(const OddLines& later, size_t base);

  bool Has(Reason reason) const { return by_reason_[static_cast<size_t>(reason)].count > 0; }
  // One note for each reason, at its first line. `line_at` numbers the line that has an offset.
  void AddNotes(const std::string& file, absl::FunctionRef<size_t(size_t)> line_at,
                std::vector<Note>& notes) const;

 private:
  struct Lines {
    size_t count = 0;
    std::vector<size_t> first_few;
    std::string detail;
  };

  std::array<Lines, 5> by_reason_;
};

}  // namespace qe
