#include "engine/io/csv/footer.h"

#include <algorithm>
#include <vector>

#include "engine/io/csv/exact.h"

namespace qe {
namespace {

size_t CountSpaces(std::string_view text) { return std::ranges::count(text, ' '); }

bool IsSentence(std::string_view text) {
  return CountSpaces(text) >= 4 || (CountSpaces(text) >= 2 && text.ends_with('.'));
}

// Where the line starts that ends at `end`, line break included.
size_t StartOfLineBefore(std::string_view text, size_t end) {
  end -= text.substr(0, end).ends_with("\r\n") ? 2 : IsLineBreak(text[end - 1]) ? 1 : 0;
  return end == 0 ? 0 : text.find_last_of("\r\n", end - 1) + 1;  // npos wraps to 0.
}

class FooterSearch {
 public:
  FooterSearch(std::string_view tail, const CsvHeader& header, const CsvDialect& dialect,
               const FileOptions& options)
      : header_(header),
        shape_(header.shape()),
        width_(header.names().size()),
        pads_rows_(options.null_padding == true) {
    for (size_t end = tail.size(); end > 0 && lines_.size() < kMostFooterLines;) {
      const size_t begin = StartOfLineBefore(tail, end);
      Line& line = lines_.emplace_back(Line{begin, CsvLine({})});
      try {
        CsvRecords records(tail.substr(0, end), dialect, begin);
        const std::vector<TextField>& fields = records.Next();
        line.content = CsvLine(fields);
        line.is_marked_as_row = header.is_exact() && fields.size() == width_ &&
                                !HasNeedlessQuotes(fields, dialect.delimiter);
      } catch (const TextFault&) {
        line.is_broken = true;
      }
      line.is_comment = tail[begin] == dialect.comment.value_or('#') &&
                        (dialect.comment || line.content.width() < width_ || line.is_broken);
      end = begin;
    }
    std::ranges::reverse(lines_);
  }

  CsvFooter Run() const {
    // Remarks start at the first line from which no row follows.
    CsvFooter footer;
    size_t end = lines_.size();
    bool row_follows = false;
    for (size_t index = end; index-- > 1;) {
      const Line& line = lines_[index];
      row_follows |= !MayBeRemark(line);
      if (IsNothing(line) || line.is_broken || line.is_marked_as_row) continue;
      const Verdict verdict = row_follows ? JudgeAboveRows(index) : Judge(index);
      if (verdict == Verdict::kRow) continue;
      footer.undecided = verdict == Verdict::kEither ? std::optional(line.begin) : std::nullopt;
      if (verdict == Verdict::kRemark) end = index;
    }
    if (end < lines_.size()) footer.remarks = lines_[end].begin;
    while (end > 0 && IsNothing(lines_[end - 1])) --end;
    if (end < 2 || width_ < 2) return footer;
    const Line& last = lines_[end - 1];
    footer.totals = AsTotals(last);
    if (footer.totals)
      footer.totals->is_apart = IsEmpty(lines_[end - 2]) && lines_[end - 2].content.width() == 1;
    // Other summaries, such as an average, may stand around the totals.
    for (size_t row = end - 1; row > 0 && (IsSummary(lines_[row]) || IsEmpty(lines_[row])); --row) {
      if (const auto totals = AsTotals(lines_[row])) footer.totals = totals;
    }
    if (!footer.totals && !last.is_marked_as_row && last.content.width() >= width_ &&
        last.content.IsEmptyFrom(1) && IsSentence(last.content.fields[0]) &&
        !lines_[end - 2].content.IsEmptyFrom(1))
      footer.doubtful = last.begin;
    return footer;
  }

 private:
  enum class Verdict : uint8_t { kRow, kRemark, kEither };

  struct Line {
    size_t begin;
    CsvLine content;
    bool is_marked_as_row = false;
    bool is_broken = false;  // Its quotes do not pair, so it may be part of a longer record.
    bool is_comment = false;
  };

  // The line as one text, so that "Printed by,Ann" reads as "Printed by Ann".
  static std::string AsText(const CsvLine& line) {
    return Joined(line.fields, " ", [](const std::string& field) { return field; });
  }

