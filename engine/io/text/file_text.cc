#include "engine/io/text/file_text.h"

#include <algorithm>
#include <utility>

#include "simdjson.h"

#include "engine/base/accountant.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/files/transcoder.h"

namespace qe {
namespace {

constexpr size_t kFirstBlockBytes = 4096;
constexpr size_t kLargestBlockBytes = size_t{256} << 10;

TextFault NotUtf8(size_t at) {
  return {at, at + 1, "the file is not UTF-8 text",
          "set option encoding, as to 'windows-1252' or 'utf-16', or save the file as UTF-8"};
}

std::optional<size_t> FindInvalidUtf8Quickly(std::string_view text) {
  return simdjson::validate_utf8(text.data(), text.size()) ? std::nullopt : FindInvalidUtf8(text);
}

// Whether a line starts right after `text[at]`.
bool EndsLine(std::string_view text, size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
}

std::unique_ptr<StoredBytes> Spooled(std::string_view text) {
  auto bytes = std::make_unique<SpooledBytes>();
  bytes->Append(text);
  bytes->Finish();
  return bytes;
}

}  // namespace

FileText FileText::Open(const std::string& path, const std::optional<std::string>& encoding) {
  InputFile file(path);
  // The files in /proc claim to be empty.
  if (!encoding && CanBeReadAgain(path) && file.PlainSize() > 0)
    return {file.name(), BytesOfFile(path, file)};

  auto bytes = std::make_unique<SpooledBytes>();
  // A field must fit in memory. Counting the one that has begun stops an endless stream such as
  // /dev/zero before it fills the disk.
  Charge last_field;
  const auto append = [&](std::string_view block) {
    const size_t separator = block.find_last_of("\n\r,");
    last_field.Resize(separator == std::string_view::npos ? last_field.bytes() + block.size() : 0);
    bytes->Append(block);
  };
  bool is_valid = true;
  if (encoding) {
    Transcoder transcoder(*encoding);
    file.ForEachBlock([&](std::string_view block) { transcoder.Add(block, append); });
    is_valid = transcoder.Finish(append);
  } else {
    file.ForEachBlock(append);
  }
  bytes->Finish();
  FileText text(file.name(), std::move(bytes));
  if (!is_valid)
    text.Fail({text.size(), text.size(), fmt::format("the file is not {} text", *encoding)});
  return text;
}

FileText::FileText(std::string name, std::string_view text)
    : FileText(std::move(name), Spooled(text)) {}

FileText::FileText(std::string name, std::unique_ptr<StoredBytes> bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)), size_(bytes_->size()) {
  Buffer scratch;
  const std::string_view start = Read(0, std::min<size_t>(size_, 3), scratch);
  skipped_ = start.size() - WithoutByteOrderMark(start).size();
  size_ -= skipped_;
}

std::string_view FileText::Read(size_t begin, size_t end, Buffer& scratch) const {
  const size_t size = end - begin;
  if (size + kFieldPadding > scratch.size()) {
    scratch = {};
    // Leave room to spare, since the next stretch may be a little longer.
    scratch = Buffer(size + size / 64 + kFieldPadding);
  }
  if (size > 0) bytes_->ReadAt(skipped_ + begin, {scratch.as<char>(), size});
  std::fill_n(scratch.as<char>() + size, kFieldPadding, 0);
  return {scratch.as<char>(), size};
}

void FileText::ForEachBlock(size_t begin, size_t end, size_t overlap, VisitBlock visit) const {
  Buffer scratch;
  // Most searches end early, so the blocks start small.
  for (size_t step = kFirstBlockBytes; begin < end; step = std::min(4 * step, kLargestBlockBytes)) {
    Checkpoint();
    const size_t own = std::min(step, end - begin);
    if (!visit(begin, Read(begin, std::min(begin + own + overlap, size_), scratch), own)) return;
    begin += own;
  }
}

