#include "tools/debug/peer_process.h"

#include "engine/base/error.h"
#include "tools/debug/peer_protocol.h"
#include "tools/shared/child_process.h"
#include "tools/shared/python_module.h"

namespace qe::tools {
namespace {

using fuzz::Reply;

class PeerProcess final : public fuzz::Peer {
 public:
  explicit PeerProcess(SqlDialect dialect) : dialect_(dialect) { Start(); }

  SqlDialect dialect() const override { return dialect_; }
  const std::string& version() const override { return version_; }

  Reply Ask(const std::string& statement) override {
    const std::string request = RequestLine(statement);
    std::fwrite(request.data(), 1, request.size(), child_->input());
    std::fflush(child_->input());
    Reply reply;
    try {
      reply = ReadReply(ReadLine());
    } catch (const ProtocolError&) {
      reply = {.kind = Reply::Kind::kBroken, .message = "it crashed or did not end"};
    }
    // After an internal error, an engine may refuse all further work.
    if (reply.kind == Reply::Kind::kBroken) Start();
    reply.lost_tables = reply.kind == Reply::Kind::kBroken;
    return reply;
  }

 private:
  void Start() {
    child_.reset();
    child_.emplace(PythonCommand("against", {std::string(NameOf(dialect_))}));
    Greeting greeting;
    try {
      greeting = ReadGreeting(ReadLine());
    } catch (const ProtocolError&) {
      greeting.message = "its adapter gave no reply";
    }
    if (!greeting.version) {
      Fail(ErrorCategory::kInput, std::nullopt, "cannot start {}: {}", NameOf(dialect_),
           greeting.message);
    }
    version_ = *greeting.version;
  }

  std::string ReadLine() {
    std::string line;
    for (int c = 0; (c = std::getc(child_->output())) != EOF && c != '\n';)
      line += static_cast<char>(c);
    return line;
  }

  SqlDialect dialect_;
  std::optional<ChildProcess> child_;
  std::string version_;
};

}  // namespace

std::unique_ptr<fuzz::Peer> StartPeer(SqlDialect dialect) {
  return std::make_unique<PeerProcess>(dialect);
}

}  // namespace qe::tools
