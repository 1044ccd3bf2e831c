#include "engine/io/parquet/row_group_reader.h"

namespace qe::parquet {

RowGroupReader::Column& RowGroupReader::Add(size_t column) {
  if (column >= columns_.size()) columns_.resize(column + 1);
  return columns_[column];
}

void RowGroupReader::AddField(size_t column, std::string_view name, size_t field,
                              Conversion conversion, const FieldSelection& selection) {
  try {
    if (!descriptor_) descriptor_.emplace(file_.path());
  } catch (const Error& error) {
    file_.FailReading(row_group_, error.what());
  }
  const OpenChunk chunk{file_, *descriptor_, row_group_, field};
  if (chunk.field().is_nested()) {
    Add(column).nested =
        std::make_unique<NestedReader>(chunk, name, std::move(conversion), selection);
  } else {
    Add(column).stored = std::make_unique<ColumnReader>(chunk, name, std::move(conversion));
  }
}

void RowGroupReader::AddConstant(size_t column, DataType type, const Value& value) {
  Add(column) = {.constant = &value, .is_constant_text = type == kVarchar && !value.is_null()};
}

void RowGroupReader::MoveTo(size_t begin, size_t count) {
  for (const Column& column : columns_) {
    if (column.stored != nullptr) column.stored->MoveTo(begin, count);
    if (column.nested != nullptr) column.nested->MoveTo(begin, count);
  }
}

ColumnValues RowGroupReader::Values(size_t column, Representation as, Selection rows,
                                    Arena& arena) {
  if (columns_[column].stored != nullptr) return columns_[column].stored->Values(as, rows, arena);
  if (columns_[column].nested != nullptr) return columns_[column].nested->Values(as, rows, arena);
  const Value& value = *columns_[column].constant;
  return Dispatch(as, [&]<typename T>() -> ColumnValues {
    if (value.is_null())
      return {arena.Filled(rows.count, T()), arena.Filled<uint8_t>(rows.count, 1)};
    return {arena.Filled(rows.count, FromValue<T>(value)), nullptr};
  });
}

std::optional<DictionaryCodes> RowGroupReader::Codes(size_t column, Selection rows,
                                                     size_t max_entries, Arena& arena) {
  if (columns_[column].stored != nullptr)
    return columns_[column].stored->Codes(rows, max_entries, arena);
  if (max_entries == 0 || !columns_[column].is_constant_text) return std::nullopt;
  const Value& value = *columns_[column].constant;
  return DictionaryCodes{{arena.Filled(1, FromValue<StringRef>(value)), 1},
                         arena.Filled<uint32_t>(rows.count, 0),
                         nullptr};
}

}  // namespace qe::parquet
