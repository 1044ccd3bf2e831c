#include "engine/io/parquet/page_reader.h"

#include "engine/base/watch.h"
#include "engine/io/parquet/module.h"

namespace qe::parquet {

PageReader::PageReader(const OpenChunk& chunk)
    : ModuleReader(chunk), pages_(nullptr, ParquetModule().close_pages) {
  const QeParquetPlace place = Readable(chunk.footer().place);
  if (std::cmp_not_equal(place.values, chunk.group().rows)) {
    FailCorrupt(
        fmt::format("it has {} rows, and the footer says {}", place.values, chunk.group().rows));
  }
  QeParquetPages* pages = nullptr;
  const char* message = ParquetModule().open_pages(
      chunk.descriptor.number(), &chunk.field().stored.column, &place, meter(), &pages);
  pages_.reset(pages);
  Require(message);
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
