#include "modules/parquet/plain.h"

#include <array>
#include <span>

#include "modules/parquet/module.h"

namespace qe::parquet_module {
namespace {

template <typename Type>
void AppendValues(parquet::Decoder& decoder, int width, int count, arrow::BufferBuilder& plain) {
  using T = typename Type::c_type;
  constexpr int kAtOnce = 1024;
  auto& typed = dynamic_cast<parquet::TypedDecoder<Type>&>(decoder);
  std::array<T, kAtOnce> values{};
  for (; count > 0; count -= kAtOnce) {
    const int wanted = std::min(count, kAtOnce);
    if (typed.Decode(values.data(), wanted) != wanted)
      throw std::runtime_error("it is corrupt: a page has too few values");
    if constexpr (std::is_same_v<T, parquet::ByteArray>) {
      for (const T& value : std::span(values).first(wanted)) {
        Require(plain.Append(&value.len, sizeof value.len));
        if (value.len > 0) Require(plain.Append(value.ptr, value.len));
      }
    } else if constexpr (std::is_same_v<T, parquet::FixedLenByteArray>) {
      for (const T& value : std::span(values).first(wanted))
        Require(plain.Append(value.ptr, width));
    } else {
      Require(plain.Append(values.data(), wanted * sizeof(T)));
    }
  }
}

}  // namespace

void AppendAsPlain(parquet::Decoder& decoder, const parquet::ColumnDescriptor& column, int count,
                   arrow::BufferBuilder& plain) {
  WithPhysicalType(column, [&]<typename Type>(Type /*type*/) {
    AppendValues<Type>(decoder, column.type_length(), count, plain);
  });
}

}  // namespace qe::parquet_module
