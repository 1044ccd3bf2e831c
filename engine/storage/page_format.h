// How a page of rows lies on disk. Only the process that wrote it ever reads it.
//
// The counts of rows and columns come first. Then each column has its representation, its marks for
// NULL if it has any, and its values. 64-bit integers are offsets from their minimum, in 1, 2, 4 or
// 8 bytes. Strings are their lengths, held likewise, and then their bytes.
#pragma once

#include <memory>

#include "engine/storage/flat_column.h"

namespace qe {

struct EncodedPage {
  std::unique_ptr<char[]> bytes;
  size_t size;
};

// It allocates nothing that is counted, since it runs when memory is short.
EncodedPage EncodePage(const ColumnarBatch& rows);
ColumnarBatch DecodePage(const char* bytes);

}  // namespace qe
