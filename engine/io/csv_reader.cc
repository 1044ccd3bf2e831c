#include "engine/io/csv_reader.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/watch.h"
#include "engine/io/csv_header.h"
#include "engine/io/csv_records.h"
#include "engine/io/csv_text.h"

namespace qe {
namespace {

// What the header is worked out from, whatever the size of a chunk.
constexpr size_t kSampleBytes = size_t{256} << 10;

// A stretch of the file, from the start of a record to the end of a line.
struct Window {
  std::string_view text;
  size_t limit;  // Its own rows start before this. The last may run on.
  bool is_first;
};

// About how many rows there are, unless lines end in carriage returns alone.
size_t EstimateRows(std::string_view text, size_t width) {
  size_t lines = 1;
  for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++lines;
  return std::min(lines, text.size() / width + 1);
}

class CsvFile final : public TextFile {
 public:
  CsvFile(FileText whole, const FileOptions& options, size_t chunk_bytes)
      : whole_(std::move(whole)), text_(whole_->text()), overlap_(text_.size()) {
    Open(whole_->name(), options, chunk_bytes);
  }

  CsvFile(InputFile file, size_t size, const FileOptions& options, size_t chunk_bytes)
      : file_(std::move(file)), text_(*file_, size), overlap_(chunk_bytes / 16 + 1) {
    Open(file_->name(), options, chunk_bytes);
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, absl::FunctionRef<void(const TextChunk&)> read) override {
    WithPlaces([&] { ScanChunks(pool, read); });
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t begin = header_->BeginOfName(index == kNoName ? 0 : index);
    const size_t size = layout_.has_header && index != kNoName ? layout_.names[index].size() : 0;
    ReadWhole();
    whole_->Fail({begin, begin + size, std::move(message), std::move(hint)});
  }

 private:
  struct Chunk {
    size_t begin;
    size_t limit;
    size_t end = 0;
    std::optional<CsvFault> fault;
  };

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
    } catch (const CsvFault& fault) {
      if (whole_) whole_->Fail(fault);
    }
    ReadWhole();
    WithPlaces(work);
  }

  void Open(const std::string& name, const FileOptions& options, size_t chunk_bytes) {
    WithPlaces([&] {
      ReadHeader(name, options);
      chunks_.clear();
      for (size_t begin = header_->end(); begin < text_.size(); begin = chunks_.back().limit)
        chunks_.push_back({begin, text_.NextLineStart(begin + chunk_bytes)});
    });
    layout_ = {header_->names(), options.header.value_or(true), header_->dialect().delimiter,
               chunks_.size()};
  }

  void ReadHeader(const std::string& name, const FileOptions& options) {
    size_t begin = 0;
    for (size_t line = 0; line < options.skip.value_or(0) && begin < text_.size(); ++line)
      begin = text_.NextLineStart(begin + 1);
    CsvText::Scratch scratch;
    // A quoted name may run past the sample.
    for (const size_t end : {text_.NextLineStart(begin + kSampleBytes), text_.size()}) {
      const std::string_view start = text_.Read(0, end, scratch);
      try {
        header_.emplace(name, start, begin, options);
        return RequireUtf8(start.substr(0, header_->end()));
      } catch (const CsvFault&) {
        if (end == text_.size()) throw;
      }
    }
  }

  // Each chunk is read on the guess that its first line starts a record. A quoted line break
  // makes that wrong, which shows when the chunk before ends elsewhere; it is then read again.
  void ScanChunks(ThreadPool& pool, absl::FunctionRef<void(const TextChunk&)> read_chunk) const {
    std::vector<Chunk> chunks = chunks_;
    std::vector<CsvText::Scratch> scratch(pool.size());
    const auto read = [&](size_t index, size_t worker) {
      Checkpoint();
      Chunk& chunk = chunks[index];
      const size_t limit = std::max(chunk.begin, chunk.limit);
      const Window window{
          text_.Read(chunk.begin, text_.NextLineStart(limit + overlap_), scratch[worker]),
          limit - chunk.begin, index == 0};
      RequireUtf8(window.text.substr(0, window.limit));
      const auto estimate_rows = [&] {
        return EstimateRows(window.text.substr(0, window.limit), layout_.names.size());
      };
      const auto for_each_row = [&](absl::FunctionRef<void(TextRow)> visit) {
        chunk.end = chunk.begin + ForEachRow(window, visit);
      };
      try {
        read_chunk({index, estimate_rows, for_each_row});
      } catch (CsvFault& fault) {
        fault.begin += chunk.begin;
        fault.end += chunk.begin;
        chunk.fault = std::move(fault);
      }
    };
    pool.ForEach(chunks.size(), read);
    for (size_t i = 0; i < chunks.size(); ++i) {
      if (i > 0 && chunks[i].begin != chunks[i - 1].end) {
        chunks[i] = {chunks[i - 1].end, chunks[i].limit};
        read(i, 0);
      }
      if (chunks[i].fault) throw CsvFault(*chunks[i].fault);
    }
  }

  // Returns where the last row ends.
  size_t ForEachRow(Window window, absl::FunctionRef<void(TextRow)> visit) const {
    CsvRecords records(window.text, header_->dialect(), 0);
    const size_t width = layout_.names.size();
    while (records.position() < window.limit) {
      const bool is_first = window.is_first && records.position() == 0;
      TextRow fields = records.Next();
      if (fields.size() == width + 1 && header_->ends_in_delimiter() && IsBlank(fields.back()))
        fields = fields.first(width);
      if ((fields.size() != width || header_->skips_empty_rows()) &&
          std::ranges::all_of(fields, IsBlank))
        continue;
      if (fields.size() != width) FailRagged(fields, is_first);
      visit(fields);
    }
    return records.position();
  }

  [[noreturn]] void FailRagged(TextRow fields, bool is_first) const {
    const size_t width = layout_.names.size();
    const bool is_long = fields.size() > width;
    const size_t at = is_long ? fields[width].begin : fields.back().begin;
    CsvFault fault{
        at, at,
        fmt::format("this row has {} field{}, but the {} has {}", fields.size(),
                    fields.size() == 1 ? "" : "s", layout_.has_header ? "header" : "first", width)};
    if (is_long) {
      fault.hint =
          "a field with the delimiter in it needs quotes, and lines above the header need option "
          "skip";
    } else if (is_first) {
      fault.hint = "if the header is misread, set option delimiter or skip";
    }
    throw CsvFault(fault);
  }

  Layout layout_;
  std::optional<InputFile> file_;
  std::optional<FileText> whole_;
  CsvText text_;
  size_t overlap_;  // How much of the next chunk each one sees.
  std::optional<CsvHeader> header_;
  std::vector<Chunk> chunks_;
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
