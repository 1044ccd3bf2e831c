#include "modules/parquet/pages.h"

#include <cstring>

#include "modules/parquet/module.h"
#include "modules/parquet/plain.h"
#include "modules/parquet/snappy.h"

namespace {

using qe::parquet_module::Require;

const char* TakeFront(QeParquetPage& page, int64_t size) {
  if (size < 0 || static_cast<size_t>(size) > page.values_size)
    throw std::runtime_error("it is corrupt: a page is too short for its NULLs");
  page.values_size -= size;
  return std::exchange(page.values, page.values + size);
}

}  // namespace

QeParquetPages::QeParquetPages(int descriptor, const QeParquetColumn& column,
                               const QeParquetPlace& place, QeParquetMeter meter)
    : pool_(meter),
      column_(qe::parquet_module::DescriptorOf(column)),
      stream_(std::make_shared<qe::parquet_module::ChunkStream>(descriptor, place, &pool_)),
      is_snappy_(place.codec == parquet::Compression::SNAPPY),
      is_always_compressed_(place.is_always_compressed) {
  parquet::ReaderProperties properties(&pool_);
  properties.set_page_checksum_verification(true);
  // The caller counts the rows, since it may start at any page.
  reader_ =
      parquet::PageReader::Open(stream_, /*total_num_values=*/INT64_MAX,
                                is_snappy_ ? parquet::Compression::UNCOMPRESSED
                                           : static_cast<parquet::Compression::type>(place.codec),
                                properties, column_, place.is_always_compressed);
  reader_->set_data_page_filter([this](const parquet::DataPageStats& page) {
    if (page.num_values < 0 || page.num_values > rows_to_skip_) return false;
    rows_to_skip_ -= page.num_values;
    stream_->SkipNextRead();
    return true;
  });
}

QeParquetPage QeParquetPages::Read(int64_t offset, int64_t skip) {
  stream_->Seek(offset);
  rows_to_skip_ = skip;
  page_ = reader_->NextPage();
  if (page_ == nullptr) return {QeParquetPage::kEnd};
  QeParquetPage page{.rows_skipped = skip - rows_to_skip_,
                     .begin = stream_->header_position(),
                     .end = stream_->position(),
                     .values = page_->buffer()->data_as<char>(),
                     .values_size = static_cast<size_t>(page_->size())};
  if (page_->type() == parquet::PageType::DICTIONARY_PAGE) {
    const auto& dictionary = static_cast<const parquet::DictionaryPage&>(*page_);
    if ((dictionary.encoding() != parquet::Encoding::PLAIN &&
         dictionary.encoding() != parquet::Encoding::PLAIN_DICTIONARY) ||
        column_.physical_type() == parquet::Type::BOOLEAN)
      throw std::runtime_error("a dictionary has an unknown encoding");
    page.kind = QeParquetPage::kDictionary;
    page.count = dictionary.num_values();
    Inflate(page);
    dictionary_ = is_snappy_ && page.values_size > 0
                      ? std::move(inflated_)
                      : Require(page_->buffer()->CopySlice(0, page_->size(), &pool_));
    page.values = dictionary_->data_as<char>();
    return page;
  }
  const auto& data = static_cast<const parquet::DataPage&>(*page_);
  page.count = data.num_values();
  if (data.type() == parquet::PageType::DATA_PAGE) {
    Inflate(page);
    SplitLevels(static_cast<const parquet::DataPageV1&>(data), page);
  } else {
    const auto& second_version = static_cast<const parquet::DataPageV2&>(data);
    SplitLevels(second_version, page);
    if (second_version.is_compressed() || is_always_compressed_) Inflate(page);
  }
  // In the file, a PLAIN boolean is a bit.
  const bool is_plain = data.encoding() == parquet::Encoding::PLAIN &&
                        column_.physical_type() != parquet::Type::BOOLEAN;
  page.kind = qe::parquet_module::UsesDictionary(data.encoding()) ? QeParquetPage::kCodes
              : is_plain                                          ? QeParquetPage::kPlain
                                                                  : QeParquetPage::kOther;
  return page;
}

void QeParquetPages::Inflate(QeParquetPage& page) {
  namespace module = qe::parquet_module;
  // A page of NULLs may have no stream at all.
  if (!is_snappy_ || page.values_size == 0) return;
  const std::string_view stream(page.values, page.values_size);
  const std::optional<size_t> size = module::SnappySize(stream);
  const auto room = static_cast<int64_t>(size.value_or(0) + module::kSnappySlack);
  if (inflated_ == nullptr || inflated_->size() < room) {
    inflated_.reset();
    inflated_ = Require(arrow::AllocateBuffer(room + room / 8, &pool_));
  }
  if (!size || *size > INT32_MAX ||
      !module::DecompressSnappy(stream, inflated_->mutable_data_as<char>()))
    throw std::runtime_error("it is corrupt: a page is not valid Snappy");
  page.values = inflated_->data_as<char>();
  page.values_size = *size;
}

void QeParquetPages::SplitLevels(const parquet::DataPageV1& stored, QeParquetPage& page) {
  if (column_.max_definition_level() == 0) return;
  if (stored.definition_level_encoding() == parquet::Encoding::RLE) {
    int32_t size = 0;
    std::memcpy(&size, TakeFront(page, sizeof size), sizeof size);
    page.levels = TakeFront(page, size);
    page.levels_size = size;
    return;
  }
  if (stored.definition_level_encoding() != parquet::Encoding::BIT_PACKED)
    throw std::runtime_error("a page's NULLs have an unknown encoding");
  // Arrow reads this deprecated encoding as one packed run that lacks its header.
  const int64_t size = (int64_t{page.count} + 7) / 8;
  const char* bits = TakeFront(page, size);
  levels_.Rewind(0);
  for (int64_t header = size << 1 | 1; header != 0; header >>= 7)
    Require(levels_.Append(1, static_cast<uint8_t>(header < 0x80 ? header : header | 0x80)));
  Require(levels_.Append(bits, size));
  page.levels = levels_.data_as<char>();
  page.levels_size = levels_.length();
}

void QeParquetPages::SplitLevels(const parquet::DataPageV2& stored, QeParquetPage& page) {
  TakeFront(page, stored.repetition_levels_byte_length());
  page.levels = TakeFront(page, stored.definition_levels_byte_length());
  page.levels_size = stored.definition_levels_byte_length();
}

void QeParquetPages::MakePlain(int32_t present, QeParquetPage& page) {
  plain_.Rewind(0);
  if (present > 0) {
    const std::unique_ptr<parquet::Decoder> decoder = parquet::MakeDecoder(
        column_.physical_type(), static_cast<const parquet::DataPage&>(*page_).encoding(), &column_,
        &pool_);
    decoder->SetData(page.count, reinterpret_cast<const uint8_t*>(page.values),
                     static_cast<int>(page.values_size));
    qe::parquet_module::AppendAsPlain(*decoder, column_, present, plain_);
  }
  page.kind = QeParquetPage::kPlain;
  page.values = plain_.data_as<char>();
  page.values_size = plain_.length();
}
