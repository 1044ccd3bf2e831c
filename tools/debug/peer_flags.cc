#include "tools/debug/peer_flags.h"

#include <sstream>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/debug/command_peer.h"
#include "tools/debug/peer_process.h"
#include "tools/debug/peer_protocol.h"

namespace qe::tools {
namespace {

constexpr size_t kDefaultSeconds = 10;
constexpr size_t kMostSeconds = 86'400;

std::string ShellWord(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + '\'';
}

}  // namespace

void PeerFlags::AddTo(CommandLine& command_line) {
  command_line.AddOption(
      "--against", "postgres|duckdb|datafusion", "Compare with that engine's answers",
      [this](const std::string& name) {
        dialect_ = PeerDialectNamed(name);
        if (!dialect_)
          throw UsageError{QuoteBriefly(name) + " is not postgres, duckdb or datafusion"};
      });
  command_line.AddOption("--against-command", "COMMAND",
                         "Compare with any engine, through this shell command's input and output",
                         [this](const std::string& text) {
                           if (Trim(text).empty()) throw UsageError{"expected a command"};
                           command_ = text;
                         });
  command_line.AddNumber("--command-timeout", "Seconds that it may take to answer; default 10", 1,
                         kMostSeconds, seconds_);
  command_line.AddOption("--without", "A,B",
                         "Send the other engine no query with these features; repeatable",
                         [this](const std::string& text) {
                           std::istringstream names(text);
                           for (std::string name; std::getline(names, name, ',');) {
                             if (const auto problem = left_out_.Add(name))
                               throw UsageError{*problem};
                           }
                         });
}

std::optional<std::string> PeerFlags::Problem() const {
  if (dialect_ && command_) return "give either --against or --against-command, not both";
  if (seconds_ != 0 && !command_) return "--command-timeout needs --against-command";
  if (!left_out_.names().empty() && !is_wanted())
    return "--without needs --against or --against-command";
  return std::nullopt;
}

std::unique_ptr<fuzz::Peer> PeerFlags::Start() const {
  if (dialect_) return StartPeer(*dialect_);
  return StartCommandPeer(command_.value_or(""),
                          std::chrono::seconds(seconds_ != 0 ? seconds_ : kDefaultSeconds));
}

std::string PeerFlags::Spell() const {
  std::string text;
  if (dialect_) text += fmt::format(" --against {}", NameOf(*dialect_));
  if (command_) text += " --against-command " + ShellWord(*command_);
  if (seconds_ != 0) text += fmt::format(" --command-timeout {}", seconds_);
  if (!left_out_.names().empty()) text += " --without " + ShellWord(Joined(left_out_.names(), ","));
  return text;
}

}  // namespace qe::tools
