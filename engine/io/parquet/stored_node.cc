#include "engine/io/parquet/stored_node.h"

#include "engine/base/error.h"

namespace qe::parquet {
namespace {

StoredNode TakeNode(const QeParquetNode*& next, ArrowType& type) {
  StoredNode node{*next++};
  if (node.child_count != std::ssize(type.children))
    throw Error(ErrorCategory::kInput, "its schema contradicts itself");
  node.children.reserve(type.children.size());
  for (ArrowType& child : type.children) node.children.push_back(TakeNode(next, child));
  type.TakeTypesOfChildren();
  if (type.type != kBlob) return node;
  switch (node.column.meaning) {
    case QeParquetColumn::kText: type.type = kVarchar; break;
    case QeParquetColumn::kUuid: type.type = kUuid; break;
    case QeParquetColumn::kInterval: type.type = kInterval; break;
    case QeParquetColumn::kAsArrowSays: break;
  }
  return node;
}

}  // namespace

StoredNode MatchStoredNodes(const QeParquetNode* nodes, ArrowType& type) {
  return TakeNode(nodes, type);
}

}  // namespace qe::parquet