  static bool IsEmpty(const Line& line) { return !line.is_broken && line.content.filled == 0; }
  static bool IsNothing(const Line& line) { return IsEmpty(line) || line.is_comment; }

  bool IsRagged(const CsvLine& line) const {
    return line.width() < width_ || !line.IsEmptyFrom(width_);
  }

  bool HasWordsFirst(const CsvLine& line) const {
    return shape_.HoldsValues(0) && LookOf(line.fields[0]) == Look::kWords;
  }

  // Whether the line is unlike a row, and unlike the start of one.
  bool MayBeRemark(const Line& line) const {
    if (IsNothing(line)) return true;
    if (line.is_broken || line.is_marked_as_row) return false;
    const CsvLine& content = line.content;
    if (IsRagged(content) && IsShortTotals(content)) return true;
    // "Page,1" can go on with remarks, though it starts none.
    if (content.IsEmptyFrom(2) && (IsKnownRemark(AsText(content)) || content.fields[0] == "Page"))
      return true;
    if (HasWordsFirst(content)) {
      return IsRagged(content) || content.filled < width_ || shape_.CountValues(content) == 0 ||
             AsTotals(line);
    }
    if (shape_.CountValues(content) > 0) return false;
    if (IsRagged(content)) return !pads_rows_ || IsKnownRemark(content.fields[0]);
    if (content.IsEmptyFrom(1)) {
      return width_ > 1 && (IsKnownRemark(content.fields[0]) || IsSentence(content.fields[0]));
    }
    return IsProse(content);
  }

  bool IsShortTotals(const CsvLine& line) const {
    const TotalsLabel label = TotalsLabelOf(line.fields[0]);
    return !pads_rows_ && label != TotalsLabel::kNone &&
           (label != TotalsLabel::kPhrase || line.fields[0].find(':') != std::string::npos);
  }

  // A sentence with as many commas as a row has.
  bool IsProse(const CsvLine& line) const {
    return line.has_spaced_field && !header_.dialect().spaced && shape_.CountWords(line) > 0 &&
           shape_.CountValues(line) == 0;
  }

  // Whether remarks start at this line, given that no row follows it.
  Verdict Judge(size_t index) const {
    const CsvLine& line = lines_[index].content;
    if (AsTotals(lines_[index])) return Verdict::kRow;
    if (!IsRagged(line)) return JudgeFullWidth(index);
    const std::string& first = line.fields[0];
    const bool is_label = HasWordsFirst(line) && first.find(':') != std::string::npos;
    const bool is_phrase = line.IsEmptyFrom(1) && !pads_rows_ &&
                           (HasWordsFirst(line) ? CountSpaces(first) > 1
                                                : IsSentence(first) && (first.ends_with('.') ||
                                                                        CountSpaces(first) > 4));
    // Anything else may be a row that was cut short, which is the reader's to report.
    return IsShortTotals(line) || IsProse(line) || IsKnownRemark(AsText(line)) || is_label ||
                   is_phrase ||
                   (StandsApart(index) && (HasWordsFirst(line) || CountSpaces(first) > 0))
               ? Verdict::kRemark
               : Verdict::kRow;
  }

  // A line as wide as a row is a row, unless both its wording and its place speak against that.
  Verdict JudgeFullWidth(size_t index) const {
    const CsvLine& line = lines_[index].content;
    const std::string& first = line.fields[0];
    const bool is_plain = header_.is_as_qe_writes();
    const bool is_apart = StandsApart(index);
    const bool is_misplaced = HasWordsFirst(line);
    const bool is_text = line.IsEmptyFrom(1) || IsProse(line);
    if (width_ == 1 && !is_misplaced) return Verdict::kRow;
    if (IsKnownRemark(AsText(line)) && (is_text || is_apart)) {
      if (is_apart || is_misplaced || !is_plain) return Verdict::kRemark;
      // "Confidential" alone may well be a value.
      return first.find_first_of(":0123456789") == std::string::npos ? Verdict::kRow
                                                                     : Verdict::kEither;
    }
    if (is_text && IsSentence(first) &&
        (is_apart || (is_misplaced && (!is_plain || first.ends_with('.')))))
      return Verdict::kRemark;
    // In qe's own style, an empty row of full width is a row of NULLs and sets nothing apart.
    if (!is_apart || width_ == 1 || (is_plain && lines_[index - 1].content.width() == width_))
      return Verdict::kRow;
    if (is_text) return is_misplaced || CountSpaces(first) > 0 ? Verdict::kRemark : Verdict::kRow;
    if (!is_misplaced) return Verdict::kRow;
    // "Opening balance,100.00," has its number where the rows have none.
    const bool is_detail =
        first.ends_with(':') || (line.HasValue() && shape_.CountValues(line) == 0);
    return is_detail ? Verdict::kRemark : Verdict::kEither;
  }

