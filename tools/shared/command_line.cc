#include "tools/shared/command_line.h"

#include <algorithm>
#include <charconv>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/shared/allocator.h"
#include "tools/shared/failed_output.h"

namespace qe::tools {

struct CommandLine::Parser : CLI::App {
  using CLI::App::App;
};

CommandLine::CommandLine(const std::string& program, const std::string& summary,
                         const std::string& examples)
    : parser_(std::make_unique<Parser>(summary, program)) {
  parser_->set_version_flag("--version", program + " " QE_VERSION);
  parser_->footer("Examples:\n" + examples);
  // Every tool constructs a CommandLine first, so the process is set up here.
  PreferLargePages();
  WatchOutput(program);
}

CommandLine::~CommandLine() = default;

void CommandLine::AddFlag(const std::string& name, const std::string& help, bool& target) {
  parser_->add_flag_callback(name, [&target] { target = true; }, help);
}

void CommandLine::AddOption(const std::string& name, const std::string& value_name,
                            const std::string& help, Callback callback) {
  const auto call_each = [name, callback = std::move(callback)](const CLI::results_t& values) {
    try {
      std::ranges::for_each(values, callback);
    } catch (const UsageError& error) {
      throw CLI::ValidationError(name, error.message);
    }
    return true;
  };
  CLI::Option* option = parser_->add_option(name, call_each, help)->type_name(value_name);
  if (name.starts_with('-')) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (value_name == "...") option->expected(0, -1)->allow_extra_args();
}

void CommandLine::AddNumber(const std::string& name, const std::string& help, size_t min,
                            size_t max, size_t& target) {
  AddOption(name, "N", help, [min, max, &target](const std::string& text) {
    const std::optional<size_t> number = ParseCount(text);
    if (!number || *number < min || *number > max) {
      throw UsageError{
          fmt::format("{} is not a number from {} to {}", QuoteBriefly(text), min, max)};
    }
    target = *number;
  });
}

void CommandLine::AddChoiceIndex(const std::string& name, const std::string& help,
                                 std::vector<std::string> choices,
                                 std::function<void(size_t)> callback) {
  const std::string value_name = Joined(choices, "|");
  AddOption(
      name, value_name, help,
      [choices = std::move(choices), callback = std::move(callback)](const std::string& text) {
        const auto choice = std::ranges::find(choices, text);
        if (choice == choices.end()) {
          throw UsageError{QuoteBriefly(text) + " is not one of " + Joined(choices, ", ")};
        }
        callback(choice - choices.begin());
      });
}

std::optional<int> CommandLine::Parse(int argc, char** argv) {
  try {
    parser_->parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    return parser_->exit(request);
  } catch (const CLI::ParseError& error) {
    return RefuseUsage(error.what());
  }
}

int CommandLine::RefuseUsage(const std::string& message) const {
  fmt::print(stderr, "{0}: {1}\nTry '{0} --help'.\n", parser_->get_name(), Printable(message));
  return kWrongUsage;
}

std::optional<size_t> ParseCount(const std::string& text) {
  size_t count = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, count);
  return error == std::errc() && stop == end ? std::optional(count) : std::nullopt;
}

}  // namespace qe::tools
