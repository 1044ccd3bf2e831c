#include "engine/io/csv/scanner.h"

#include <algorithm>
#include <utility>

#include "engine/base/watch.h"
#include "engine/io/csv/rows.h"

namespace qe {
namespace {

struct ScannedChunk {
  size_t begin;
  size_t limit;
  std::optional<size_t> end;  // Empty unless all its rows were read.
  OddLines odd_lines;
  bool met_footer = false;
  std::optional<TextFault> fault;
};

// Thrown when a record goes on past its window, at least up to this offset in the file.
struct RecordGoesOn {
  size_t until;
};

// Returns the fault of the quoted field that opens at `open`, or throws RecordGoesOn if it has
// none. The field is not held, since a stray quote makes one of all the rest of the file.
TextFault FollowQuote(const FileText& file, const CsvDialect& dialect, size_t open) {
  TextCursor text(file);
  const auto sees = [&](size_t at, char c) { return at < text.size() && c != 0 && text[at] == c; };
  size_t at = open + 1;
  for (;; ++at) {
    if (at >= text.size()) return UnclosedQuote(open);
    if (sees(at, dialect.quote)) {
      if (!sees(++at, dialect.quote)) break;
    } else if (sees(at, dialect.escape) &&
               (sees(at + 1, dialect.quote) || sees(at + 1, dialect.escape))) {
      ++at;
    }
  }
  while (dialect.delimiter != ' ' && sees(at, ' ')) ++at;
  if (at < text.size() && text[at] != dialect.delimiter && !IsLineBreak(text[at]))
    return TextAfterQuote(at);
  throw RecordGoesOn{at};
}

// Reads the chunk's rows from the text up to `end`. If it is only a guess that the chunk starts
// with a record, a quote that seems to stay open is not followed.
void ReadWindow(const CsvScanner& scanner, size_t index, size_t end, bool is_guess,
                ScannedChunk& chunk, Buffer& scratch, ReadChunk read) {
  const size_t base = chunk.begin;
  const auto follow_quote = [&](size_t open) {
    if (end == scanner.text.size()) return UnclosedQuote(open);
    if (is_guess) throw RecordGoesOn{end};
    TextFault fault = FollowQuote(scanner.text, scanner.dialect, base + open);
    fault.begin -= base;
    fault.end -= base;
    return fault;
  };
  CsvWindow window{scanner.text.Read(base, end, scratch), std::max(base, chunk.limit) - base,
                   index == 0, std::nullopt, follow_quote};
  if (scanner.footer >= base) window.footer = *scanner.footer - base;
  RequireUtf8(window.text.substr(0, window.limit));
  CsvRows rows(window, scanner.header, scanner.dialect, scanner.options);
  const auto for_each_row = [&](VisitTextRow visit) { rows.ForEach(visit); };
  const auto for_each_batch = [&](std::span<const size_t> fields, VisitBatch visit) {
    rows.ForEachBatch(fields, visit);
  };
  try {
    read({index, for_each_row, for_each_batch, base});
    chunk.odd_lines = rows.odd_lines();
    chunk.met_footer = rows.met_footer();
    chunk.end = base + rows.end();
  } catch (TextFault& fault) {
    fault.begin += base;
    fault.end += base;
    chunk.fault = std::move(fault);
  }
}

ScannedChunk ScanChunk(const CsvScanner& scanner, size_t index, size_t begin, bool is_guess,
                       Buffer& scratch, ReadChunk read) {
  Checkpoint();
  ScannedChunk chunk{begin, scanner.chunks[index].end};
  size_t end = std::max(begin, chunk.limit);
  if (scanner.overlap > 0 && begin < chunk.limit)
    end = scanner.text.NextLineStart(end + scanner.overlap);
  while (true) {
    try {
      ReadWindow(scanner, index, end, is_guess, chunk, scratch, read);
      return chunk;
    } catch (const RecordGoesOn& record) {
      if (is_guess) return chunk;
      // The record may have more such fields, so the window grows by at least a quarter.
      end = scanner.text.NextLineStart(std::max(record.until, end + (end - begin) / 4) + 1);
    }
  }
}

}  // namespace

std::vector<CsvStretch> CutIntoChunks(const FileText& text, size_t begin, size_t bytes) {
  std::vector<CsvStretch> chunks;
  for (; begin < text.size(); begin = chunks.back().end)
    chunks.push_back({begin, text.NextLineStart(begin + bytes)});
  return chunks;
}

CsvScanner::Outcome CsvScanner::Scan(ThreadPool& pool, ReadChunk read) const {
  CountedVector<ScannedChunk> scanned(chunks.size());
  ForEachChunk(chunks.size(), pool, [&](size_t i, Buffer& scratch) {
    scanned[i] = ScanChunk(*this, i, chunks[i].begin, /*is_guess=*/i > 0, scratch, read);
    NoteReading(1);
  });

  Outcome outcome;
  Buffer scratch;
  for (size_t i = 0; i < chunks.size(); ++i) {
    ScannedChunk& chunk = scanned[i];
    const size_t begin = i == 0 ? chunk.begin : outcome.chunks.back().end;
    if (chunk.begin != begin || (!chunk.end && !chunk.fault))
      chunk = ScanChunk(*this, i, begin, /*is_guess=*/false, scratch, read);
    if (chunk.fault) throw TextFault(*chunk.fault);
    outcome.odd_lines.Append(chunk.odd_lines, begin);
    outcome.met_footer |= chunk.met_footer;
    outcome.chunks.push_back({begin, chunk.end.value()});
  }
  return outcome;
}

CsvScanner::Outcome CsvScanner::CheckRows(ThreadPool& pool) const {
  return Scan(pool,
              [](const TextChunk& chunk) { chunk.for_each_batch({}, [](const FieldBatch&) {}); });
}

void CsvScanner::ReadOne(size_t index, ReadChunk read) const {
  Buffer scratch;
  const ScannedChunk chunk =
      ScanChunk(*this, index, chunks[index].begin, /*is_guess=*/false, scratch, read);
  if (chunk.fault) throw TextFault(*chunk.fault);
}

}  // namespace qe
