// Sends standard output to a file for a while, as the shell's .output does.
#pragma once

#include <string>

namespace qe::tools {

// Each method reports its own failure on standard error.
class OutputFile {
 public:
  OutputFile() = default;
  ~OutputFile() { Close(); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Replaces the file's contents. If it cannot be opened, the output goes where it did.
  void Open(const std::string& path);
  // Closes the file if a write to it has failed. A full disk must not end the shell, which would
  // lose its tables.
  void Flush();
  void Close();

 private:
  void Restore();

  std::string path_;
  int original_ = -1;  // A copy of standard output's descriptor, while a file is open.
};

}  // namespace qe::tools
