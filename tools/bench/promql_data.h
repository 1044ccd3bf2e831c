// The generated series on disk, as OpenMetrics text and as the blocks that promtool makes of it.
#pragma once

#include <filesystem>
#include <optional>

namespace qe::tools::bench {

class PromqlData {
 public:
  // Without the program `promtool` to make blocks, the series stay OpenMetrics text. Blocks are
  // left in `keep_in`, and taken from there if they exist. All else is removed at the end.
  PromqlData(size_t targets, size_t samples, const std::filesystem::path& promtool,
             const std::optional<std::filesystem::path>& keep_in);

  const std::filesystem::path& text() const { return text_; }
  // The blocks, or else the text.
  const std::filesystem::path& path() const { return path_; }

 private:
  struct Scratch {
    explicit Scratch(const std::filesystem::path& parent);
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::filesystem::path path;
  };

  Scratch scratch_;
  std::filesystem::path text_;
  std::filesystem::path path_;
};

}  // namespace qe::tools::bench
