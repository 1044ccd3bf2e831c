// Tries edits to a script in place, and undoes those that do not help.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include "fuzz/reduce/reducer.h"

namespace qe::fuzz {

struct Draft {
  std::string text;
  size_t weight = 0;  // What counts toward its size, beside the text.

  size_t size() const { return text.size() + weight; }
};

class Editor {
 public:
  // `render` gives the script as it is at the time.
  Editor(std::function<Draft()> render, Predicate is_interesting)
      : render_(std::move(render)), is_interesting_(is_interesting), best_(render_()) {}

  // Calls `round` until it gains nothing, and returns the script.
  std::string Repeat(absl::FunctionRef<void()> round);

  // `slot` is a part of the script.
  template <typename T>
  bool TryReplace(T& slot, T candidate) {
    std::swap(slot, candidate);
    if (Accepts()) return true;
    slot = std::move(candidate);
    return false;
  }

  // Tries to remove halves first and single items last, so that a long list takes few tries.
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
  // Only a smaller script is accepted, so reducing ends.
  bool Accepts();

  std::function<Draft()> render_;
  Predicate is_interesting_;
  Draft best_;
  std::unordered_set<size_t> tried_;  // Hashes of the scripts tried so far.
};

// The part becomes the script's own, so that it can be edited in place.
template <typename T>
T& Unshared(std::shared_ptr<const T>& part) {
  auto copy = std::make_shared<T>(*part);
  part = copy;
  return *copy;
}

template <typename T, typename Statement, typename Visit>
void ForEach(std::vector<Statement>& script, Visit visit) {
  for (Statement& statement : script) {
    if (auto* found = std::get_if<T>(&statement)) visit(*found);
  }
}

}  // namespace qe::fuzz
