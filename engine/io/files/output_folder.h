// A folder that appears whole or not at all.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace qe {

// Its files go to a hidden folder beside it, which Commit puts in its place. Every failure is an
// `input` error.
class OutputFolder {
 public:
  // A folder that exists must be empty. With a `replaceable_prefix` it may also hold folders whose
  // names start with that, and Commit removes them.
  OutputFolder(const std::string& path, std::optional<std::string> replaceable_prefix);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Makes the folders that lead to a file inside this one, and returns the path to write it at.
  std::string Prepare(const std::filesystem::path& inside) const;
  void Commit();

 private:
  // Returns whether something is there to be replaced.
  bool RequireReplaceable() const;
  void FailIf(std::error_code error) const;

  std::string path_;
  std::optional<std::string> replaceable_prefix_;
  std::filesystem::path target_;  // Where any symbolic links lead.
  std::filesystem::path hidden_;
};

}  // namespace qe
