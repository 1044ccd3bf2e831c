#include "engine/io/files/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/files/decompress.h"
#include "engine/io/files/foreign_format.h"

namespace qe {
namespace {

[[noreturn]] void FailReading(const std::string& name) {
  Fail(ErrorCategory::kInput, std::nullopt, "cannot read '{}': {}", name,
       std::generic_category().message(errno));
}

int CloseUnlessStdin(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), CloseUnlessStdin) {
  if (file_ == nullptr) FailReading(name_);
}

void InputFile::ForEachBlock(VisitBytes visit) {
  const Buffer block(size_t{64} << 10);
  bool has_ended = false;  // A terminal would be asked again.
  const auto read_more = [&]() -> std::string_view {
    if (has_ended) return "";
    Checkpoint();
    const size_t size = std::fread(block.as<char>(), 1, block.size(), file_.get());
    FailOnError();
    NoteReading(size);
    has_ended = size < block.size();
    return {block.as<char>(), size};
  };
  std::string_view bytes = read_more();
  RefuseForeignFormat(name_, bytes);
  if (const std::optional<Compression> compression = CompressionOf(name_, bytes)) {
    bool is_first = true;
    return Decompress(*compression, name_, bytes, read_more, [&](std::string_view plain) {
      if (std::exchange(is_first, false)) RefuseForeignFormat(name_, plain);
      visit(plain);
    });
  }
  for (; !bytes.empty(); bytes = read_more()) visit(bytes);
}

std::string_view InputFile::ReadAll() {
  contents_ = Buffer(StoredSize().value_or(0));
  size_t size = 0;
  ForEachBlock([&](std::string_view bytes) {
    if (size + bytes.size() > contents_.size()) contents_.Reallocate(2 * size + bytes.size());
    std::ranges::copy(bytes, contents_.as<char>() + size);
    size += bytes.size();
  });
  return {contents_.as<char>(), size};
}

std::string_view InputFile::ReadLine() {
  line_.clear();
  for (int c = 0; c != '\n' && (c = getc_unlocked(file_.get())) != EOF;)
    line_ += static_cast<char>(c);
  FailOnError();
  return line_;
}

std::optional<size_t> InputFile::PlainSize() const {
  const std::optional<size_t> size = StoredSize();
  if (!size) return std::nullopt;
  std::array<char, kSignatureBytes> bytes{};
  const std::string_view start(bytes.data(), ReadAt(0, bytes));
  RefuseForeignFormat(name_, start);
  return CompressionOf(name_, start) ? std::nullopt : size;
}

std::optional<size_t> InputFile::StoredSize() const {
  struct stat status{};
  if (file_.get() == stdin || fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  return status.st_size;
}

size_t InputFile::ReadAt(size_t offset, std::span<char> bytes) const {
  size_t size = 0;
  while (size < bytes.size()) {
    const ssize_t got = pread(fileno(file_.get()), bytes.data() + size, bytes.size() - size,
                              static_cast<off_t>(offset + size));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) FailReading(name_);
    if (got > 0) size += got;
  }
  return size;
}

FileVersion InputFile::Version() const {
  struct stat status{};
  if (fstat(fileno(file_.get()), &status) != 0) FailReading(name_);
  return FileVersion::Of(status);
}

bool CanBeReadAgain(const std::string& path) {
  std::error_code unknown;
  return path != "-" && !path.starts_with("/dev/") &&
         std::filesystem::is_regular_file(path, unknown);
}

void InputFile::FailOnError() const {
  if (std::ferror(file_.get()) != 0) FailReading(name_);
}

}  // namespace qe
