#include "tools/debug/peer_process.h"

#include <algorithm>
#include <csignal>

#include "nlohmann/json.hpp"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/shared/child_process.h"
#include "tools/shared/python_module.h"

namespace qe::tools {
namespace {

using fuzz::Reply;

constexpr auto kKindNames =
    std::to_array<std::string_view>({"rows", "data", "unsupported", "invalid", "broken"});

// Each request is a line with a JSON string, and each reply a line with a JSON object.
class PeerProcess final : public fuzz::Peer {
 public:
  explicit PeerProcess(SqlDialect dialect) : dialect_(dialect) { Start(); }

  SqlDialect dialect() const override { return dialect_; }
  const std::string& version() const override { return version_; }

  Reply Ask(const std::string& statement) override {
    const std::string request = nlohmann::json(statement).dump() + '\n';
    std::fwrite(request.data(), 1, request.size(), child_->input());
    std::fflush(child_->input());
    const nlohmann::json answer = Read();
    if (!answer.is_object()) {
      Start();
      return {.kind = Reply::Kind::kBroken,
              .message = "it crashed or did not end",
              .lost_tables = true};
    }
    const std::string kind = answer.at("kind");
    Reply reply{
        .kind = static_cast<Reply::Kind>(std::ranges::find(kKindNames, kind) - kKindNames.begin()),
        .message = answer.value("message", "")};
    for (const nlohmann::json& cells : answer.value("rows", nlohmann::json::array())) {
      auto& row = reply.rows.emplace_back();
      for (const nlohmann::json& cell : cells)
        row.push_back(cell.is_null() ? std::nullopt : std::optional(cell.get<std::string>()));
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
    const nlohmann::json greeting = Read();
    if (!greeting.contains("version")) {
      Fail(ErrorCategory::kInput, std::nullopt, "cannot start {}: {}", NameOf(dialect_),
           greeting.is_object() ? greeting.value("message", "") : "its adapter gave no reply");
    }
    version_ = greeting["version"];
  }

  nlohmann::json Read() {
    std::string line;
    for (int c = 0; (c = std::getc(child_->output())) != EOF && c != '\n';)
      line += static_cast<char>(c);
    return nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  }

  SqlDialect dialect_;
  std::optional<ChildProcess> child_;
  std::string version_;
};

}  // namespace

void AddAgainstFlag(CommandLine& command_line, std::optional<SqlDialect>& against) {
  command_line.AddOption(
      "--against", "postgres|duckdb|datafusion", "Compare with that engine's answers",
      [&against](const std::string& name) {
        for (const SqlDialect dialect :
             {SqlDialect::kPostgres, SqlDialect::kDuckdb, SqlDialect::kDatafusion}) {
          if (name != NameOf(dialect)) continue;
          against = dialect;
          return;
        }
        throw UsageError{QuoteBriefly(name) + " is not postgres, duckdb or datafusion"};
      });
}

std::unique_ptr<fuzz::Peer> StartPeer(SqlDialect dialect) {
  return std::make_unique<PeerProcess>(dialect);
}

}  // namespace qe::tools
