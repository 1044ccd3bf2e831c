#include "engine/io/csv/text.h"

#include <algorithm>
#include <array>

#include "engine/base/watch.h"
#include "engine/io/csv/records.h"

namespace qe {

CsvText::CsvText(const InputFile& file, size_t size) : file_(&file), size_(size) {
  std::array<char, 3> bytes{};
  const std::string_view start(bytes.data(), std::min(size, file.ReadAt(0, bytes)));
  skipped_ = start.size() - WithoutByteOrderMark(start).size();
  size_ -= skipped_;
}

std::string_view CsvText::Read(size_t begin, size_t end, Scratch& scratch) const {
  const size_t size = end - begin;
  if (file_ == nullptr) return text_.substr(begin, size);
  if (size > scratch.capacity) {
    // Leave room to spare, since the next stretch may be a little longer.
    scratch = {Buffer(size + size / 16), size + size / 16};
  }
  if (file_->ReadAt(skipped_ + begin, {scratch.bytes.as<char>(), size}) < size)
    throw TextFault{begin, begin, "the file has shrunk"};
  return {scratch.bytes.as<char>(), size};
}

size_t CsvText::NextLineStart(size_t at) const {
  constexpr size_t kStep = 4096;
  Scratch scratch;
  while (at < size_) {
    Checkpoint();
    const std::string_view text = Read(at - 1, std::min(at + kStep, size_), scratch);
    for (size_t i = 1; i < text.size(); ++i, ++at) {
      if (text[i - 1] == '\n' || (text[i - 1] == '\r' && text[i] != '\n')) return at;
    }
  }
  return size_;
}

size_t CsvText::LineAt(size_t offset) const {
  constexpr size_t kStep = size_t{1} << 20;
  Scratch scratch;
  const bool has_line_feeds =
      Read(0, std::min(kStep, size_), scratch).find('\n') != std::string_view::npos;
  if (offset < counted_bytes_) counted_bytes_ = counted_lines_ = 0;
  while (counted_bytes_ < offset) {
    Checkpoint();
    const size_t end = std::min(counted_bytes_ + kStep, offset);
    counted_lines_ +=
        std::ranges::count(Read(counted_bytes_, end, scratch), has_line_feeds ? '\n' : '\r');
    counted_bytes_ = end;
  }
  return counted_lines_ + 1;
}

}  // namespace qe
