// Rewrites a page of any encoding as PLAIN, with Arrow's decoders, so that qe needs to know only
// PLAIN and dictionaries.
#pragma once

#include "arrow/buffer_builder.h"
#include "parquet/encoding.h"
#include "parquet/schema.h"

namespace qe::parquet_module {

// Appends the decoder's next `count` values. A boolean takes a byte.
void AppendAsPlain(parquet::Decoder& decoder, const parquet::ColumnDescriptor& column, int count,
                   arrow::BufferBuilder& plain);

}  // namespace qe::parquet_module
