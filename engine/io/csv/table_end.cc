#include "engine/io/csv/table_end.h"

#include <algorithm>

#include "fmt/core.h"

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
  Buffer scratch;
  for (size_t bytes = kTailBytes;; bytes *= 2) {
    const size_t begin = StartOfTail(scanner, bytes);
    const std::string_view tail = scanner.text.Read(begin, scanner.text.size(), scratch);
    if (const std::optional<size_t> footer = StartOfLastLines(tail, lines)) return begin + *footer;
    if (begin == scanner.header.end()) return begin;
  }
}

using Totals = CsvFooter::Totals;

bool HasTotalsLabel(TextRow row, size_t last) {
  return std::ranges::any_of(row.first(std::min(last + 1, row.size())), [](const TextField& field) {
    return TotalsLabelOf(Trim(field.text)) != TotalsLabel::kNone;
  });
}

// Compares `totals` with the rows above the scanner's footer, or only with those that have no such
// label themselves. Empty if the footer turns out to be inside a quoted field.
std::optional<SumEvidence> WeighSums(const CsvScanner& scanner, const Totals& totals,
                                     bool only_unlabelled, ThreadPool& pool) {
  ColumnSums all(totals.line, scanner.options);
  std::vector<ColumnSums> of_chunks(scanner.chunks.size(), all);
  const CsvScanner::Outcome outcome = scanner.Scan(pool, [&](const TextChunk& chunk) {
    ColumnSums sums = all;
    chunk.for_each_row([&](TextRow row) {
      if (!only_unlabelled || !HasTotalsLabel(row, totals.label + 1)) sums.Add(row);
    });
    of_chunks[chunk.index] = std::move(sums);
  });
  if (scanner.footer && !outcome.met_footer) return std::nullopt;
  for (const ColumnSums& sums : of_chunks) all.Merge(sums);
  return all.Weigh(totals.label);
}

[[noreturn]] void FailAsUndecided(size_t line, std::string_view other) {
  throw TextFault{line, line, fmt::format("this line could be a row, or {}", other),
                  "set option skip_footer to 0 if it is a row, or else to the number of lines "
                  "from here to the end"};
}

[[noreturn]] void FailAtInnerTotals(size_t line, std::string message) {
  throw TextFault{line, line, std::move(message),
                  "set option skip_footer to 0 to read every row, and leave out totals with WHERE"};
}

// The first line below the header, if it is labelled like totals.
std::optional<Totals> LeadingTotals(const CsvScanner& scanner) {
  const std::optional<CsvLine>& first = scanner.header.first_row();
  if (!first || scanner.header.is_exact() || first->width() != scanner.header.names().size())
    return std::nullopt;
  return LabelledTotals(scanner.header.end(), *first);
}

void RefuseLeadingTotals(const CsvScanner& scanner, ThreadPool& pool) {
  const std::optional<Totals> totals = LeadingTotals(scanner);
  if (!totals || !totals->line.HasValue()) return;
  const std::optional<SumEvidence> sums =
      WeighSums(scanner, *totals, /*only_unlabelled=*/true, pool);
  if (sums && sums->rows > 1 && sums->matches > 0 &&
      (totals->kind == TotalsLabel::kBare || sums->contradictions == 0))
    FailAtInnerTotals(totals->begin, "this row holds the totals of the rows below");
}

enum class LastRow : uint8_t { kData, kDoubtfulData, kTotals, kEither };

LastRow JudgeUnlabelled(const CsvHeader& header, const Totals& totals, const SumEvidence& sums) {
  if (sums.rows < 2 || sums.numbers == 0 || sums.matches < sums.numbers) return LastRow::kData;
  if (!header.is_as_qe_writes() || totals.is_apart) return LastRow::kTotals;
  // A ROLLUP of one key ends just so. One of more keys has subtotals, so its sums do not match.
  return totals.line.fields[1].empty() ? LastRow::kEither : LastRow::kDoubtfulData;
}

