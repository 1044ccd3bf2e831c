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
#include "tools/shared/child_process.h"

namespace qe::tools::bench {

// Where ci/peers installs.
std::filesystem::path DefaultPeersFolder();

class Peer {
 public:
  // Runs a module of tools/, such as bench.duckdb_peer. `tolerance` is that of its answers.
  Peer(std::string name, const std::filesystem::path& python, const std::string& module,
       const std::vector<std::string>& arguments, double tolerance = 0);

  const std::string& name() const { return name_; }
  pid_t process() const { return child_.id(); }
  std::string Version() { return Ask("version", "").text; }
  // A folder's CSV files, typed by its schema.sql, or stored series. Returns milliseconds.
  double Load(const std::filesystem::path& data) { return Ask("load", data.string()).milliseconds; }
  // Starts afresh, with a memory limit in bytes or else 0, and a view of each of these files.
  void Connect(size_t memory_limit, const std::vector<std::filesystem::path>& files);
  Answer AnswerTo(std::string_view sql);
  // How qe's answer, which follows the query, compares with the peer's own.
  std::string Judge(std::string_view query_and_answer) {
    return Ask("judge", query_and_answer).text;
  }
  // Milliseconds to parse, plan, run and fetch.
  double Time(std::string_view query) { return Ask("time", query).milliseconds; }

 private:
  struct Reply {
    double milliseconds;
    std::string text;
  };
  Reply Ask(std::string_view verb, std::string_view argument);

  std::string name_;
  double tolerance_;
  ChildProcess child_;
};

}  // namespace qe::tools::bench
