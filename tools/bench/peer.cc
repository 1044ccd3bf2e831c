#include "tools/bench/peer.h"

#include <array>
#include <sstream>

#include "fmt/core.h"

#include "tools/bench/failure.h"

namespace qe::tools::bench {

std::filesystem::path DefaultPeersFolder() { return QE_SOURCE_DIR "/build/peers"; }

Peer::Peer(std::string name, const std::filesystem::path& python, const std::string& module,
           const std::vector<std::string>& arguments, double tolerance)
    : name_(std::move(name)), tolerance_(tolerance), child_([&] {
        // -P and -s keep the user's own modules out.
        const std::string path = "PYTHONPATH=" QE_SOURCE_DIR "/tools";
        std::vector<std::string> command = {"/usr/bin/env", path, python, "-PsBm", module};
        command.insert(command.end(), arguments.begin(), arguments.end());
        return command;
      }()) {}

void Peer::Connect(size_t memory_limit, const std::vector<std::filesystem::path>& files) {
  std::string lines = std::to_string(memory_limit);
  for (const std::filesystem::path& file : files) (lines += '\n') += file.string();
  Ask("connect", lines);
}

Answer Peer::AnswerTo(std::string_view sql) {
  Answer answer = ParseAnswer(name_, Ask("answer", sql).text);
  answer.tolerance = tolerance_;
  return answer;
}

Peer::Reply Peer::Ask(std::string_view verb, std::string_view argument) {
  const auto require = [&](bool holds) {
    if (!holds) throw Failure{fmt::format("qe-bench: {} gave no reply to '{}'", name_, verb)};
  };
  const std::string request = fmt::format("{} {}\n{}", verb, argument.size(), argument);
  require(std::fwrite(request.data(), 1, request.size(), child_.input()) == request.size());
  require(std::fflush(child_.input()) == 0);

  std::array<char, 64> line{};
  require(std::fgets(line.data(), line.size(), child_.output()) != nullptr);
  std::istringstream header(line.data());
  double nanoseconds = 0;
  size_t bytes = 0;
  require(!(header >> nanoseconds >> bytes).fail());
  Reply reply{nanoseconds / 1e6, std::string(bytes, '\0')};
  require(std::fread(reply.text.data(), 1, bytes, child_.output()) == bytes);
  return reply;
}

}  // namespace qe::tools::bench
