#include "engine/io/csv/reader.h"

#include <algorithm>
#include <utility>

#include "fmt/core.h"

#include "engine/io/csv/scanner.h"
#include "engine/io/csv/table_end.h"

namespace qe {
namespace {

// What the header is worked out from, whatever the size of a chunk.
constexpr size_t kSampleBytes = size_t{256} << 10;

constexpr std::string_view kEscapedQuotesNote =
    "read with option escape = '\\', since a backslash escapes this quote";

class CsvFile final : public TextFile {
 public:
  CsvFile(FileText whole, FileOptions options, size_t chunk_bytes)
      : name_(whole.name()),
        options_(std::move(options)),
        whole_(std::move(whole)),
        text_(whole_->text()),
        overlap_(text_.size()) {
    Open(chunk_bytes);
  }

  CsvFile(InputFile file, size_t size, FileOptions options, size_t chunk_bytes)
      : name_(file.name()),
        options_(std::move(options)),
        file_(std::move(file)),
        text_(*file_, size),
        overlap_(chunk_bytes / 16 + 1) {
    Open(chunk_bytes);
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, absl::FunctionRef<void(const TextChunk&)> read) override {
    const auto scan = [&] {
      if (!end_) end_ = FindTableEnd(Scanner(), pool);
      outcome_ = Scanner().Scan(pool, read);
    };
    WithPlaces([&] {
      // Rows must not be set aside for the sake of a dialect that was misjudged.
      if (options_.skip_malformed == true && !end_ && FindFault(dialect_, pool)) {
        ReadWhole();
        AdoptOtherQuoting(pool);
      }
      try {
        scan();
      } catch (const TextFault&) {
        if (!whole_ || !AdoptOtherQuoting(pool)) throw;
        scan();
      }
    });
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t begin = header_->BeginOfName(index == kNoName ? 0 : index);
    const size_t size = layout_.has_header && index != kNoName ? layout_.names[index].size() : 0;
    Fail({begin, begin + size, std::move(message), std::move(hint)});
  }

  [[noreturn]] void Fail(const TextFault& fault) override {
    ReadWhole();
    whole_->Fail(fault);
  }

  Note NoteAt(size_t offset, std::string message) const override {
    return {name_, text_.LineAt(offset), std::move(message)};
  }

  std::vector<Note> Notes() const override {
    std::vector<Note> notes;
    if (const CsvStretch above = header_->preamble(); above.end > 0)
      notes.push_back(PassedOver(above, "above the table; option skip sets how many"));
    if (const CsvStretch dashes = header_->underline(); dashes.end > 0)
      notes.push_back(PassedOver(dashes, "which underlines the header"));
    if (quoting_note_) notes.push_back(*quoting_note_);
    outcome_.odd_lines.AddNotes(name_, [&](size_t offset) { return text_.LineAt(offset); }, notes);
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
    return {name_, first,
            first == last ? fmt::format("passed over line {}, {}", first, where)
                          : fmt::format("passed over lines {} to {}, {}", first, last, where)};
  }

  void ReadWhole() {
    if (whole_) return;
    const size_t size = text_.size();
    text_ = CsvText(whole_.emplace(*file_, std::nullopt).text());
    overlap_ = size;
    if (text_.size() != size) whole_->Fail({0, 0, "the file changed while it was read"});
  }

  // In a piece of the file, a long quoted field can look like a fault. Whether it is one, whether
  // it is the first, and on which line it stands, takes the whole text to tell.
  void WithPlaces(absl::FunctionRef<void()> work) {
    try {
      return work();
    } catch (const TextFault& fault) {
      if (whole_) whole_->Fail(fault);
    }
    ReadWhole();
    WithPlaces(work);
  }

  void Open(size_t chunk_bytes) {
    WithPlaces([&] {
      ReadHeader();
      chunks_ = CutIntoChunks(text_, header_->end(), chunk_bytes);
    });
    dialect_ = header_->dialect();
    layout_ = {header_->names(), options_.header.value_or(true), dialect_.delimiter, chunks_.size(),
               header_->has_plain_values()};
  }

