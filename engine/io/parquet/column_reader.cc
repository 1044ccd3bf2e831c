#include "engine/io/parquet/column_reader.h"

#include <algorithm>

namespace qe::parquet {

void ColumnReader::MoveTo(size_t begin, size_t count) {
  begin_ = begin;
  count_ = count;
  batch_.reset();
}

const StoredBatch& ColumnReader::Batch() {
  if (batch_) return *batch_;
  try {
    if (!cursor_) {
      const ParquetFile::Field& field = chunk_.field();
      decoder_.emplace(field, field.type.value(), field.stored.column, chunk_.footer().bounds,
                       conversion_.from());
      cursor_.emplace(chunk_);
    }
    return batch_.emplace(cursor_->Read(begin_, count_));
  } catch (const Error& error) {
    chunk_.file.FailReading(chunk_.group_index, error.what());
  }
}

Selection ColumnReader::PlacesOf(Selection rows, Arena& arena) const {
  const uint8_t* nulls = batch_->nulls;
  if (nulls == nullptr) return rows;
  if (rows.rows == nullptr)
    return {nullptr, static_cast<size_t>(std::count(nulls, nulls + rows.count, 0))};
  auto* place_of_row = arena.Allocate<uint32_t>(count_);
  for (size_t row = 0, place = 0, end = count_; row < end; place += 1 - nulls[row++])
    place_of_row[row] = place;
  auto* places = arena.Allocate<uint32_t>(rows.count);
  size_t count = 0;
  for (size_t i = 0; i < rows.count; ++i) {
    places[count] = place_of_row[rows.rows[i]];
    count += 1 - nulls[rows.rows[i]];
  }
  return {places, count};
}

uint64_t ColumnReader::RowNumberOf(size_t place) const {
  size_t row = place;
  if (const uint8_t* nulls = batch_->nulls) {
    for (row = 0; nulls[row] != 0 || place > 0; ++row) place -= 1 - nulls[row];
  }
  return chunk_.group().first_row + begin_ + row + 1;
}

const void* ColumnReader::Convert(const StoredValues& stored, Representation as,
                                  Arena& arena) const {
  return conversion_.Apply(decoder_->Decode(stored, arena), decoder_->representation(),
                           stored.count, as, arena);
}

const void* ColumnReader::Entries(Representation as) {
  for (const auto& [held_as, entries] : entries_) {
    if (held_as == as) return entries;
  }
  const auto converted = [&]() -> const void* {
    try {
      return Convert(batch_->values, as, entries_arena_);
    } catch (const RefusedValue&) {
      return nullptr;
    } catch (const UnconvertedValue&) {
      return nullptr;
    }
  };
  return entries_.emplace_back(as, converted()).second;
}

const void* ColumnReader::ValuesAt(Selection places, Representation as, Arena& arena) {
  Selection wanted = places;
  if (batch_->codes != nullptr) {
    wanted = {Gathered(batch_->codes, places, arena), places.count};
    if (const void* entries = Entries(as)) {
      return Dispatch(as, [&]<typename T>() -> const void* {
        return Gathered(static_cast<const T*>(entries), wanted, arena);
      });
    }
  }
  try {
    return Convert(batch_->values.At(wanted, arena), as, arena);
  } catch (const RefusedValue& value) {
    chunk_.FailAtRefused(RowNumberOf(places[value.index]), value.problem);
  } catch (const UnconvertedValue& value) {
    chunk_.FailAtUnconverted(RowNumberOf(places[value.index]), value.text, name_, conversion_.to());
  }
}

ColumnValues ColumnReader::Values(Representation as, Selection rows, Arena& arena) {
  if (rows.count == 0) return {arena.Allocate<Int128>(0), nullptr};
  const uint8_t* nulls = Gathered(Batch().nulls, rows, arena);
  const Selection places = PlacesOf(rows, arena);
  const void* present = ValuesAt(places, as, arena);
  return Dispatch(as, [&]<typename T>() {
    return ColumnValues{
        Spread(static_cast<const T*>(present), places.count, nulls, rows.count, arena), nulls};
  });
}

std::optional<DictionaryCodes> ColumnReader::Codes(Selection rows, size_t max_entries,
                                                   Arena& arena) {
  if (conversion_.to() != kVarchar) return std::nullopt;
  const StoredBatch& batch = Batch();
  if (batch.codes == nullptr || batch.values.count > max_entries) return std::nullopt;
  const auto* entries = static_cast<const StringRef*>(Entries(Representation::kString));
  if (entries == nullptr) return std::nullopt;
  const uint8_t* nulls = Gathered(batch.nulls, rows, arena);
  const Selection places = PlacesOf(rows, arena);
  return DictionaryCodes{
      {entries, batch.values.count},
      Spread(Gathered(batch.codes, places, arena), places.count, nulls, rows.count, arena),
      nulls};
}

}  // namespace qe::parquet
