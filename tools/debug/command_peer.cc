#include "tools/debug/command_peer.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/debug/line_command.h"
#include "tools/debug/peer_protocol.h"

namespace qe::tools {
namespace {

class CommandPeer final : public fuzz::Peer {
 public:
  CommandPeer(std::string command, std::chrono::seconds limit)
      : command_(std::move(command)), limit_(limit) {
    Start();
    for (const std::string& name : greeting_.without) {
      if (const std::optional<std::string> problem = left_out_.Add(name))
        Fail(ErrorCategory::kInput, std::nullopt, "in the command's \"without\": {}", *problem);
    }
  }

  SqlDialect dialect() const override { return greeting_.dialect; }
  const std::string& version() const override { return version_; }
  bool takes_plans() const override { return greeting_.takes_plans; }
  fuzz::LeftOut left_out() const override { return left_out_; }

  fuzz::Reply Ask(const std::string& statement) override {
    fuzz::Reply reply = Exchange(RequestLine(statement), ReadReply, [&] {
      constexpr size_t kShownBytes = 2000;
      const std::string line = Joined(SplitLines(statement), " ", Trim);
      return "on this statement: " + line.substr(0, kShownBytes) +
             (line.size() > kShownBytes ? "..." : "");
    });
    // After an internal error, an engine may refuse all further work.
    reply.lost_tables = reply.kind == fuzz::Reply::Kind::kBroken;
    if (reply.lost_tables) Start();
    return reply;
  }

 private:
  void Start() {
    process_.reset();
    process_.emplace(command_, limit_);
    greeting_ = Exchange("", ReadGreeting, [] {
      return std::string(R"(where a first line such as {"version": "MyEngine 1.0"} was expected)");
    });
    if (!greeting_.version) {
      Fail(ErrorCategory::kInput, std::nullopt, "the command cannot start its engine: {}",
           Printable(greeting_.message));
    }
    version_ = Printable(*greeting_.version);
  }

  // `place` gives the end of an error's message, which says what the command was asked.
  template <typename Answer>
  Answer Exchange(std::string_view request, Answer (*read)(std::string_view), const auto& place) {
    std::string line;
    std::string problem;
    try {
      line = process_->Exchange(request);
      return read(line);
    } catch (const LineCommand::NoAnswer& silence) {
      problem = silence.reason;
    } catch (const ProtocolError& error) {
      problem = fmt::format("wrote a bad line, {} ({}),", QuoteBriefly(line), error.message);
    }
    Fail(ErrorCategory::kInput, std::nullopt, "the command {} {}", problem, place());
  }

  std::string command_;
  std::chrono::seconds limit_;
  std::optional<LineCommand> process_;
  Greeting greeting_;
  std::string version_;
  fuzz::LeftOut left_out_;
};

}  // namespace

std::unique_ptr<fuzz::Peer> StartCommandPeer(const std::string& command,
                                             std::chrono::seconds limit) {
  return std::make_unique<CommandPeer>(command, limit);
}

}  // namespace qe::tools
