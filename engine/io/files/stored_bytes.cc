#include "engine/io/files/stored_bytes.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/base/error.h"

namespace qe {
namespace {

class FileBytes final : public StoredBytes {
 public:
  FileBytes(const std::string& path, const InputFile& file)
      : name_(file.name()), path_(std::filesystem::absolute(path)), version_(file.Version()) {}

  size_t size() const override { return version_.size; }

  void ReadAt(size_t offset, std::span<char> bytes) const override {
    const InputFile file(path_);
    const bool is_filled = file.ReadAt(offset, bytes) == bytes.size();
    const FileVersion now = file.Version();
    const bool has_grown =
        now.device == version_.device && now.inode == version_.inode && now.size > version_.size;
    if (!is_filled || (now != version_ && !has_grown))
      Fail(ErrorCategory::kInput, std::nullopt, "'{}' changed while it was read", name_);
  }

 private:
  std::string name_;
  std::string path_;
  FileVersion version_;
};

}  // namespace

std::unique_ptr<StoredBytes> BytesOfFile(const std::string& path, const InputFile& file) {
  return std::make_unique<FileBytes>(path, file);
}

void SpooledBytes::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t count = std::min(bytes.size(), kPageBytes - last_.size());
    if (!pages_.empty()) last_.Reserve(kPageBytes);
    last_.Append(bytes.data(), nullptr, count);
    size_ += count;
    bytes.remove_prefix(count);
    if (last_.size() == kPageBytes) Finish();
  }
}

void SpooledBytes::Finish() {
  if (last_.size() == 0) return;
  ColumnarBatch page;
  page.rows = last_.size();
  page.columns.push_back(std::exchange(last_, FlatColumn(Representation::kByte)));
  pages_.push_back(Page::Of(std::move(page)));
}

void SpooledBytes::ReadAt(size_t offset, std::span<char> bytes) const {
  while (!bytes.empty()) {
    const std::shared_ptr<const ColumnarBatch> page = pages_[offset / kPageBytes]->Read();
    const size_t within = offset % kPageBytes;
    const size_t count = std::min(bytes.size(), page->rows - within);
    std::copy_n(page->columns[0].values<char>() + within, count, bytes.data());
    offset += count;
    bytes = bytes.subspan(count);
  }
}

}  // namespace qe
