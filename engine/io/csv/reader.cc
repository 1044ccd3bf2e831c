#include "engine/io/csv/reader.h"

#include <algorithm>
#include <utility>

#include "fmt/core.h"

#include "engine/base/error.h"
#include "engine/io/csv/rows.h"
#include "engine/io/csv/scanner.h"
#include "engine/io/csv/table_end.h"

namespace qe {
namespace {

// What the header is worked out from, whatever the size of a chunk.
constexpr size_t kSampleBytes = size_t{256} << 10;
// A quote in the header that is still open after so much text is taken never to be closed.
constexpr size_t kLongestHeader = size_t{4} << 20;

constexpr std::string_view kEscapedQuotesNote =
    "read with option escape = '\\', since a backslash escapes this quote";

class CsvFile final : public TextFile {
 public:
  CsvFile(FileText text, FileOptions options, size_t chunk_bytes)
      : text_(std::move(text)), options_(std::move(options)), overlap_(chunk_bytes / 64 + 1) {
    try {
      ReadHeader();
    } catch (const TextFault& fault) {
      text_.Fail(fault);
    }
    chunks_ = CutIntoChunks(text_, header_->end(), chunk_bytes);
    dialect_ = header_->dialect();
    layout_ = {header_->names(), options_.header.value_or(true), dialect_.delimiter, chunks_.size(),
               header_->has_plain_values()};
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, ReadChunk read) override try {
    if (is_settled_) {
      outcome_ = Scanner().Scan(pool, read);
      return;
    }
    // Rows must not be set aside for the sake of a dialect that was misjudged.
    if (options_.skip_malformed == true) AdoptOtherQuoting(pool);
    try {
      ScanFirst(pool, read);
    } catch (const TextFault&) {
      if (!AdoptOtherQuoting(pool)) throw;
      ScanFirst(pool, read);
    }
  } catch (const TextFault& fault) {
    text_.Fail(fault);
  }

  void ReadAgain(size_t chunk, ReadChunk read) const override try {
    Check(is_settled_, "a chunk is read again after a scan");
    Scanner().ReadOne(chunk, read);
  } catch (const TextFault& fault) {
    text_.Fail(fault);
  }

  void Sample(VisitTextRow visit) const override try {
    const size_t begin = header_->end();
    Buffer scratch;
    const std::string_view text =
        text_.Read(begin, text_.NextLineStart(begin + kSampledBytes), scratch);
    RequireUtf8(text);
    const CsvWindow window{text, text.size(), /*is_first=*/true, std::nullopt, UnclosedQuote};
    CsvRows(window, *header_, header_->dialect(), options_).ForEach(visit);
  } catch (const TextFault&) {
    return;
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t begin = header_->BeginOfName(index == kNoName ? 0 : index);
    const size_t size = layout_.has_header && index != kNoName ? layout_.names[index].size() : 0;
    Fail({begin, begin + size, std::move(message), std::move(hint)});
  }

  [[noreturn]] void Fail(const TextFault& fault) override { text_.Fail(fault); }

  Note NoteAt(size_t offset, std::string message) const override {
    return {text_.name(), text_.LineAt(offset), std::move(message)};
  }

  std::vector<Note> Notes() const override {
    std::vector<Note> notes;
    if (const CsvStretch above = header_->preamble(); above.end > 0)
      notes.push_back(PassedOver(above, "above the table; option skip sets how many"));
    if (const CsvStretch dashes = header_->underline(); dashes.end > 0)
      notes.push_back(PassedOver(dashes, "which underlines the header"));
    if (quoting_note_) notes.push_back(*quoting_note_);
    outcome_.odd_lines.AddNotes(
        text_.name(), [&](size_t offset) { return text_.LineAt(offset); }, notes);
    if (end_ && end_->doubtful_row) {
      notes.push_back(
          NoteAt(*end_->doubtful_row, fmt::format("this row {}; it is read as data, unless option "
                                                  "skip_footer leaves it out",
                                                  end_->doubt)));
    }
    if (outcome_.met_footer && !options_.skip_footer) {
      notes.push_back(PassedOver({*end_->footer, text_.size()},
                                 fmt::format("{}; option skip_footer sets how many",
                                             end_->starts_with_totals ? "the totals below the table"
                                                                      : "below the table")));
    }
    return notes;
  }

 private:
  Note PassedOver(CsvStretch lines, std::string_view where) const {
    const size_t first = text_.LineAt(lines.begin);
    const size_t last = text_.LineAt(lines.end - 1);
    return {text_.name(), first,
            first == last ? fmt::format("passed over line {}, {}", first, where)
                          : fmt::format("passed over lines {} to {}, {}", first, last, where)};
  }

  void ScanFirst(ThreadPool& pool, ReadChunk read) {
    if (!end_) end_ = FindTableEnd(Scanner(), pool);
    outcome_ = Scanner().Scan(pool, read);
    chunks_ = outcome_.chunks;
    is_settled_ = true;
  }

