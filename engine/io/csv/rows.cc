#include "engine/io/csv/rows.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/io/csv/plain_rows.h"

namespace qe {
namespace {

// A bare "Total" is a category in many statistical tables.
bool IsSubtotalLabel(std::string_view label) {
  return label.ends_with(" Total") || Lowercase(label).ends_with("subtotal");
}

}  // namespace

CsvRows::CsvRows(const CsvWindow& window, const CsvHeader& header, const CsvDialect& dialect,
                 const FileOptions& options)
    : window_(window),
      header_(header),
      dialect_(dialect),
      options_(options),
      width_(header.names().size()),
      may_lack_quoting_(
          dialect.delimiter == '\t' && !options.quote && !header.is_exact() && width_ > 1 &&
          (options.header == false || std::ranges::count(header.quoted_names(), true) == 0)),
      // In a table of text, a row may well be the same as the header.
      spots_header_(width_ > 1 && !header.is_exact() && header.shape().value_columns() > 0),
      records_(window.text, dialect, 0) {}

void CsvRows::ForEach(VisitTextRow visit) {
  while (HasMore()) ReadRecord(visit);
}

void CsvRows::ForEachBatch(std::span<const size_t> fields, VisitBatch visit) {
  const PlainRows::Rules rules{width_, header_.ends_in_delimiter(), may_lack_quoting_,
                               spots_header_ ? header_.first_written_name() : std::nullopt};
  std::optional<PlainRows> plain;
  if (PlainRows::CanRead(dialect_, rules)) plain.emplace(window_.text, dialect_, rules);
  FieldBatcher batch(fields, window_.text);
  try {
    while (HasMore()) {
      const size_t begin = end();
      const size_t stop =
          window_.footer > begin ? std::min(*window_.footer, window_.limit) : window_.limit;
      if (plain) records_.MoveTo(plain->Take(begin, stop, batch));
      if (end() == begin) ReadRecord([&](TextRow row) { batch.Add(row); });
      if (batch.room() == 0)
        batch.Flush(static_cast<double>(end()) / static_cast<double>(window_.limit), visit);
    }
  } catch (const TextFault&) {
    batch.Flush(1, visit);  // A value above the fault may be wrong too, and would come first.
    throw;
  }
  batch.Flush(1, visit);
}

void CsvRows::ReadRecord(VisitTextRow visit) {
  const char comment = dialect_.comment.value_or('#');
  const size_t begin = end();
  if (window_.text[begin] == comment && comment != 0 && IsComment(begin)) {
    if (!dialect_.comment) odd_lines_.Add(OddLines::Reason::kComment, begin);
    return records_.MoveTo(NextLineStart(window_.text, begin));
  }
  bool is_row = false;
  try {
    const TextRow row = NextRow();
    is_row = true;
    if (!row.empty()) visit(row);
  } catch (const TextFault& fault) {
    if (options_.skip_malformed != true || (is_row && !fault.is_of_value)) throw;
    odd_lines_.Add(OddLines::Reason::kMalformed, begin, fault.message);
    const bool is_broken_record = end() == begin;
    if (is_broken_record) records_.MoveTo(NextLineStart(window_.text, begin));
  }
}

TextRow CsvRows::NextRecord() try { return records_.Next(); } catch (const TextFault& fault) {
  if (fault.is_cut_short) throw window_.follow_quote(fault.begin);
  throw;
}

TextRow CsvRows::NextRow() {
  const size_t begin = end();
  TextRow fields = NextRecord();
  if (may_lack_quoting_ && records_.has_quoted_field()) RequireOwnLines(begin);
  if (fields.size() > width_ && header_.ends_in_delimiter() &&
      std::ranges::all_of(fields.subspan(width_), IsBlank))
    fields = fields.first(width_);
  if ((fields.size() != width_ || header_.skips_empty_rows()) &&
      std::ranges::all_of(fields, IsBlank))
    return {};
  if (fields.size() < width_ && options_.null_padding == true) {
    padded_.assign(fields.begin(), fields.end());
    padded_.resize(width_, {"", fields.back().begin, false});
    return padded_;
  }
  if (fields.size() != width_) FailRagged(fields, begin);
  if (spots_header_ && header_.IsRepeatedBy(fields)) {
    odd_lines_.Add(OddLines::Reason::kRepeatedHeader, begin);
    return {};
  }
  const std::string_view label = fields[0].text;
  if (label.empty() && width_ > 1 && !options_.skip_empty_rows && !header_.is_exact() &&
      std::ranges::all_of(fields, IsBlank))
    odd_lines_.Add(OddLines::Reason::kEmpty, begin);
  if (label.ends_with("otal") && IsSubtotalLabel(label) && !options_.skip_footer &&
      !header_.is_exact())
    odd_lines_.Add(OddLines::Reason::kSubtotal, begin);
  return fields;
}

// Without option comment, a line that starts with # may also be a row, such as "#1001,Ann".
bool CsvRows::IsComment(size_t begin) const {
  if (dialect_.comment) return true;
  const std::string_view rest = window_.text.substr(begin + 1);
  const bool is_prose = rest.empty() || IsSpace(rest[0]) || rest[0] == '#';
  if (!is_prose && header_.rows_start_with_hash()) return false;
  std::optional<CsvLine> line;
  try {
    line.emplace(CsvRecords(window_.text, dialect_, begin).Next());
  } catch (const TextFault& fault) {
    if (fault.is_cut_short) window_.follow_quote(fault.begin);
    return is_prose || header_.has_comments_above();
  }
  if (line->width() < width_ || !line->IsEmptyFrom(width_))
    return is_prose || header_.has_comments_above() || line->width() == 1;
  const RowShape& shape = header_.shape();
  const bool is_misplaced = shape.HoldsValues(0) && line->fields[0].starts_with("# ");
  if (is_prose) {
    // A line with a value where the rows have one may be "# of users,3", or a row commented out.
    const bool is_lone = line->IsEmptyFrom(1);
    const bool is_among_comments = header_.has_comments_above() || is_misplaced;
    if (is_lone && (is_among_comments || (width_ > 1 && !header_.is_as_qe_writes()))) return true;
    if (shape.CountValues(*line) == 0 &&
        (shape.CountWords(*line) > (shape.HoldsValues(0) ? 1 : 0) ||
         (is_among_comments && line->has_spaced_field)))
      return true;
  }
  if (!is_misplaced && (!header_.has_comments_above() || LookOf(line->fields[0]) == Look::kMissing))
    return false;
  throw TextFault{
      begin, begin + 1, "this line could be a comment, or a row",
      "set option comment to '#', or to '' and option skip to the lines above the header"};
}

// Tab-separated files often have no quoting. Then a title that starts with a quote mark, and a
// later one that ends in inches, would join all the rows between them into one field.
void CsvRows::RequireOwnLines(size_t begin) const {
  const std::string_view record = window_.text.substr(0, end());
  size_t at = NextLineStart(record, begin);
  if (at == record.size()) return;
  CsvRecords lines(record, {.delimiter = '\t', .quote = 0}, begin);
  if (lines.Next().size() != width_) return;
  while (lines.position() < record.size()) {
    const CsvLine line(lines.Next());
    // qe itself quotes a text that has tabs and line breaks, so it takes more to doubt its files.
    const bool is_row =
        header_.shape().value_columns() > 0
            ? header_.shape().CountValues(line) > 0 && header_.shape().CountWords(line) == 0
            : width_ > 2;
    if (line.width() != width_ || !is_row) return;
  }
  at = record.find(dialect_.quote, begin);
  throw TextFault{.begin = at,
                  .end = at + 1,
                  .message = "this quote would join lines that are each a whole row",
                  .hint = "set option quote to '' if the file has no quoting, and else to '\"'",
                  .is_of_quoting = true};
}

void CsvRows::FailRagged(TextRow fields, size_t begin) const {
  const bool is_long = fields.size() > width_;
  const size_t at = is_long ? fields[width_].begin : fields.back().begin;
  TextFault fault{at, at,
                  fmt::format("this row has {} field{}, but the {} has {}", fields.size(),
                              fields.size() == 1 ? "" : "s",
                              options_.header.value_or(true) ? "header" : "first", width_)};
  if (is_long) {
    fault.hint =
        "a field with the delimiter in it needs quotes, and lines above the header need option "
        "skip";
  } else if (window_.is_first && begin == 0) {
    fault.hint =
        "if the header is misread, set option delimiter or skip; null_padding fills short rows";
  } else {
    fault.hint =
        "option null_padding fills short rows, skip_footer leaves out the last lines, and "
        "skip_malformed sets bad rows aside";
  }
  throw TextFault(fault);
}

}  // namespace qe
