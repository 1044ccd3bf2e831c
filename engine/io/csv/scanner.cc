#include "engine/io/csv/scanner.h"

#include <algorithm>
#include <utility>

#include "engine/base/watch.h"
#include "engine/io/csv/rows.h"
#include "engine/io/text/file_text.h"

namespace qe {
namespace {

struct ScannedChunk {
  size_t begin;
  size_t limit;
  size_t end = 0;
  CsvScanner::Outcome outcome;
  std::optional<TextFault> fault;
};

// About how many rows there are, unless lines end in carriage returns alone.
size_t EstimateRows(std::string_view text, size_t width) {
  size_t lines = 1;
  for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++lines;
  return std::min(lines, text.size() / width + 1);
}

}  // namespace

std::vector<CsvStretch> CutIntoChunks(const CsvText& text, size_t begin, size_t bytes) {
  std::vector<CsvStretch> chunks;
  for (; begin < text.size(); begin = chunks.back().end)
    chunks.push_back({begin, text.NextLineStart(begin + bytes)});
  return chunks;
}

CsvScanner::Outcome CsvScanner::Scan(ThreadPool& pool,
                                     absl::FunctionRef<void(const TextChunk&)> read) const {
  std::vector<ScannedChunk> scanned;
  scanned.reserve(chunks.size());
  for (const CsvStretch& chunk : chunks) scanned.push_back({chunk.begin, chunk.end});
  std::vector<CsvText::Scratch> scratch(pool.size());
  const auto scan = [&](size_t index, size_t worker) {
    Checkpoint();
    ScannedChunk& chunk = scanned[index];
    const size_t limit = std::max(chunk.begin, chunk.limit);
    const size_t end = text.NextLineStart(limit + overlap);
    CsvWindow window{text.Read(chunk.begin, end, scratch[worker]), limit - chunk.begin, index == 0,
                     end == text.size()};
    if (footer >= chunk.begin) window.footer = *footer - chunk.begin;
    const std::string_view own = window.text.substr(0, window.limit);
    RequireUtf8(own);
    const auto estimate_rows = [&] { return EstimateRows(own, header.names().size()); };
    const auto for_each_row = [&](absl::FunctionRef<void(TextRow)> visit) {
      CsvRows rows(window, header, dialect, options);
      rows.ForEach(visit);
      chunk.outcome = {rows.odd_lines(), rows.met_footer()};
      chunk.end = rows.met_footer() ? text.size() : chunk.begin + rows.end();
    };
    try {
      read({index, estimate_rows, for_each_row, chunk.begin});
    } catch (TextFault& fault) {
      fault.begin += chunk.begin;
      fault.end += chunk.begin;
      chunk.fault = std::move(fault);
    }
  };
  pool.ForEach(scanned.size(), scan);

  Outcome outcome;
  for (size_t i = 0; i < scanned.size(); ++i) {
    if (i > 0 && scanned[i].begin != scanned[i - 1].end) {
      scanned[i] = {scanned[i - 1].end, scanned[i].limit};
      scan(i, 0);
    }
    if (scanned[i].fault) throw TextFault(*scanned[i].fault);
    outcome.odd_lines.Append(scanned[i].outcome.odd_lines, scanned[i].begin);
    outcome.met_footer |= scanned[i].outcome.met_footer;
  }
  return outcome;
}

}  // namespace qe
