// A shell command that says whether a script still shows a fault.
#pragma once

#include <filesystem>
#include <string>

namespace qe::tools {

class OutsideCommand {
 public:
  // `extension` is that of the script's file.
  OutsideCommand(std::string command, std::string_view extension);
  ~OutsideCommand();
  OutsideCommand(const OutsideCommand&) = delete;
  OutsideCommand& operator=(const OutsideCommand&) = delete;

  // Runs the command with the script as a file, and on its standard input. The file's path is $1,
  // and is appended to a command that never mentions it. Returns the shell's exit status.
  int Run(const std::string& script) const;

 private:
  std::string command_;
  std::filesystem::path folder_;
  std::string path_;
};

}  // namespace qe::tools
