#include "engine/io/csv/table_end.h"

#include <algorithm>

#include "engine/io/csv/footer.h"
#include "engine/io/csv/totals.h"

namespace qe {
namespace {

constexpr size_t kTailBytes = size_t{64} << 10;

// The start of a line that is about `bytes` from the end, and not above the first row.
size_t StartOfTail(const CsvScanner& scanner, size_t bytes) {
  const size_t first_row = scanner.header.end();
  return scanner.text.size() - first_row <= bytes
             ? first_row
             : scanner.text.NextLineStart(scanner.text.size() - bytes);
}

size_t StartOfGivenFooter(const CsvScanner& scanner, size_t lines) {
  CsvText::Scratch scratch;
  for (size_t bytes = kTailBytes;; bytes *= 2) {
    const size_t begin = StartOfTail(scanner, bytes);
    const std::string_view tail = scanner.text.Read(begin, scanner.text.size(), scratch);
    if (const std::optional<size_t> footer = StartOfLastLines(tail, lines)) return begin + *footer;
    if (begin == scanner.header.end()) return begin;
  }
}

// Adds up the rows above the scanner's footer. Empty if the footer turns out to be inside a quoted
// field.
std::optional<ColumnSums> SumsAbove(const CsvScanner& scanner, const CsvLine& totals,
                                    ThreadPool& pool) {
  ColumnSums all(totals, scanner.options);
  std::vector<ColumnSums> of_chunks(scanner.chunks.size(), all);
  const CsvScanner::Outcome outcome = scanner.Scan(pool, [&](const TextChunk& chunk) {
    ColumnSums sums = all;
    chunk.for_each_row([&](TextRow row) { sums.Add(row); });
    of_chunks[chunk.index] = std::move(sums);
  });
  for (const ColumnSums& sums : of_chunks) all.Merge(sums);
  return outcome.met_footer ? std::optional(all) : std::nullopt;
}

}  // namespace

CsvTableEnd FindTableEnd(CsvScanner scanner, ThreadPool& pool) {
  if (const std::optional<size_t> lines = scanner.options.skip_footer)
    return *lines == 0 ? CsvTableEnd() : CsvTableEnd{StartOfGivenFooter(scanner, *lines)};

  CsvText::Scratch scratch;
  const size_t begin = StartOfTail(scanner, kTailBytes);
  const auto [remarks, totals, doubtful] =
      FindFooter(scanner.text.Read(begin, scanner.text.size(), scratch), scanner.header,
                 scanner.dialect, scanner.options);
  CsvTableEnd end;
  if (remarks) end.footer = begin + *remarks;
  const auto keeping = [&](size_t row, std::string doubt) {
    return CsvTableEnd{end.footer, false, begin + row, std::move(doubt)};
  };
  if (doubtful) return keeping(*doubtful, "could be a remark");
  if (!totals) return end;

  scanner.footer = begin + totals->begin;
  const CsvTableEnd above_totals{scanner.footer, /*starts_with_totals=*/true};
  // "Total" is no date or number, so there it cannot be data.
  if (totals->label && scanner.header.shape().HoldsValues(*totals->label)) return above_totals;
  const std::optional<ColumnSums> sums = SumsAbove(scanner, totals->line, pool);
  if (!sums) return end;
  if (totals->label) {
    const bool is_one_word = totals->line.fields[*totals->label].find(' ') == std::string::npos;
    // Other columns may hold averages or shares. One row above is little to go by.
    if (sums->CountMatches() > 0 && (sums->rows() > 1 || is_one_word)) return above_totals;
    if (sums->CountNumbers() == 0) return end;
    return keeping(totals->begin, "is labelled like totals, but is not the sum of the rows above");
  }
  if (sums->rows() < 2 || sums->CountNumbers() == 0 || sums->CountMatches() < sums->CountNumbers())
    return end;
  // qe writes the last row of a ROLLUP just so.
  return scanner.header.is_as_qe_writes()
             ? keeping(totals->begin, "holds the sums of the rows above")
             : above_totals;
}

}  // namespace qe