size_t FileText::NextLineStart(size_t at) const {
  size_t start = size_;
  ForEachBlock(at - 1, size_, 1, [&](size_t base, std::string_view block, size_t own) {
    size_t i = 0;
    while (i < own && !EndsLine(block, i)) ++i;
    if (i < own) start = base + i + 1;
    return i == own;
  });
  return start;
}

size_t FileText::SkipLines(size_t count) const {
  if (count == 0) return 0;
  size_t start = size_;
  ForEachBlock(0, size_, 1, [&](size_t base, std::string_view block, size_t own) {
    for (size_t i = 0; i < own && count > 0; ++i) {
      if (EndsLine(block, i) && --count == 0) start = base + i + 1;
    }
    return count > 0;
  });
  return start;
}

std::optional<size_t> FileText::Find(std::string_view needle) const {
  std::optional<size_t> found;
  ForEachBlock(0, size_, needle.size() - 1, [&](size_t base, std::string_view block, size_t) {
    if (const size_t at = block.find(needle); at != std::string_view::npos) found = base + at;
    return !found;
  });
  return found;
}

size_t FileText::LineAt(size_t offset) const {
  if (!line_end_) line_end_ = LineEnd();
  if (offset < counted_bytes_) counted_bytes_ = counted_lines_ = 0;
  ForEachBlock(counted_bytes_, offset, 0, [&](size_t, std::string_view block, size_t own) {
    counted_lines_ += std::ranges::count(block, *line_end_);
    counted_bytes_ += own;
    return true;
  });
  return counted_lines_ + 1;
}

std::optional<size_t> FileText::FindInvalidByte() const {
  constexpr size_t kMostContinuations = 3;
  std::optional<size_t> invalid;
  size_t checked = 0;  // A block's last character may reach into the next.
  ForEachBlock(0, size_, kMostContinuations, [&](size_t base, std::string_view block, size_t own) {
    while (own < block.size() && IsUtf8Continuation(block[own])) ++own;
    if (const auto at = FindInvalidUtf8Quickly(block.substr(0, own).substr(checked - base)))
      invalid = checked + *at;
    checked = base + own;
    return !invalid;
  });
  return invalid;
}

// A line may be gigabytes long, so Locate gets only the part of it that an excerpt could show.
Place FileText::PlaceOf(size_t begin, size_t end) const {
  constexpr size_t kAround = 1024;
  begin = std::min(begin, size_);
  const size_t first = begin - std::min(begin, kAround);
  const char line_end = LineEnd();
  size_t line = 1;
  size_t characters = 0;  // Those of the last line so far.
  ForEachBlock(0, first, 0, [&](size_t, std::string_view block, size_t) {
    const size_t line_begin = block.rfind(line_end) + 1;  // npos wraps to 0.
    line += std::ranges::count(block, line_end);
    characters = (line_begin > 0 ? 0 : characters) + CountCharacters(block.substr(line_begin));
    return true;
  });
  Buffer scratch;
  std::string around(Read(first, std::min(begin + kAround, size_), scratch));
  around += line_end;  // From this Locate learns how the file's lines end.
  Place place = Locate(name_, around, begin - first, std::max(begin, end) - first, line);
  if (place.line == line) place.column += characters;
  return place;
}

void FileText::Fail(const TextFault& fault) const {
  const std::optional<size_t> invalid = FindInvalidByte();
  const TextFault shown = invalid ? NotUtf8(*invalid) : fault;
  throw Error(ErrorCategory::kInput, shown.message, PlaceOf(shown.begin, shown.end), shown.hint);
}

void TextCursor::MoveTo(size_t at) {
  Checkpoint();
  const size_t step = std::clamp(4 * block_.size(), kFirstBlockBytes, kLargestBlockBytes);
  begin_ = at;
  block_ = text_.Read(at, std::min(at + step, size()), scratch_);
}

void RequireUtf8(std::string_view text) {
  if (const std::optional<size_t> at = FindInvalidUtf8Quickly(text)) throw NotUtf8(*at);
}

}  // namespace qe
