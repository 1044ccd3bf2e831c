#include "engine/io/parquet/page_reader.h"

#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/parquet/module.h"

namespace qe::parquet {

void FailCorrupt(std::string_view problem) {
  Fail(ErrorCategory::kInput, std::nullopt, "it is corrupt: {}", problem);
}

PageReader::PageReader(const OpenChunk& chunk)
    : chunk_(chunk), pages_(nullptr, ParquetModule().close_pages) {
  QeParquetPlace place = chunk.footer().place;
  const int64_t file_size = chunk.file.version().size;
  if (place.is_encrypted) {
    Fail(ErrorCategory::kInput, std::nullopt, "column {} is encrypted",
         QuoteBriefly(chunk.field().name));
  }
  if (place.begin < 0 || place.begin > file_size || place.size < 0)
    FailCorrupt("a column lies outside the file");
  if (std::cmp_not_equal(place.values, chunk.group().rows)) {
    FailCorrupt(
        fmt::format("it has {} rows, and the footer says {}", place.values, chunk.group().rows));
  }
  place.size = std::min(place.size, file_size - place.begin);
  QeParquetPages* pages = nullptr;
  const char* message = ParquetModule().open_pages(chunk.descriptor.number(), &chunk.field().stored,
                                                   &place, {&Count, this}, &pages);
  pages_.reset(pages);
  Require(message);
}

bool PageReader::Count(void* context, int64_t bytes) {
  PageReader& reader = *static_cast<PageReader*>(context);
  try {
    reader.charge_.Resize(reader.charge_.bytes() + bytes);
    return true;
  } catch (...) {
    reader.refusal_ = std::current_exception();
    return false;
  }
}

void PageReader::Require(const char* message) {
  if (refusal_) std::rethrow_exception(refusal_);
  // This comes after the reading, so that no byte of a newer file is ever used.
  if (chunk_.descriptor.Version() != chunk_.file.version())
    throw Error(ErrorCategory::kInput, "the file has changed since the query was planned");
  RequireSuccess(message);
}

QeParquetPage PageReader::Read(int64_t offset, uint64_t skip) {
  Checkpoint();
  QeParquetPage page{};
  Require(ParquetModule().read_page(pages_.get(), offset, static_cast<int64_t>(skip), &page));
  if (page.count < 0) FailCorrupt("a page has a negative number of values");
  return page;
}

void PageReader::MakePlain(size_t present, QeParquetPage& page) {
  Require(ParquetModule().make_plain(pages_.get(), static_cast<int32_t>(present), &page));
}

}  // namespace qe::parquet
