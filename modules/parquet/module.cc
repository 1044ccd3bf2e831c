#include "modules/parquet/module.h"

#include <array>
#include <cstdio>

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
    .row_groups =
        [](const QeParquetFooter* footer) { return static_cast<int>(footer->rows.size()); },
    .rows = [](const QeParquetFooter* footer, int row_group) { return footer->rows[row_group]; },
    .chunk =
        [](const QeParquetFooter* footer, int row_group, int column, QeParquetChunk* chunk) {
          return MessageOf([&] { *chunk = DescribeChunk(*footer, row_group, column); });
        },
    .read =
        [](const QeParquetFooter* footer, int descriptor, int row_group, const int* columns,
           size_t count, ArrowArrayStream* rows) {
          return MessageOf(
              [&] { ReadRowGroup(*footer, descriptor, row_group, {columns, count}, rows); });
        },
    .start_writing =
        [](ArrowArrayStream* rows, const QeParquetOutput* output, QeParquetWriter** writer) {
          return MessageOf([&] { *writer = StartWriting(rows, *output); });
        },
    .write = [](QeParquetWriter* writer,
                ArrowArrayStream* rows) { return MessageOf([&] { Write(*writer, rows); }); },
    .finish_writing =
        [](QeParquetWriter* writer) { return MessageOf([&] { FinishWriting(*writer); }); },
    .drop_writer = DropWriter,
};

}  // namespace
}  // namespace qe::parquet_module

const QeParquetModule* QeParquetModule1() { return &qe::parquet_module::kModule; }