  void ReadHeader() {
    const size_t begin = text_.SkipLines(options_.skip.value_or(0));
    Buffer scratch;
    // A quoted name may run past the sample, and so may comments.
    for (size_t bytes = kSampleBytes;; bytes *= 4) {
      const std::string_view start = text_.Read(0, text_.NextLineStart(begin + bytes), scratch);
      try {
        header_.emplace(text_.name(), start, begin, options_);
        return RequireUtf8(start.substr(0, header_->end()));
      } catch (const TextFault& fault) {
        const bool lacks_header = fault.is_cut_short && !fault.is_of_quoting;
        if (start.size() < text_.size() && (bytes < kLongestHeader || lacks_header)) continue;
        if (!fault.is_of_quoting || !ReadEscapedHeader(start, begin)) throw;
        return;
      }
    }
  }

  // The first line itself may have a quote that a backslash escapes.
  bool ReadEscapedHeader(std::string_view text, size_t begin) {
    const size_t backslash = text.find("\\\"", begin);
    if (options_.escape || backslash == std::string_view::npos) return false;
    FileOptions escaped = options_;
    escaped.escape = CsvMark{'\\'};
    try {
      header_.emplace(text_.name(), text, begin, escaped);
    } catch (const TextFault& fault) {
      if (!fault.is_of_quoting) throw;
      return false;
    }
    RequireUtf8(text.substr(0, header_->end()));
    quoting_note_ = NoteAt(backslash, std::string(kEscapedQuotesNote));
    return true;
  }

  CsvScanner Scanner() const {
    return {text_,
            *header_,
            chunks_,
            is_settled_ ? 0 : overlap_,
            dialect_,
            options_,
            end_ ? end_->footer : std::nullopt};
  }

  // The first malformed row, if the file is read in that dialect.
  std::optional<TextFault> FindFault(const CsvDialect& dialect, ThreadPool& pool) const try {
    CsvScanner scanner = Scanner();
    scanner.dialect = dialect;
    scanner.options.skip_malformed = false;
    scanner.footer = FindTableEnd(scanner, pool).footer;
    scanner.CheckRows(pool);
    return std::nullopt;
  } catch (const TextFault& fault) {
    return fault;
  }

  // Where RFC 4180 does not read the file, and another usual way of quoting reads all of it.
  bool AdoptOtherQuoting(ThreadPool& pool) {
    if (tried_other_quoting_ || dialect_.quote == 0) return false;
    // The flag is set last, so that a statement that is stopped here changes nothing.
    const bool is_adopted = text_.Find({&dialect_.quote, 1}) && TryOtherQuoting(pool);
    tried_other_quoting_ = true;
    return is_adopted;
  }

  bool TryOtherQuoting(ThreadPool& pool) {
    const std::optional<TextFault> fault = FindFault(dialect_, pool);
    if (!fault) return false;
    const auto adopt = [&](const CsvDialect& other, size_t offset, std::string_view how) {
      if (FindFault(other, pool)) return false;
      quoting_note_ = NoteAt(offset, std::string(how));
      dialect_ = other;
      end_.reset();
      return true;
    };
    CsvDialect escaped = dialect_;
    escaped.escape = '\\';
    const std::optional<size_t> backslash = text_.Find(std::string{'\\', dialect_.quote});
    if (!options_.escape && backslash && adopt(escaped, *backslash, kEscapedQuotesNote))
      return true;
    CsvDialect unquoted = dialect_;
    unquoted.quote = 0;
    // A quoted file that was cut short also has a quote that is never closed.
    return !options_.quote && dialect_.delimiter == '\t' && fault->is_of_quoting &&
           IsLineBreak(TextCursor(text_)[text_.size() - 1]) &&
           (options_.header == false || std::ranges::count(header_->quoted_names(), true) == 0) &&
           adopt(unquoted, fault->begin,
                 "read with option quote = '', since this quote is part of the text");
  }

  FileText text_;
  FileOptions options_;
  Layout layout_;
  size_t overlap_;
  std::optional<CsvHeader> header_;
  CsvDialect dialect_;
  std::vector<CsvStretch> chunks_;
  // Set once a Scan has found where the chunks' records really start. ReadAgain relies on nothing
  // that changes after that.
  bool is_settled_ = false;
  std::optional<CsvTableEnd> end_;  // Found by the first Scan.
  bool tried_other_quoting_ = false;
  std::optional<Note> quoting_note_;
  CsvScanner::Outcome outcome_;  // Of the last Scan.
};

}  // namespace

std::unique_ptr<TextFile> OpenCsv(FileText text, const FileOptions& options, size_t chunk_bytes) {
  return std::make_unique<CsvFile>(std::move(text), options, chunk_bytes);
}

}  // namespace qe
