#include "modules/parquet/module.h"

#include <array>
#include <cstdio>

#include "arrow/memory_pool.h"
#include "modules/parquet/footer.h"
#include "modules/parquet/leaf.h"
#include "modules/parquet/pages.h"

namespace qe::parquet_module {
namespace {

template <typename Work>
const char* MessageOf(Work work) {
  try {
    work();
    return nullptr;
  } catch (const std::exception& error) {
    if (TellsOfNoMemory(error.what())) return "";
    thread_local std::array<char, 1024> message;
    std::snprintf(message.data(), message.size(), "%s",
                  *error.what() != '\0' ? error.what() : "Arrow failed");
    return message.data();
  } catch (...) {
    return "Arrow failed";
  }
}

constexpr QeParquetModule kModule = {
    .open =
        [](int descriptor, QeParquetFooter** footer, ArrowSchema* schema) {
          return MessageOf([&] { *footer = new QeParquetFooter(ReadFooter(descriptor, schema)); });
        },
    .close = [](QeParquetFooter* footer) { delete footer; },
    .row_groups = [](const QeParquetFooter* footer) { return footer->metadata->num_row_groups(); },
    .leaves = [](const QeParquetFooter* footer) { return footer->metadata->num_columns(); },
    .nodes = [](const QeParquetFooter* footer, int column) { return footer->nodes[column].data(); },
    .row_group =
        [](QeParquetFooter* footer, int row_group, int64_t* rows, QeParquetChunk* chunks) {
          return MessageOf([&] { *rows = DescribeRowGroup(*footer, row_group, chunks); });
        },
    .open_pages =
        [](int descriptor, const QeParquetColumn* column, const QeParquetPlace* place,
           QeParquetMeter meter, QeParquetPages** pages) {
          return MessageOf(
              [&] { *pages = new QeParquetPages(descriptor, *column, *place, meter); });
        },
    .close_pages = [](QeParquetPages* pages) { delete pages; },
    .read_page =
        [](QeParquetPages* pages, int64_t offset, int64_t skip, QeParquetPage* page) {
          return MessageOf([&] { *page = pages->Read(offset, skip); });
        },
    .make_plain =
        [](QeParquetPages* pages, int32_t present, QeParquetPage* page) {
          return MessageOf([&] { pages->MakePlain(present, *page); });
        },
    .open_leaf =
        [](int descriptor, const QeParquetColumn* column, const QeParquetPlace* place,
           QeParquetMeter meter, QeParquetLeaf** leaf) {
          return MessageOf([&] { *leaf = new QeParquetLeaf(descriptor, *column, *place, meter); });
        },
    .close_leaf = [](QeParquetLeaf* leaf) { delete leaf; },
    .read_block = [](QeParquetLeaf* leaf,
                     QeParquetBlock* block) { return MessageOf([&] { *block = leaf->Read(); }); },
    .start_writing =
        [](ArrowArrayStream* rows, const QeParquetOutput* output, QeParquetWriter** writer) {
          return MessageOf([&] { *writer = StartWriting(rows, *output); });
        },
    .write = [](QeParquetWriter* writer,
                ArrowArrayStream* rows) { return MessageOf([&] { Write(*writer, rows); }); },
    .end_row_group =
        [](QeParquetWriter* writer) { return MessageOf([&] { EndRowGroup(*writer); }); },
    .finish_writing =
        [](QeParquetWriter* writer) { return MessageOf([&] { FinishWriting(*writer); }); },
    .drop_writer = DropWriter,
};

}  // namespace
}  // namespace qe::parquet_module

const QeParquetModule* QeParquetModule3() {
  // Arrow picks its allocator on first use, from an environment that is set only during this call.
  arrow::default_memory_pool();
  return &qe::parquet_module::kModule;
}
