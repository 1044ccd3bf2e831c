#include "tools/shell/line_editor.h"

#include <histedit.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/shell/terminal.h"

namespace qe::tools {
namespace {

using HistoryPtr = std::unique_ptr<History, decltype(&history_end)>;

// Empty if history is not to be kept.
std::string HistoryPath() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment.
  if (const char* path = std::getenv("QE_HISTORY")) return path;
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  return home != nullptr ? std::string(home) + "/.qe_history" : "";
}

HistoryPtr LoadHistory() {
  constexpr int kEntries = 1000;
  HistoryPtr entries(history_init(), history_end);
  HistEvent event{};
  history(entries.get(), &event, H_SETSIZE, kEntries);
  history(entries.get(), &event, H_SETUNIQUE, 1);
  history(entries.get(), &event, H_LOAD, HistoryPath().c_str());
  return entries;
}

std::string_view CommonPrefix(const std::vector<std::string>& words) {
  std::string_view prefix = words.front();
  for (const std::string& word : words)
    prefix = prefix.substr(0, std::ranges::mismatch(prefix, word).in1 - prefix.begin());
  while (FindInvalidUtf8(prefix)) prefix.remove_suffix(1);
  return prefix;
}

void List(const std::vector<std::string>& words) {
  constexpr size_t kMostListed = 100;
  std::string text = "\n";
  size_t used = 0;
  for (size_t i = 0; i < std::min(words.size(), kMostListed); ++i) {
    const std::string word = Printable(words[i]) + "  ";
    if (used > 0 && used + DisplayWidth(word) > TerminalWidth(stderr)) {
      text += '\n';
      used = 0;
    }
    text += word;
    used += DisplayWidth(word);
  }
  if (words.size() > kMostListed) text += fmt::format("\n({} more)", words.size() - kMostListed);
  fmt::print(stderr, "{}\n", text);
}

}  // namespace

struct LineEditor::State {
  static State& Of(EditLine* editor) {
    void* state = nullptr;
    el_get(editor, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static char* Prompt(EditLine* editor) { return Of(editor).prompt.data(); }

  static unsigned char Complete(EditLine* editor, int /*key*/) {
    const LineInfo& info = *el_line(editor);
    const std::string line(info.buffer, info.lastchar);
    const size_t cursor = info.cursor - info.buffer;
    // Pasted text is often indented with tabs.
    if (cursor == 0 || IsSpace(line[cursor - 1])) {
      el_insertstr(editor, "  ");
      return CC_REFRESH;
    }
    const auto [begin, words] = Of(editor).completer(line, cursor);
    if (words.empty()) return CC_REDISPLAY;
    const std::string typed = line.substr(begin, cursor - begin);
    const std::string prefix(CommonPrefix(words));
    // The editor would echo a control character as it is.
    if ((words.size() > 1 && prefix.size() <= typed.size()) || Printable(prefix) != prefix) {
      List(words);
    } else {
      el_deletestr(editor, static_cast<int>(CountCharacters(typed)));
      el_insertstr(editor, prefix.c_str());
    }
    return CC_REDISPLAY;
  }

  Completer completer;
  std::string prompt;
  HistoryPtr entries{nullptr, history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor{nullptr, el_end};
};

LineEditor::LineEditor(Completer completer)
    : state_(std::make_unique<State>(State{std::move(completer)})) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // NOLINT(concurrency-mt-unsafe): no statement has run.
  state_->entries = LoadHistory();
  state_->editor.reset(el_init("qe", stdin, stderr, stderr));
  EditLine* editor = state_->editor.get();
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_PROMPT, State::Prompt);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_HIST, history, state_->entries.get());
  el_set(editor, EL_ADDFN, "complete", "Complete a name", State::Complete);
  for (const auto& [key, action] : {std::pair{"^I", "complete"},
                                    {"^R", "em-inc-search-prev"},
                                    {"^W", "ed-delete-prev-word"},
                                    {"\\e[3~", "ed-delete-next-char"},
                                    {"\\e[1~", "ed-move-to-beg"},
                                    {"\\e[4~", "ed-move-to-end"}}) {
    el_set(editor, EL_BIND, key, action, nullptr);
  }
  el_source(editor, nullptr);
}

LineEditor::~LineEditor() = default;

LineEditor::Input LineEditor::Read(std::string prompt) {
  state_->prompt = std::move(prompt);
  int count = 0;
  if (const char* line = el_gets(state_->editor.get(), &count)) return {Input::kLine, line};
  const bool interrupted = count < 0 && errno == EINTR;
  std::fputc('\n', stderr);
  return {interrupted ? Input::kInterrupted : Input::kEnd};
}

void LineEditor::Remember(const std::string& entry) {
  HistEvent event{};
  history(state_->entries.get(), &event, H_ENTER, entry.c_str());
  // Another shell may have added to the file.
  const HistoryPtr saved = LoadHistory();
  history(saved.get(), &event, H_ENTER, entry.c_str());
  history(saved.get(), &event, H_SAVE, HistoryPath().c_str());
}

}  // namespace qe::tools
