// Another engine, driven by a Python script in a child process.
//
// A request is a line "VERB BYTES" and then that many bytes; a reply is a line
// "NANOSECONDS BYTES" and then that many. The child times itself, so the pipes cost it nothing.
// On an error it prints to standard error and exits.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tools/bench/answer.h"
#include "tools/bench/child_process.h"

namespace qe::tools::bench {

// Where ci/peers installs.
std::filesystem::path DefaultPeersFolder();

class Peer {
 public:
  // Runs tools/bench/NAME_peer.py, with the name in lower case.
  Peer(std::string name, const std::filesystem::path& python, size_t threads);

  const std::string& name() const { return name_; }
  std::string Version() { return Ask("version", "").text; }
  // Reads a folder's CSV files into memory, typed by its schema.sql. Returns milliseconds.
  double Load(const std::filesystem::path& data) { return Ask("load", data.string()).milliseconds; }
  Answer AnswerTo(std::string_view sql) { return ParseAnswer(name_, Ask("answer", sql).text); }
  // Milliseconds to parse, plan, run and fetch.
  double Time(std::string_view sql) { return Ask("time", sql).milliseconds; }

 private:
  struct Reply {
    double milliseconds;
    std::string text;
  };
  Reply Ask(std::string_view verb, std::string_view argument);

  std::string name_;
  ChildProcess child_;
};

}  // namespace qe::tools::bench
