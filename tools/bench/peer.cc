#include "tools/bench/peer.h"

#include <array>
#include <sstream>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/bench/failure.h"

namespace qe::tools::bench {

std::filesystem::path DefaultPeersFolder() { return QE_SOURCE_DIR "/build/peers"; }

Peer::Peer(std::string name, const std::filesystem::path& python, size_t threads)
    : name_(std::move(name)),
      child_({python, "-I", QE_SOURCE_DIR "/tools/bench/" + Lowercase(name_) + "_peer.py",
              std::to_string(threads)}) {}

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
