// The lines of a text file that are no rows, counted by why, so that a note can say which they
// were.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/note.h"

namespace qe {

class SetAside {
 public:
  enum class Reason : uint8_t { kComment, kRepeatedHeader, kMalformed };

  // `at` is where the line starts. Lines must come in order. `detail` is kept for the first only.
  void Add(Reason reason, size_t at, const std::string& detail = "");
  // `later` has lines that follow these, with offsets that count from `base`.
  void Append(const SetAside& later, size_t base);

  // One note for each reason, at its first line. `line_at` numbers the line that has an offset.
  void AddNotes(const std::string& file, absl::FunctionRef<size_t(size_t)> line_at,
                std::vector<Note>& notes) const;

 private:
  struct Lines {
    size_t count = 0;
    std::vector<size_t> first_few;
    std::string detail;
  };

  std::array<Lines, 3> by_reason_;
};

}  // namespace qe
