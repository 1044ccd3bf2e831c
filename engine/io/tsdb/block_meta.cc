#include "engine/io/tsdb/block_meta.h"

#include "simdjson.h"

#include "engine/io/tsdb/bytes.h"
#include "engine/io/tsdb/mapped_file.h"

namespace qe::tsdb {

BlockMeta BlockMeta::Read(const std::string& path) {
  const simdjson::padded_string text(MappedFile(path).bytes());
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  if (parser.parse(text).get(root) != simdjson::SUCCESS) FailInFile(path, "it is not JSON");
  const auto number = [&](const char* key) {
    int64_t value = 0;
    if (root[key].get(value) != simdjson::SUCCESS)
      FailInFile(path, fmt::format("it has no whole number \"{}\"", key));
    return value;
  };
  if (const int64_t version = number("version"); version != 1)
    FailInFile(path, fmt::format("it has version {}, and qe reads only version 1", version));

  // The block's range leaves out maxTime itself.
  BlockMeta meta{{number("minTime"), std::max(number("maxTime"), INT64_MIN + 1) - 1}};
  const auto compaction = root["compaction"];
  if (bool is_set = false; compaction["deletable"].get(is_set) == simdjson::SUCCESS)
    meta.is_deletable = is_set;
  if (simdjson::dom::array hints; compaction["hints"].get(hints) == simdjson::SUCCESS)
    meta.succeeds_log = hints.size() == 0;
  if (simdjson::dom::array parents; compaction["parents"].get(parents) == simdjson::SUCCESS) {
    for (const simdjson::dom::element parent : parents) {
      if (std::string_view name; parent["ulid"].get(name) == simdjson::SUCCESS)
        meta.parents.emplace_back(name);
    }
  }
  return meta;
}

}  // namespace qe::tsdb
