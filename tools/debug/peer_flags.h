// The options of qe-fuzz and qe-reduce that choose another engine to compare with.
#pragma once

#include <memory>

#include "fuzz/against/peer.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

class PeerFlags {
 public:
  // This must outlive the parsing of the command line.
  void AddTo(CommandLine& command_line);
  // What is wrong with the options together, once they are parsed.
  std::optional<std::string> Problem() const;

  bool is_wanted() const { return dialect_ || command_; }
  bool is_command() const { return command_.has_value(); }
  const fuzz::LeftOut& left_out() const { return left_out_; }

  // Throws an `input` error if the engine does not start.
  std::unique_ptr<fuzz::Peer> Start() const;
  // The options as a shell would read them, each after a space.
  std::string Spell() const;

 private:
  std::optional<SqlDialect> dialect_;
  std::optional<std::string> command_;
  size_t seconds_ = 0;  // Zero if --command-timeout is not given.
  fuzz::LeftOut left_out_;
};

}  // namespace qe::tools
