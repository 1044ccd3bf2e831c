// How a field lies in a Parquet file: a tree with the shape of its type, whose leaves are the
// columns that the file stores.
#pragma once

#include <vector>

#include "engine/io/arrow/type.h"
#include "engine/io/parquet/abi.h"

namespace qe::parquet {

struct StoredNode : QeParquetNode {
  std::vector<StoredNode> children;  // As many as its ArrowType has.
};

// `nodes` are the module's, for a field of that type. Arrow reads some of Parquet's types as mere
// bytes, and this puts them right in `type`. Throws an `input` error if the shapes differ.
StoredNode MatchStoredNodes(const QeParquetNode* nodes, ArrowType& type);

}  // namespace qe::parquet
