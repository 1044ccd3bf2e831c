#include "fuzz/through_file.h"

#include <cstdlib>
#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/parquet/module.h"
#include "engine/session/session.h"
#include "engine/session/status.h"
#include "engine/types/value_text.h"

namespace qe::fuzz {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "qe-fuzz-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      Fail(ErrorCategory::kInput, std::nullopt, "cannot make the folder '{}'", path_);
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// What a text file can hold of the rows. It loses only whether an interval's days were hours.
Rows AsPrinted(Rows rows, std::span<const Column> columns) {
  for (size_t i = 0; i < columns.size(); ++i) {
    const DataType type = columns[i].type();
    if (EqualMeansSame(type) || type == kDouble) continue;
    for (Row& row : rows)
      if (!row[i].is_null()) row[i] = ParseValue(FormatValue(row[i], type), type).value_or(row[i]);
  }
  return rows;
}

}  // namespace

std::optional<std::string> CheckThroughFile(const Statements& query, const Rows& rows,
                                            std::span<const Column> columns) {
  if (query.file_extension == "parquet" && !Guarded(nullptr, [] { ParquetModule(); }).ok())
    return std::nullopt;
  const TemporaryFolder folder;
  const std::string path = Cat({folder.path(), "/rows.", query.file_extension});
  const auto report = [&](std::string_view step, std::string problem) {
    if (const size_t at = problem.find(folder.path()); at != std::string::npos)
      problem.erase(at, folder.path().size() + 1);
    return fmt::format("a {} file, {}: {}\n", query.file_extension, step, problem);
  };
  const auto definition = [](const Column& column) {
    return Cat({column.name(), " ", NameOf(column.type())});
  };
  Session session({.threads = 1, .writes_files = true});
  const absl::Status written =
      session
          .Execute(Cat({query.setup, "COPY (", query.text, ") TO ", Quote(path, '\''),
                        "; CREATE TABLE declared (", Joined(columns, ", ", definition), ")"}))
          .status();
  if (!written.ok()) return report("written", std::string(written.message()));

  session.AddFile("declared", path);
  const absl::StatusOr<Result> declared = session.Execute("FROM declared");
  if (!declared.ok())
    return report("with its types declared", std::string(declared.status().message()));
  const Rows expected = query.file_extension == "parquet" ? rows : AsPrinted(rows, columns);
  if (const auto difference = CompareExactly(expected, RowsOf(declared->data), columns))
    return report("with its types declared", *difference);

  // Text does not say its types, so values may come back as others. But no row may be lost.
  if (rows.empty()) return std::nullopt;
  const absl::StatusOr<Result> inferred = session.Execute("FROM " + Quote(path, '\''));
  if (!inferred.ok())
    return report("with its types inferred", std::string(inferred.status().message()));
  if (inferred->rows() == rows.size()) return std::nullopt;
  return report("with its types inferred",
                fmt::format("it has {} rows, and should have {}", inferred->rows(), rows.size()));
}

}  // namespace qe::fuzz
