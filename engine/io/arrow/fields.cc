#include "engine/io/arrow/fields.h"

#include <cstring>
#include <map>

#include "fmt/core.h"
#include "nlohmann/json.hpp"

#include "engine/base/text.h"

namespace qe {
namespace {

using ArrowMetadata = std::map<std::string_view, std::string_view>;

// A count of pairs, then each key and each value after its length. All three are 32-bit integers.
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

// By column name, the types that a writer lists as JSON under `key`.
std::map<std::string, std::string> WritersTypes(const ArrowMetadata& metadata, std::string_view key,
                                                const char* list, const char* type_member) {
  std::map<std::string, std::string> types;
  if (!metadata.contains(key)) return types;
  auto json = nlohmann::json::parse(metadata.at(key), nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) return types;
  for (nlohmann::json& column : json[list]) {
    if (!column.is_object() || !column["name"].is_string()) continue;
    // Spark describes a user-defined type by an object.
    const nlohmann::json& type = column[type_member];
    if (!type.is_null()) types[column["name"]] = type.is_string() ? type : "user-defined";
  }
  return types;
}

void RefuseField(ArrowField& field, std::string_view origin, std::string_view type) {
  field.type.reset();
  field.refusal = fmt::format("column {} has the {} type {}, which is not supported",
                              QuoteBriefly(field.name), origin, Printable(type));
}

void ApplySparkType(ArrowField& field, std::string_view spark_type) {
  const bool is_interval = spark_type.starts_with("interval ");
  const bool has_months = spark_type.starts_with("interval year") || spark_type == "interval month";
  ArrowType& type = field.type.value();
  if (is_interval && type.bytes == (has_months ? 4 : 8)) {
    type.type = kInterval;  // The others count microseconds, as a duration does.
    if (has_months) type.layout = ArrowType::Layout::kMonths;
  } else if (is_interval || spark_type == "user-defined" || spark_type.starts_with("time(")) {
    RefuseField(field, "Spark", spark_type);
  }
}

}  // namespace

std::vector<ArrowField> ArrowFieldsOf(const ArrowSchema& schema) {
  ArrowMetadata metadata = MetadataOf(schema);
  auto spark_types =
      WritersTypes(metadata, "org.apache.spark.sql.parquet.row.metadata", "fields", "type");
  auto pandas_types = WritersTypes(metadata, "pandas", "columns", "numpy_type");
  const bool is_julian = metadata.contains("org.apache.spark.legacyDateTime") ||
                         metadata.contains("org.apache.spark.legacyINT96") ||
                         metadata["org.apache.spark.version"].starts_with("2.");

  std::vector<ArrowField> fields;
  for (std::string& name : ArrowColumnNames(schema)) {
    const ArrowSchema& stored = *schema.children[fields.size()];
    ArrowField& field = fields.emplace_back(ArrowField{std::move(name), ArrowTypeOf(stored)});
    const std::string_view extension = MetadataOf(stored)["ARROW:extension:name"];
    // Text, such as JSON, means what it says under any extension type.
    const bool is_text = field.type && field.type->type == kVarchar &&
                         field.type->layout != ArrowType::Layout::kNull;
    if (!extension.empty() && !is_text) {
      RefuseField(field, "extension", extension);
    } else if (!field.type) {
      field.refusal = UnsupportedArrowType(stored);
    } else if (field.type->type != kBigint) {
      field.is_julian = is_julian && (field.type->type == kDate || field.type->type == kTimestamp);
    } else if (const std::string& pandas_type = pandas_types[field.name];
               pandas_type.starts_with("period") || pandas_type.starts_with("timedelta") ||
               pandas_type.starts_with("datetime")) {
      RefuseField(field, "pandas", pandas_type);
    } else {
      ApplySparkType(field, spark_types[field.name]);
    }
  }
  return fields;
}

}  // namespace qe
