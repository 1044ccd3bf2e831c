// Options and --help. This hides CLI11, which costs seconds in each file that includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace qe::tools {

enum ExitStatus : int { kSuccess = 0, kFailure = 1, kWrongUsage = 2, kMismatch = 3 };

// An option's callback throws this to refuse its value.
struct UsageError {
  std::string message;
};

class CommandLine {
 public:
  using Callback = std::function<void(const std::string&)>;

  CommandLine(const std::string& program, const std::string& summary, const std::string& examples);
  ~CommandLine();
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;

  void AddFlag(const std::string& name, const std::string& help, bool& target);
  // Called for each occurrence, in order. A name without dashes is a positional argument,
  // which may be repeated if its `value_name` is "...".
  void AddOption(const std::string& name, const std::string& value_name, const std::string& help,
                 Callback callback);
  void AddNumber(const std::string& name, const std::string& help, size_t min, size_t max,
                 size_t& target);
  // `choices` are in the order of the enumerators.
  template <typename Enum>
  void AddChoice(const std::string& name, const std::string& help, std::vector<std::string> choices,
                 Enum& target) {
    AddChoiceIndex(name, help, std::move(choices),
                   [&target](size_t index) { target = static_cast<Enum>(index); });
  }

  // The exit status, if the program is done: it has printed its help, or a usage error.
  std::optional<int> Parse(int argc, char** argv);
  int RefuseUsage(const std::string& message) const;

 private:
  void AddChoiceIndex(const std::string& name, const std::string& help,
                      std::vector<std::string> choices, std::function<void(size_t)> callback);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};

// Accepts only digits, so no sign or space.
std::optional<size_t> ParseCount(const std::string& text);

}  // namespace qe::tools
