#include "engine/io/arrow/metadata.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace qe {

ArrowMetadata MetadataOf(const ArrowSchema& schema) {
  const char* at = schema.metadata;
  const auto take_integer = [&] {
    int32_t integer = 0;
    std::memcpy(&integer, std::exchange(at, at + sizeof integer), sizeof integer);
    return std::max(integer, 0);
  };
  const auto take_text = [&] {
    const size_t size = take_integer();
    return std::string_view(std::exchange(at, at + size), size);
  };
  ArrowMetadata metadata;
  for (int32_t pairs = at == nullptr ? 0 : take_integer(); pairs > 0; --pairs) {
    const std::string_view key = take_text();
    metadata[key] = take_text();
  }
  return metadata;
}

std::string EncodeMetadata(const ArrowMetadata& metadata) {
  std::string encoded;
  const auto add_size = [&](size_t size) {
    const auto integer = static_cast<int32_t>(size);
    encoded.append(reinterpret_cast<const char*>(&integer), sizeof integer);
  };
  add_size(metadata.size());
  for (const auto& [key, value] : metadata) {
    for (const std::string_view text : {key, value}) {
      add_size(text.size());
      encoded += text;
    }
  }
  return encoded;
}

}  // namespace qe
