// Reads all the rows of a CSV file in parallel, a chunk at a time.
#pragma once

#include <optional>
#include <vector>

#include "engine/io/csv/header.h"
#include "engine/io/text/file_text.h"
#include "engine/io/text/odd_lines.h"
#include "engine/io/text/text_file.h"

namespace qe {

// The text from `begin` on, in stretches of about that size which each end with a line.
std::vector<CsvStretch> CutIntoChunks(const FileText& text, size_t begin, size_t bytes);

// Each chunk is read on the guess that its first line starts a record. A quoted line break makes
// that wrong, which shows when the chunk before ends elsewhere; it is then read again.
struct CsvScanner {
  struct Outcome {
    OddLines odd_lines;
    bool met_footer = false;
    std::vector<CsvStretch> chunks;  // From the start of each one's first record to the next one's.
  };

  // These three throw the first TextFault, with its offset in the file.
  Outcome Scan(ThreadPool& pool, ReadChunk read) const;
  Outcome CheckRows(ThreadPool& pool) const;
  // `chunks` must be those of an Outcome.
  void ReadOne(size_t index, ReadChunk read) const;

  const FileText& text;
  const CsvHeader& header;
  const std::vector<CsvStretch>& chunks;
  size_t overlap;  // How much of the next chunk each one sees at first.
  CsvDialect dialect;
  FileOptions options;
  std::optional<size_t> footer;  // If a record starts here, the table ends before it.
};

}  // namespace qe
