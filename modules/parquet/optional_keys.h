// Presto, Trino and Athena have declared the keys of a map optional, though none is ever NULL.
// Arrow refuses such a schema, and with it the whole file.
#pragma once

#include <memory>

#include "parquet/schema.h"

namespace qe::parquet_module {

// A copy in which those keys are required, or null if the schema has none. Only keys that are
// leaves are mended, so that no other node's levels change.
std::unique_ptr<parquet::SchemaDescriptor> WithRequiredKeys(
    const parquet::SchemaDescriptor& schema);

}  // namespace qe::parquet_module
