#include "modules/parquet/optional_keys.h"

namespace qe::parquet_module {
namespace {

using parquet::schema::GroupNode;
using parquet::schema::Node;
using parquet::schema::PrimitiveNode;

bool IsOptionalKey(const Node& leaf) {
  const auto* entry = static_cast<const GroupNode*>(leaf.parent());
  const Node* map = entry != nullptr ? entry->parent() : nullptr;
  return leaf.is_optional() && map != nullptr && map->logical_type()->is_map() &&
         !map->is_repeated() && entry->is_repeated() && entry->field(0).get() == &leaf;
}

parquet::schema::NodePtr Mended(const Node& node) {
  if (node.is_primitive()) {
    const auto& leaf = static_cast<const PrimitiveNode&>(node);
    return PrimitiveNode::Make(
        leaf.name(), IsOptionalKey(leaf) ? parquet::Repetition::REQUIRED : leaf.repetition(),
        leaf.logical_type(), leaf.physical_type(), leaf.type_length());
  }
  const auto& group = static_cast<const GroupNode&>(node);
  parquet::schema::NodeVector fields(group.field_count());
  for (int i = 0; i < group.field_count(); ++i) fields[i] = Mended(*group.field(i));
  return GroupNode::Make(group.name(), group.repetition(), fields, group.converted_type());
}

}  // namespace

std::unique_ptr<parquet::SchemaDescriptor> WithRequiredKeys(
    const parquet::SchemaDescriptor& schema) {
  for (int i = 0; i < schema.num_columns(); ++i) {
    if (!IsOptionalKey(*schema.Column(i)->schema_node())) continue;
    auto mended = std::make_unique<parquet::SchemaDescriptor>();
    mended->Init(Mended(*schema.group_node()));
    return mended;
  }
  return nullptr;
}

}  // namespace qe::parquet_module
