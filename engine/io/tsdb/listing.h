// Which files of a data folder count, at one moment.
//
//   01HX...A/               a block
//   01HX...B.tmp-for-creation/   left out, since it is not complete
//   wal/checkpoint.00000007/00000000   what is still needed of the segments up to 7
//   wal/00000007            left out, since the checkpoint replaces it
//   wal/00000008            a segment of the write-ahead log
//   wbl/00000000            a segment of the log of samples that came out of order
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/files/file_version.h"

namespace qe::tsdb {

struct NumberedFile {
  std::string path;
  FileVersion version;

  bool operator==(const NumberedFile&) const = default;
};

struct ListedBlock {
  std::string path;
  // These are the only files of a block that Prometheus replaces.
  FileVersion meta;
  FileVersion tombstones;

  bool operator==(const ListedBlock&) const = default;
};

struct Listing {
  // `path` is a data folder, a snapshot or a block. Throws an `input` error for any other folder.
  static Listing Of(const std::string& path);

  // Whether only the sizes of the logs' segments may differ.
  bool HasSameFiles(const Listing& other) const;
  bool operator==(const Listing&) const = default;

  std::vector<ListedBlock> blocks;  // In the order of their names, which is that of their age.
  std::vector<std::string> broken_blocks;  // These have no meta.json.
  std::vector<NumberedFile> log;           // It starts with the checkpoint's segments.
  std::vector<NumberedFile> late_log;
};

bool Exists(const std::string& path);

// The files whose names are numbers, from `first` on, in order. A gap among them is an `input`
// error. A folder that does not exist has none.
std::vector<NumberedFile> NumberedFilesIn(const std::string& folder, std::optional<uint64_t> first);

}  // namespace qe::tsdb
