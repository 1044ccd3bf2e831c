#include "engine/io/csv/footer.h"

#include <algorithm>
#include <array>
#include <vector>

namespace qe {
namespace {

constexpr auto kTotalsWords = std::to_array<std::string_view>(
    {"total",          "totals", "subtotal", "sum",         "all",
     "overall",        "summe",  "gesamt",   "gesamtsumme", "insgesamt",
     "gesamtergebnis", "totale", "totaal",   "totalt",      "totaux",
     "totales",        "somme",  "suma",     "summa",       "razem",
     "toplam",         "Итого",  "итого",    "Всего",       "合計",
     "合计",           "总计",   "總計",     "합계"});

constexpr auto kSummaryWords =
    std::to_array<std::string_view>({"grand total", "average", "avg", "mean", "median", "min",
                                     "minimum", "max", "maximum", "count", "tax", "vat"});

// How the remarks of reports and exports start.
constexpr auto kRemarkStarts = std::to_array<std::string_view>(
    {"source:", "sources:", "note:", "notes:", "generated ", "generated:", "exported ",
     "exported:", "printed ", "report generated", "end of ", "copyright ", "©", "last updated",
     "confidential", "* ", "** "});

std::string BareLabel(std::string_view field) {
  std::string label = Lowercase(field);
  std::erase_if(label, [](char c) { return c == ':' || c == '*' || c == '.'; });
  return std::string(Trim(label));
}

bool IsTotalsLabel(std::string_view field) {
  constexpr size_t kLongestLabel = 40;
  if (field.size() > kLongestLabel) return false;
  const std::string label = BareLabel(field);
  const auto is_word = [](std::string_view word) {
    return word != "all" && std::ranges::count(kTotalsWords, word) > 0;
  };
  return label == "all" || is_word(label.substr(0, label.find(' '))) ||
         is_word(label.substr(label.rfind(' ') + 1));
}

size_t CountSpaces(std::string_view text) { return std::ranges::count(text, ' '); }

bool IsKnownRemark(std::string_view text) {
  const std::string lower = Lowercase(text);
  const bool counts_rows = lower.starts_with('(') && lower.find(" row") != std::string::npos;
  return counts_rows || std::ranges::any_of(kRemarkStarts, [&](std::string_view start) {
           return lower.starts_with(start);
         });
}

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
        line.is_marked_as_row = IsMarkedAsRow(fields);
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
    size_t end = lines_.size();
    for (size_t first = end; first > 1 && MayBeRemark(lines_[first - 1]); --first) {
      if (StartsRemarks(first - 1)) end = first - 1;
    }
    CsvFooter footer;
    if (end < lines_.size()) footer.remarks = lines_[end].begin;
    while (end > 0 && IsNothing(lines_[end - 1])) --end;
    if (end < 2 || width_ < 2) return footer;
    const Line& last = lines_[end - 1];
    footer.totals = AsTotals(last);
    // Other summaries, such as an average, may stand around the totals.
    for (size_t row = end - 1; row > 0 && (IsSummary(lines_[row]) || IsEmpty(lines_[row])); --row) {
      if (const auto totals = AsTotals(lines_[row])) footer.totals = totals;
    }
    if (!footer.totals && last.content.width() >= width_ && last.content.IsEmptyFrom(1) &&
        IsSentence(last.content.fields[0]) && !lines_[end - 2].content.IsEmptyFrom(1))
      footer.doubtful = last.begin;
    return footer;
  }

 private:
  struct Line {
    size_t begin;
    CsvLine content;
    bool is_marked_as_row = false;
    bool is_broken = false;  // Its quotes do not pair, so it may be part of a longer record.
    bool is_comment = false;
  };

  // COPY puts needless quotes around a first value that would make its row look like a footer.
  bool IsMarkedAsRow(std::span<const TextField> fields) const {
    const size_t first = std::ranges::find_if_not(fields, IsBlank) - fields.begin();
    return header_.is_as_qe_writes() && fields.size() == width_ && first < width_ &&
           fields[first].quoted && !header_.quoted_names()[first] &&
           fields[first].text.find(header_.dialect().delimiter) == std::string_view::npos;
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
    return !pads_rows_ && IsTotalsLabel(line.fields[0]) &&
           (CountSpaces(line.fields[0]) == 0 || line.fields[0].find(':') != std::string::npos);
  }

  // A sentence with as many commas as a row has.
  bool IsProse(const CsvLine& line) const {
    return line.has_spaced_field && !header_.dialect().spaced && shape_.CountWords(line) > 0 &&
           shape_.CountValues(line) == 0;
  }

  bool StartsRemarks(size_t index) const {
    const Line& line = lines_[index];
    if (IsNothing(line)) return false;
    const CsvLine& content = line.content;
    const std::string& first = content.fields[0];
    if (width_ == 1) return HasWordsFirst(content) && (IsKnownRemark(first) || IsSentence(first));
    if (AsTotals(line)) return false;
    if (IsRagged(content) && IsShortTotals(content)) return true;
    if (StandsApart(index) && (HasWordsFirst(content) || CountSpaces(first) > 0)) return true;
    if (IsProse(content)) return IsRagged(content) || IsKnownRemark(first);
    if (content.IsEmptyFrom(1)) {
      // Where the first column is text, this could be a row that lacks its other fields.
      return IsKnownRemark(first) || (HasWordsFirst(content) && CountSpaces(first) > 0) ||
             (IsRagged(content) && IsSentence(first));
    }
    return IsRagged(content) && HasWordsFirst(content);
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
    return first != fields.end() && !line.is_marked_as_row &&
           (std::ranges::count(kTotalsWords, BareLabel(*first)) > 0 ||
            std::ranges::count(kSummaryWords, BareLabel(*first)) > 0);
  }

  std::optional<CsvFooter::Totals> AsTotals(const Line& line) const {
    const CsvLine& content = line.content;
    if (line.is_broken || line.is_marked_as_row || content.filled == 0 || IsRagged(content))
      return std::nullopt;
    const auto first = std::ranges::find_if_not(content.fields, &std::string::empty);
    if (IsTotalsLabel(*first))
      return CsvFooter::Totals{line.begin, content, first - content.fields.begin()};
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

bool MayStartFooter(std::string_view field) { return IsTotalsLabel(field) || IsKnownRemark(field); }

}  // namespace qe