  void ReadHeader() {
    size_t begin = 0;
    for (size_t line = 0; line < options_.skip.value_or(0) && begin < text_.size(); ++line)
      begin = text_.NextLineStart(begin + 1);
    CsvText::Scratch scratch;
    // A quoted name may run past the sample.
    for (const size_t end : {text_.NextLineStart(begin + kSampleBytes), text_.size()}) {
      const std::string_view start = text_.Read(0, end, scratch);
      try {
        header_.emplace(name_, start, begin, options_);
        return RequireUtf8(start.substr(0, header_->end()));
      } catch (const TextFault& fault) {
        if (end < text_.size()) continue;
        if (!fault.is_of_quoting || !ReadEscapedHeader(start, begin)) throw;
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
      header_.emplace(name_, text, begin, escaped);
    } catch (const TextFault& fault) {
      if (!fault.is_of_quoting) throw;
      return false;
    }
    RequireUtf8(text.substr(0, header_->end()));
    quoting_note_ = NoteAt(backslash, std::string(kEscapedQuotesNote));
    return true;
  }

  CsvScanner Scanner() const {
    return {
        text_, *header_, chunks_, overlap_, dialect_, options_, end_ ? end_->footer : std::nullopt};
  }

  // The first malformed row, if the file is read in that dialect.
  std::optional<TextFault> FindFault(const CsvDialect& dialect, ThreadPool& pool) const try {
    CsvScanner scanner = Scanner();
    scanner.dialect = dialect;
    scanner.options.skip_malformed = false;
    scanner.footer = FindTableEnd(scanner, pool).footer;
    scanner.Scan(pool, [](const TextChunk& chunk) { chunk.for_each_row([](TextRow) {}); });
    return std::nullopt;
  } catch (const TextFault& fault) {
    return fault;
  }

  // Where RFC 4180 does not read the file, and another usual way of quoting reads all of it.
  bool AdoptOtherQuoting(ThreadPool& pool) {
    if (std::exchange(tried_other_quoting_, true)) return false;
    const std::string_view text = whole_->text();
    if (dialect_.quote == 0 || text.find(dialect_.quote) == std::string_view::npos) return false;
    const std::optional<TextFault> fault = FindFault(dialect_, pool);
    if (!fault) return false;
    const auto adopt = [&](const CsvDialect& other, size_t offset, std::string_view how) {
      if (FindFault(other, pool)) return false;
      dialect_ = other;
      end_.reset();
      quoting_note_ = NoteAt(offset, std::string(how));
      return true;
    };
    CsvDialect escaped = dialect_;
    escaped.escape = '\\';
    const size_t backslash = text.find(std::string{'\\', dialect_.quote});
    if (!options_.escape && backslash != std::string_view::npos &&
        adopt(escaped, backslash, kEscapedQuotesNote))
      return true;
    CsvDialect unquoted = dialect_;
    unquoted.quote = 0;
    // A quoted file that was cut short also has a quote that is never closed.
    return !options_.quote && dialect_.delimiter == '\t' && fault->is_of_quoting &&
           IsLineBreak(text.back()) &&
           (options_.header == false || std::ranges::count(header_->quoted_names(), true) == 0) &&
           adopt(unquoted, fault->begin,
                 "read with option quote = '', since this quote is part of the text");
  }

  std::string name_;
  FileOptions options_;
  Layout layout_;
  std::optional<InputFile> file_;
  std::optional<FileText> whole_;
  CsvText text_;
  size_t overlap_;
  std::optional<CsvHeader> header_;
  CsvDialect dialect_;
  std::vector<CsvStretch> chunks_;
  std::optional<CsvTableEnd> end_;  // Found by the first Scan.
  bool tried_other_quoting_ = false;
  std::optional<Note> quoting_note_;
  CsvScanner::Outcome outcome_;  // Of the last Scan.
};

}  // namespace

std::unique_ptr<TextFile> OpenCsv(FileText text, const FileOptions& options, size_t chunk_bytes) {
  return std::make_unique<CsvFile>(std::move(text), options, chunk_bytes);
}

std::unique_ptr<TextFile> OpenCsv(InputFile file, const FileOptions& options, size_t chunk_bytes) {
  const size_t size = file.PlainSize().value_or(0);
  if (size <= chunk_bytes || options.encoding)
    return OpenCsv(FileText(file, options.encoding), options, chunk_bytes);
  return std::make_unique<CsvFile>(std::move(file), size, options, chunk_bytes);
}

}  // namespace qe
