// The pages of one column chunk, as the module hands them over.
#pragma once

#include <memory>

#include "engine/io/parquet/module_reader.h"

namespace qe::parquet {

class PageReader final : ModuleReader {
 public:
  explicit PageReader(const OpenChunk& chunk);

  // These are `read_page` and `make_plain` of abi.h.
  QeParquetPage Read(int64_t offset, uint64_t skip);
  void MakePlain(size_t present, QeParquetPage& page);

 private:
  std::unique_ptr<QeParquetPages, void (*)(QeParquetPages*)> pages_;
};

}  // namespace qe::parquet