  // "Printed by,Ann" below a gap may start a footer, some of whose lines look like rows.
  Verdict JudgeAboveRows(size_t index) const {
    const CsvLine& line = lines_[index].content;
    return !IsRagged(line) && StandsApart(index) && IsKnownRemark(AsText(line)) &&
                   shape_.CountWords(line) > 0
               ? Verdict::kEither
               : Verdict::kRow;
  }

  // Whether an empty row comes before the line, in a file that has none between its rows.
  bool StandsApart(size_t index) const {
    if (!IsEmpty(lines_[index - 1])) return false;
    while (index > 0 && IsEmpty(lines_[index - 1])) --index;
    return index > 0 && (index < 2 || !IsEmpty(lines_[index - 2]) ||
                         MayBeRemark(lines_[index - 1]) || AsTotals(lines_[index - 1]));
  }

  bool IsSummary(const Line& line) const {
    const std::vector<std::string>& fields = line.content.fields;
    const auto first = std::ranges::find_if_not(fields, &std::string::empty);
    return first != fields.end() && !line.is_marked_as_row && IsSummaryLabel(*first);
  }

  std::optional<CsvFooter::Totals> AsTotals(const Line& line) const {
    const CsvLine& content = line.content;
    if (line.is_broken || line.is_marked_as_row || content.filled == 0 || IsRagged(content))
      return std::nullopt;
    if (auto labelled = LabelledTotals(line.begin, content)) return labelled;
    const auto first = std::ranges::find_if_not(content.fields, &std::string::empty);
    const auto is_sum = [](const std::string& field) {
      return field.empty() || LookOf(field) == Look::kNumber || LookOf(field) == Look::kAmount;
    };
    if (first == content.fields.begin() || !std::ranges::all_of(content.fields, is_sum))
      return std::nullopt;
    return CsvFooter::Totals{line.begin, content};
  }

  const CsvHeader& header_;
  const RowShape& shape_;
  size_t width_;
  bool pads_rows_;
  std::vector<Line> lines_;
};

}  // namespace

CsvFooter FindFooter(std::string_view tail, const CsvHeader& header, const CsvDialect& dialect,
                     const FileOptions& options) {
  return FooterSearch(tail, header, dialect, options).Run();
}

std::optional<size_t> StartOfLastLines(std::string_view tail, size_t count) {
  size_t begin = NextLineStart(tail, tail.find_last_not_of("\r\n") + 1);
  for (; count > 0; --count) {
    if (begin == 0) return std::nullopt;
    begin = StartOfLineBefore(tail, begin);
  }
  return begin;
}

std::optional<CsvFooter::Totals> LabelledTotals(size_t begin, const CsvLine& line) {
  // A phrase counts only as the row's first words, since a description can hold anything.
  const auto words = std::ranges::find(line.fields, Look::kWords, LookOf);
  for (auto field = words; field != line.fields.end(); ++field) {
    const TotalsLabel kind = TotalsLabelOf(*field);
    if (kind == TotalsLabel::kNone || (kind == TotalsLabel::kPhrase && field != words)) continue;
    return CsvFooter::Totals{begin, line, kind, static_cast<size_t>(field - line.fields.begin())};
  }
  return std::nullopt;
}

}  // namespace qe
