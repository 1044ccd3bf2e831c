#include "tools/bench/promql_data.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "fmt/core.h"

#include "tools/bench/failure.h"
#include "tools/bench/generated_series.h"
#include "tools/shared/child_process.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

void WriteOpenMetrics(const fs::path& path, size_t targets, size_t samples) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "w"),
                                                             std::fclose);
  if (file) WriteGeneratedSeries(file.get(), targets, samples);
  if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace

PromqlData::Scratch::Scratch(const fs::path& parent) {
  fs::create_directories(parent);
  std::string name = parent / "qe-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path = name;
}

PromqlData::Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

PromqlData::PromqlData(size_t targets, size_t samples, const fs::path& promtool,
                       const std::optional<fs::path>& keep_in)
    : scratch_(keep_in.value_or(fs::temp_directory_path())),
      text_(scratch_.path / "series.om"),
      path_(keep_in.value_or(scratch_.path) / fmt::format("blocks-{}x{}", targets, samples)) {
  WriteOpenMetrics(text_, targets, samples);
  if (fs::exists(path_)) return;
  if (!fs::exists(promtool)) {
    path_ = text_;
    return;
  }
  // The blocks are as long as compaction would make them in the end.
  const fs::path blocks = scratch_.path / "partial";
  ChildProcess backfill({promtool, "tsdb", "create-blocks-from", "--quiet",
                         "--max-block-duration=18h", "openmetrics", text_, blocks});
  if (!backfill.Wait().succeeded) throw Failure{"qe-bench: promtool could not make the blocks"};
  fs::rename(blocks, path_);
}

}  // namespace qe::tools::bench
