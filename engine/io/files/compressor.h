// Compresses a stream of bytes.
#pragma once

#include "engine/io/row_text.h"

namespace qe {

// Each calls `produce` once, and passes what that writes on to `write`, compressed.
void WriteGzip(absl::FunctionRef<void(WriteText)> produce, WriteText write);
void WriteZstd(absl::FunctionRef<void(WriteText)> produce, WriteText write);

}  // namespace qe