LastRow JudgeLabelled(const CsvHeader& header, const Totals& totals, const SumEvidence& sums) {
  const bool adds_up = sums.matches > 0 && sums.contradictions == 0;
  // "Total" is no date or number, and neither is the empty field where a statement has its date.
  const bool is_misplaced = header.shape().HoldsValues(totals.label) ||
                            (header.shape().HoldsValues(0) && totals.line.fields[0].empty());
  if (totals.kind == TotalsLabel::kBalance)
    return adds_up || is_misplaced ? LastRow::kTotals : LastRow::kEither;
  if (totals.kind == TotalsLabel::kBare) {
    if (adds_up || sums.is_beyond_chance) return LastRow::kTotals;
    if (is_misplaced)
      return sums.matches > 0 || !header.is_as_qe_writes() ? LastRow::kTotals : LastRow::kEither;
    if (sums.matches > 0 || sums.has_near_match) return LastRow::kEither;
    return sums.numbers > 0 ? LastRow::kDoubtfulData : LastRow::kData;
  }
  if (sums.matches == 0 || sums.rows < 2) return LastRow::kData;
  if (adds_up) return sums.is_beyond_chance || is_misplaced ? LastRow::kTotals : LastRow::kEither;
  return sums.is_beyond_chance ? LastRow::kEither : LastRow::kData;
}

// The scanner's footer is where `totals` start.
LastRow JudgeLastRow(const CsvScanner& scanner, const Totals& totals, ThreadPool& pool) {
  const CsvHeader& header = scanner.header;
  const bool is_bare = totals.kind == TotalsLabel::kBare;
  // Below so many dates or numbers, the word alone is proof, which saves a pass over the file.
  if (is_bare && header.shape().HoldsValues(totals.label) &&
      scanner.footer > header.end() + kTailBytes)
    return LastRow::kTotals;
  const std::optional<SumEvidence> sums =
      WeighSums(scanner, totals, /*only_unlabelled=*/false, pool);
  if (!sums) return LastRow::kData;
  if (totals.kind == TotalsLabel::kNone) return JudgeUnlabelled(header, totals, *sums);
  if (is_bare && sums->matches == 0 && sums->numbers > 0) {
    const std::optional<SumEvidence> details =
        WeighSums(scanner, totals, /*only_unlabelled=*/true, pool);
    if (details && details->matches > 0)
      FailAtInnerTotals(totals.begin, "this row holds totals, and there are subtotals above it");
  }
  return JudgeLabelled(header, totals, *sums);
}

}  // namespace

CsvTableEnd FindTableEnd(CsvScanner scanner, ThreadPool& pool) {
  if (const std::optional<size_t> lines = scanner.options.skip_footer)
    return *lines == 0 ? CsvTableEnd() : CsvTableEnd{StartOfGivenFooter(scanner, *lines)};

  Buffer scratch;
  const size_t begin = StartOfTail(scanner, kTailBytes);
  const auto [remarks, totals, doubtful, undecided] =
      FindFooter(scanner.text.Read(begin, scanner.text.size(), scratch), scanner.header,
                 scanner.dialect, scanner.options);
  if (undecided) {
    scanner.footer = begin + *undecided;
    // The line may be inside a quoted field.
    if (scanner.CheckRows(pool).met_footer) FailAsUndecided(begin + *undecided, "a remark");
  }
  CsvTableEnd end;
  if (remarks) end.footer = begin + *remarks;
  if (doubtful) end = {end.footer, false, begin + *doubtful, "could be a remark"};
  if (totals) {
    Totals last = *totals;
    last.begin += begin;
    scanner.footer = last.begin;
    switch (JudgeLastRow(scanner, last, pool)) {
      case LastRow::kData: break;
      case LastRow::kTotals: return {last.begin, /*starts_with_totals=*/true};
      case LastRow::kEither: FailAsUndecided(last.begin, "the totals of the rows above");
      case LastRow::kDoubtfulData:
        end.doubtful_row = last.begin;
        end.doubt = last.kind == TotalsLabel::kNone
                        ? "holds the sums of the rows above"
                        : "is labelled like totals, but is not the sum of the rows above";
    }
  }
  scanner.footer = end.footer;
  RefuseLeadingTotals(scanner, pool);
  return end;
}

}  // namespace qe
