#include "engine/io/tsdb/listing.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"

#include "engine/base/text.h"
#include "engine/io/tsdb/bytes.h"

namespace qe::tsdb {
namespace {

std::set<std::string> NamesIn(const std::string& folder) {
  std::error_code error;
  std::set<std::string> names;
  for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    names.insert(entry->path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory) FailInFile(folder, error.message());
  return names;
}

// The paths of the entries that are named `prefix` and a number, by that number.
std::map<uint64_t, std::string> NumberedIn(const std::string& folder, std::string_view prefix) {
  std::map<uint64_t, std::string> paths;
  for (const std::string& name : NamesIn(folder)) {
    if (!name.starts_with(prefix)) continue;
    const std::string digits = name.substr(prefix.size());
    if (uint32_t number = 0;
        std::ranges::all_of(digits, IsDigit) && absl::SimpleAtoi(digits, &number)) {
      paths[number] = fmt::format("{}/{}", folder, name);
    }
  }
  return paths;
}

// A block is named by a ULID. One that is being written or deleted has a suffix after that.
bool IsBlockName(std::string_view name) {
  return name.size() == 26 && IsDigit(name[0]) && std::ranges::all_of(name, absl::ascii_isalnum);
}

ListedBlock BlockAt(const std::string& path) {
  return {path, FileVersion::Of(path + "/meta.json"), FileVersion::Of(path + "/tombstones")};
}

std::vector<NumberedFile> SegmentsOfLog(const std::string& folder) {
  const std::map<uint64_t, std::string> checkpoints = NumberedIn(folder, "checkpoint.");
  if (checkpoints.empty()) return NumberedFilesIn(folder, std::nullopt);
  const auto& [last_replaced, checkpoint] = *checkpoints.rbegin();
  std::vector<NumberedFile> segments = NumberedFilesIn(checkpoint, std::nullopt);
  std::ranges::move(NumberedFilesIn(folder, last_replaced + 1), std::back_inserter(segments));
  return segments;
}

std::string HintForOtherFolder(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  if (name == "wal" || name == "wbl" || name == "chunks_head" || name == "chunks")
    return "it is only a part of one: name the folder that holds it";
  return fmt::format("to read what it holds, write '{}/*'", path);
}

}  // namespace

bool Exists(const std::string& path) {
  std::error_code error;
  const bool exists = std::filesystem::exists(path, error);
  if (error) FailInFile(path, error.message());
  return exists;
}

std::vector<NumberedFile> NumberedFilesIn(const std::string& folder,
                                          std::optional<uint64_t> first) {
  std::vector<NumberedFile> files;
  for (const auto& [number, path] : NumberedIn(folder, "")) {
    if (!first) first = number;
    if (number < *first) continue;
    if (number != *first + files.size())
      FailInFile(folder, fmt::format("its file number {} is missing", *first + files.size()));
    files.push_back({path, FileVersion::Of(path)});
  }
  return files;
}

Listing Listing::Of(const std::string& path) {
  if (Exists(path + "/meta.json")) return {{BlockAt(path)}};
  // The order matters while Prometheus writes. A late sample's series is logged before the sample,
  // and a block is complete before the log drops its samples.
  Listing listing;
  listing.late_log = NumberedFilesIn(path + "/wbl", std::nullopt);
  listing.log = SegmentsOfLog(path + "/wal");
  for (const std::string& name : NamesIn(path)) {
    if (!IsBlockName(name)) continue;
    const std::string block = fmt::format("{}/{}", path, name);
    if (Exists(block + "/meta.json")) {
      listing.blocks.push_back(BlockAt(block));
    } else {
      listing.broken_blocks.push_back(block);
    }
  }
  if (listing.blocks.empty() && !Exists(path + "/wal")) {
    throw Error(ErrorCategory::kInput,
                fmt::format("'{}' is no Prometheus data folder, snapshot or block", path),
                std::nullopt, HintForOtherFolder(path));
  }
  return listing;
}

bool Listing::HasSameFiles(const Listing& other) const {
  const auto same_paths = [](const auto& a, const auto& b) {
    return std::ranges::equal(a, b, {}, &NumberedFile::path, &NumberedFile::path);
  };
  return blocks == other.blocks && same_paths(log, other.log) &&
         same_paths(late_log, other.late_log);
}

}  // namespace qe::tsdb
