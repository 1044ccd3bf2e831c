// A file that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>

namespace qe {

// The bytes go to a temporary file in the same folder, which Commit puts in the path's place.
// A device, a pipe, or a descriptor such as /dev/stdout or "-" is written directly.
// Every failure is an `input` error.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void Write(std::string_view bytes);
  // Whether what has been written can still be taken back. If so, Restart does that.
  bool is_replaceable() const { return !target_.empty(); }
  void Restart();
  void Commit();

 private:
  void Open();
  void OpenTemporary();
  // Calls `create` with new names beside the target, until it takes one.
  template <typename Create>
  void NameTemporary(Create create);
  void Discard();
  [[noreturn]] void FailWriting() const;

  std::string path_;
  std::string target_;     // Where any symbolic links lead. Empty for a direct write.
  std::string temporary_;  // Empty while that file has no name.
  int descriptor_ = -1;
};

}  // namespace qe
