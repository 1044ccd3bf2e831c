#include "engine/io/parquet/chunk_cursor.h"

#include <cstring>
#include <span>

#include "engine/base/simd.h"
#include "engine/base/text.h"

namespace qe::parquet {
namespace {

std::string_view TakeBytes(std::string_view& page, size_t size) {
  if (size > page.size()) FailCorrupt("a page has too few values");
  const std::string_view taken = page.substr(0, size);
  page.remove_prefix(size);
  return taken;
}

// `out` is null to skip them.
void TakeByteArrays(std::string_view& page, size_t count, std::string_view* out) {
  std::string_view rest = page;
  for (size_t i = 0; i < count; ++i) {
    uint32_t size = 0;
    std::memcpy(&size, TakeBytes(rest, sizeof size).data(), sizeof size);
    const std::string_view value = TakeBytes(rest, size);
    if (out != nullptr) out[i] = value;
  }
  page = rest;
}

// The lengths between a page's strings pass too, if the strings are shorter than 128 bytes.
bool IsAllAscii(std::string_view bytes) {
  return WithSimd([bytes] {
    uint8_t bits = 0;
    for (const char byte : bytes) bits |= byte;
    return bits < 0x80;
  });
}

void CopyPlaces(const StoredValues& from, Selection places, char* out) {
  const auto copy = [places, out, bytes = from.bytes](auto width) {
    for (size_t i = 0; i < places.count; ++i)
      std::memcpy(out + i * width, bytes + size_t{places.rows[i]} * width, width);
  };
  switch (from.width) {
    case 4: return copy(std::integral_constant<size_t, 4>());
    case 8: return copy(std::integral_constant<size_t, 8>());
    case 16: return copy(std::integral_constant<size_t, 16>());
    default: return copy(from.width);
  }
}

char* AllocateValues(size_t count, size_t width, Arena& arena) {
  return reinterpret_cast<char*>(arena.Allocate<uint64_t>((count * width + 7) / 8));
}

}  // namespace

StoredValues StoredValues::At(Selection places, Arena& arena) const {
  if (places.rows == nullptr) return {bytes, width, places.count, is_ascii};
  char* gathered = AllocateValues(places.count, width, arena);
  CopyPlaces(*this, places, gathered);
  return {gathered, width, places.count, is_ascii};
}

ChunkCursor::ChunkCursor(const OpenChunk& chunk)
    : chunk_(chunk),
      is_byte_array_(chunk.field().stored.column.type == QeParquetColumn::kBytes),
      width_(is_byte_array_ ? sizeof(std::string_view) : chunk.field().stored.column.width),
      pages_(chunk) {}

StoredBatch ChunkCursor::Read(uint64_t begin, size_t count) {
  batch_scope_.emplace(arena_);
  uint8_t* nulls = nullptr;
  uint32_t* codes = nullptr;
  char* values = nullptr;  // Null for as long as all the values are codes.
  size_t present = 0;
  size_t off_page = 0;  // How many of the values no longer point into a page.
  bool is_ascii = true;
  for (size_t done = 0; done < count;) {
    if (begin + done >= page_end_row_) {
      if (is_byte_array_ && values != nullptr) {
        auto* views = reinterpret_cast<std::string_view*>(values);
        for (; off_page < present; ++off_page) views[off_page] = arena_.Copy(views[off_page]);
      }
      TurnToPageOf(begin + done);
    }
    SkipTo(begin + done);
    const size_t rows = std::min<uint64_t>(count - done, page_end_row_ - row_);
    if (levels_ && nulls == nullptr) nulls = arena_.Filled<uint8_t>(count, 0);
    const size_t more = levels_ ? levels_->ReadNulls(nulls + done, rows) : rows;
    row_ += rows;
    done += rows;
    if (more == 0) continue;

    is_ascii &= is_ascii_;
    if (codes_) {
      if (codes == nullptr) codes = arena_.Allocate<uint32_t>(count + RunDecoder::kSlack);
      ReadCodes(codes + present, more);
      if (values != nullptr)
        CopyPlaces(*dictionary_, {codes + present, more}, values + present * width_);
    } else if (rows == count && !is_byte_array_) {
      const std::span<const char> bytes = TakeBytes(plain_, more * width_);
      return {more < count ? nulls : nullptr, nullptr, {bytes.data(), width_, more}};
    } else {
      if (values == nullptr) {
        values = AllocateValues(count, width_, arena_);
        if (present > 0) CopyPlaces(*dictionary_, {codes, present}, values);
      }
      if (is_byte_array_) {
        TakeByteArrays(plain_, more, reinterpret_cast<std::string_view*>(values) + present);
      } else {
        std::ranges::copy(TakeBytes(plain_, more * width_), values + present * width_);
      }
    }
    present += more;
  }
  if (present == count) nulls = nullptr;
  if (values == nullptr && codes != nullptr) return {nulls, codes, *dictionary_};
  return {nulls, nullptr, {values, width_, present, is_ascii}};
}

void ChunkCursor::ReadCodes(uint32_t* codes, size_t count) {
  codes_->Read(codes, count);
  const uint32_t highest = WithSimd([codes, count] {
    uint32_t max = 0;
    for (size_t i = 0; i < count; ++i) max = std::max(max, codes[i]);
    return max;
  });
  if (highest >= dictionary_->count) FailCorrupt("a code lies outside its dictionary");
}

void ChunkCursor::SkipTo(uint64_t row) {
  const size_t rows = row - std::exchange(row_, row);
  const size_t count = levels_ ? levels_->SkipNulls(rows) : rows;
  if (codes_) {
    codes_->Skip(count);
  } else if (is_byte_array_) {
    TakeByteArrays(plain_, count, nullptr);
  } else {
    TakeBytes(plain_, count * width_);
  }
}

void ChunkCursor::TurnToPageOf(uint64_t row) {
  const bool is_first = page_end_row_ == 0;
  const ParquetFile::PageStart from =
      is_first ? chunk_.file.PageBefore(chunk_.group_index, chunk_.field_index, row)
               : ParquetFile::PageStart{page_end_row_, page_end_offset_};
  QeParquetPage page = pages_.Read(from.offset, row - from.row);
  if (page.kind == QeParquetPage::kDictionary && from.row == 0 && page.rows_skipped == 0) {
    KeepDictionary(page);
    page = pages_.Read(page.end, row);
  }
  if (page.kind == QeParquetPage::kDictionary) FailCorrupt("a dictionary is not the first page");
  row_ = from.row + page.rows_skipped;
  page_end_row_ = row_ + page.count;
  page_end_offset_ = page.end;
  if (page.kind == QeParquetPage::kEnd || page_end_row_ <= row)
    FailCorrupt("it has fewer rows than the footer says");
  if (page_end_row_ > chunk_.group().rows) FailCorrupt("it has more rows than the footer says");
  if (is_first && row_ > 0)
    chunk_.file.NotePage(chunk_.group_index, chunk_.field_index, {row_, page.begin});
  StartPage(page);
}

void ChunkCursor::StartPage(QeParquetPage page) {
  const size_t rows = page.count;
  size_t present = rows;
  levels_.reset();
  if (chunk_.field().stored.column.definition > 0) {
    const RunDecoder levels({page.levels, page.levels_size}, 1);
    present = RunDecoder(levels).SkipNulls(rows);
    if (present < rows) levels_ = levels;
  }
  nulls_seen_ += rows - present;
  values_seen_ += present;
  if (const std::optional<uint64_t> nulls = chunk_.footer().bounds.nulls;
      nulls && (nulls_seen_ > *nulls || values_seen_ > chunk_.group().rows - *nulls)) {
    FailCorrupt(fmt::format("column {} contradicts the footer's statistics",
                            QuoteBriefly(chunk_.field().name)));
  }

  if (page.kind == QeParquetPage::kOther) pages_.MakePlain(present, page);
  plain_ = {page.values, page.values_size};
  codes_.reset();
  if (page.kind == QeParquetPage::kPlain || present == 0) {
    is_ascii_ = is_byte_array_ && IsAllAscii(plain_);
    return;
  }
  if (!dictionary_) {
    const QeParquetPage first = first_page_.emplace(chunk_).Read(chunk_.footer().place.begin, 0);
    if (first.kind != QeParquetPage::kDictionary) FailCorrupt("a page has no dictionary");
    KeepDictionary(first);
  }
  const auto width = static_cast<uint8_t>(TakeBytes(plain_, 1)[0]);
  codes_.emplace(plain_, width);
  is_ascii_ = dictionary_->is_ascii;
}

void ChunkCursor::KeepDictionary(const QeParquetPage& page) {
  const size_t count = page.count;
  if (count * (is_byte_array_ ? sizeof(uint32_t) : width_) > page.values_size)
    FailCorrupt("a dictionary has too few values");
  std::string_view bytes(page.values, page.values_size);
  dictionary_ = {page.values, width_, count, is_byte_array_ && IsAllAscii(bytes)};
  if (!is_byte_array_) return;
  dictionary_views_ = Buffer(count * width_);
  TakeByteArrays(bytes, count, dictionary_views_.as<std::string_view>());
  dictionary_->bytes = dictionary_views_.as<char>();
}

}  // namespace qe::parquet
