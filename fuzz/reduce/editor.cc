#include "fuzz/reduce/editor.h"

#include "fuzz/reduce/reducer.h"

namespace qe::fuzz {

bool Editor::Accepts() {
  Draft draft = render_();
  if (draft.size() >= best_.size() || !tried_.insert(std::hash<std::string>()(draft.text)).second ||
      !is_interesting_(draft.text))
    return false;
  best_ = std::move(draft);
  return true;
}

std::string Editor::Repeat(absl::FunctionRef<void()> round) {
  if (!is_interesting_(best_.text)) throw NotReducible();
  for (size_t before = SIZE_MAX; best_.size() < before;) {
    before = best_.size();
    round();
  }
  return best_.text;
}

}  // namespace qe::fuzz
