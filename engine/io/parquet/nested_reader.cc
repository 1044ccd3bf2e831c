#include "engine/io/parquet/nested_reader.h"

#include <algorithm>
#include <utility>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/storage/column_items.h"
#include "engine/types/map_keys.h"

namespace qe::parquet {
namespace {

[[noreturn]] void FailUnevenLeaves() { FailCorrupt("the parts of a nested column disagree"); }

}  // namespace

NestedReader::NestedReader(const OpenChunk& chunk, std::string_view name, Conversion conversion,
                           const FieldSelection& selection)
    : chunk_(chunk),
      name_(name),
      conversion_(std::move(conversion)),
      root_(PartOf(chunk.field().type.value(), chunk.field().stored, selection)) {}

NestedReader::Part NestedReader::PartOf(const ArrowType& type, const StoredNode& node,
                                        const FieldSelection& selection) {
  Part part{type.type, node.definition, node.repetition, leaves_.size()};
  if (node.children.empty()) leaves_.push_back(&storage_.emplace_back(type, node));
  part.children.resize(node.children.size());
  for (size_t i = 0; i < node.children.size(); ++i) {
    // A declared struct may spell its names in another case than the file does.
    FieldSelection own;
    bool is_read = selection.is_whole() || type.type.kind != TypeKind::kStruct;
    for (const FieldSelection& field : selection.fields) {
      if (type.type.kind != TypeKind::kStruct ||
          !EqualsIgnoringCase(field.name, type.type.fields()[i].name))
        continue;
      own = std::exchange(is_read, true) ? FieldSelection() : field;
    }
    // If the file has none of the fields, some other must tell where the struct is NULL.
    if (is_read || (i + 1 == node.children.size() && leaves_.size() == part.first_leaf))
      part.children[i] = PartOf(type.children[i], node.children[i], own);
  }
  part.end_leaf = leaves_.size();
  return part;
}

void NestedReader::MoveTo(size_t begin, size_t count) {
  begin_ = begin;
  count_ = count;
  batch_scope_.reset();
}

void NestedReader::LoadBatch() {
  batch_scope_.emplace(decoded_);
  for (Leaf* leaf : leaves_) {
    if (!leaf->cursor) {
      leaf->decoder.emplace(chunk_.field(), leaf->type, leaf->node.column, no_bounds_,
                            leaf->type.type);
      leaf->cursor.emplace(chunk_, leaf->node);
    }
    leaf->batch = &leaf->cursor->Read(begin_, count_);
    try {
      leaf->decoded = leaf->decoder->Decode(leaf->batch->values, decoded_);
    } catch (const RefusedValue&) {
      leaf->decoded = nullptr;
    }
  }
}

int16_t NestedReader::NextDefinition(const Leaf& leaf) {
  if (leaf.next.level == leaf.end_of_row) FailUnevenLeaves();
  return leaf.batch->definitions[leaf.next.level];
}

void NestedReader::PassGap(const Part& part, int16_t definition) {
  for (size_t i = part.first_leaf; i < part.end_leaf; ++i) {
    if (NextDefinition(*leaves_[i]) != definition) FailUnevenLeaves();
    ++leaves_[i]->next.level;
  }
}

void NestedReader::PackValue(Leaf& leaf) {
  ++leaf.next.level;
  size_t index = leaf.next.value++;
  const void* values = leaf.decoded;
  if (values == nullptr) {
    const StoredValues& all = leaf.batch->values;
    values = leaf.decoder->Decode({all.bytes + std::exchange(index, 0) * all.width, all.width, 1},
                                  decoded_);
  }
  packer_.Add(ItemAt(values, leaf.decoder->representation(), index, leaf.type.type));
}

void NestedReader::Pack(const Part& part) {
  if (part.first_leaf == part.end_leaf) return packer_.Add(Item());
  Leaf& lead = *leaves_[part.first_leaf];
  const int16_t definition = NextDefinition(lead);
  const bool is_list = IsNested(part.type) && part.type.kind != TypeKind::kStruct;
  // A list's own level is the one at which it has an element.
  if (definition < part.definition - (is_list ? 1 : 0)) {
    PassGap(part, definition);
    return packer_.Add(Item());
  }
  if (part.children.empty()) return PackValue(lead);
  packer_.Open();
  if (!is_list) {
    for (const Part& field : part.children) Pack(field);
  } else if (definition < part.definition) {
    PassGap(part, definition);
  } else {
    const size_t begin = packer_.packed().size();
    do {
      Pack(part.children[0]);
    } while (lead.next.level < lead.end_of_row &&
             lead.batch->repetitions[lead.next.level] == part.repetition);
    if (part.type.kind == TypeKind::kMap) {
      const std::string_view entries = std::string_view(packer_.packed()).substr(begin);
      if (const auto fault = FindFaultOfKeys(entries, part.type))
        throw RefusedValue{0, std::string(*fault)};
    }
  }
  packer_.Close();
}

Item NestedReader::PackRow(size_t row) {
  for (Leaf* leaf : leaves_) {
    leaf->next = leaf->batch->starts[row];
    leaf->end_of_row = leaf->batch->starts[row + 1].level;
  }
  packer_.Clear();
  Pack(root_);
  if (std::ranges::any_of(leaves_,
                          [](const Leaf* leaf) { return leaf->next.level < leaf->end_of_row; }))
    FailUnevenLeaves();
  if (packer_.packed().size() > kMaxStringBytes) throw RefusedValue{0, "is too large"};
  return Items(packer_.packed()).Take();
}

ColumnValues NestedReader::Values(Representation as, Selection rows, Arena& arena) {
  if (rows.count == 0) return {arena.Allocate<Int128>(0), nullptr};
  auto* nulls = arena.Allocate<uint8_t>(rows.count);
  auto* present = arena.Allocate<StringRef>(rows.count);
  auto* present_rows = arena.Allocate<uint32_t>(rows.count);
  size_t count = 0;
  size_t i = 0;
  try {
    if (!batch_scope_) LoadBatch();
    for (; i < rows.count; ++i) {
      const Item value = PackRow(rows[i]);
      nulls[i] = value.is_null() ? 1 : 0;
      if (value.is_null()) continue;
      present_rows[count] = rows[i];
      new (present + count++) StringRef(arena.Copy(value.packed()));
    }
  } catch (const RefusedValue& value) {
    chunk_.FailAtRefused(RowNumberOf(rows[i]), value.problem);
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kInput) throw;
    chunk_.file.FailReading(chunk_.group_index, error.what());
  }
  try {
    const void* converted = conversion_.Apply(present, Representation::kString, count, as, arena);
    return Dispatch(as, [&]<typename T>() {
      return ColumnValues{Spread(static_cast<const T*>(converted), count, nulls, rows.count, arena),
                          count < rows.count ? nulls : nullptr};
    });
  } catch (const UnconvertedValue& value) {
    chunk_.FailAtUnconverted(RowNumberOf(present_rows[value.index]), value.text, name_,
                             conversion_.to());
  }
}

}  // namespace qe::parquet
