// Tries edits to a script in place, and undoes those that do not help.
#pragma once

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/sql/ast.h"
#include "fuzz/reduce/reducer.h"

namespace qe::fuzz {

class Editor {
 public:
  Editor(std::vector<sql::Statement> script, Predicate is_interesting);

  std::vector<sql::Statement>& script() { return script_; }
  const std::string& text() const { return text_; }

  // `slot` is a part of the script.
  template <typename T>
  bool TryReplace(T& slot, T candidate) {
    std::swap(slot, candidate);
    if (Accepts()) return true;
    slot = std::move(candidate);
    return false;
  }

  // Halves first, and single items last, so that a long list takes few tries.
  template <typename T>
  void TryRemoving(std::vector<T>& items, size_t fewest = 0) {
    for (size_t chunk = items.size(); chunk > 0; chunk /= 2) {
      for (size_t begin = 0; begin < items.size();) {
        const size_t end = std::min(begin + chunk, items.size());
        std::vector<T> rest(items.begin(), items.begin() + begin);
        rest.insert(rest.end(), items.begin() + end, items.end());
        if (rest.size() < fewest || !TryReplace(items, std::move(rest))) begin = end;
      }
    }
  }

 private:
  // Only a shorter script is accepted, so reducing ends.
  bool Accepts();

  std::vector<sql::Statement> script_;
  Predicate is_interesting_;
  std::string text_;
  std::unordered_set<size_t> tried_;  // Hashes.
};

// The part becomes the script's own, so that it can be edited in place.
template <typename T>
T& Unshared(std::shared_ptr<const T>& part) {
  auto copy = std::make_shared<T>(*part);
  part = copy;
  return *copy;
}

// query_edits.cc
void ShrinkSelect(sql::Select& select, Editor& editor);
void ShrinkExpr(sql::Expr& expr, Editor& editor);

}  // namespace qe::fuzz
