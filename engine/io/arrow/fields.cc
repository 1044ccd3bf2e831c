#include "engine/io/arrow/fields.h"

#include <map>

#include "fmt/core.h"
#include "nlohmann/json.hpp"

#include "engine/base/text.h"
#include "engine/io/arrow/metadata.h"

namespace qe {
namespace {

// Null if `object` has no such member, or is no object.
const nlohmann::json& MemberOf(const nlohmann::json& object, const char* name) {
  static const nlohmann::json kNone;
  const auto found = object.find(name);
  return found != object.end() ? *found : kNone;
}

// The types that a writer lists as JSON, by the name of their column or field.
class WritersTypes {
 public:
  // `list` must outlive this.
  WritersTypes(const nlohmann::json& list, const char* type_member) {
    for (const nlohmann::json& entry : list) {
      if (const nlohmann::json& name = MemberOf(entry, "name"); name.is_string())
        types_[name] = &MemberOf(entry, type_member);
    }
  }

  const nlohmann::json* Find(const std::string& name) const {
    const auto found = types_.find(name);
    return found != types_.end() ? found->second : nullptr;
  }

 private:
  std::map<std::string, const nlohmann::json*> types_;
};

nlohmann::json JsonUnder(ArrowMetadata& metadata, std::string_view key) {
  return nlohmann::json::parse(metadata[key], nullptr, /*allow_exceptions=*/false);
}

void ApplySparkTypeToInteger(const nlohmann::json& spark, ArrowType& type) {
  if (spark.is_object()) throw UnsupportedArrowType{"the Spark type user-defined"};
  const std::string name = spark.is_string() ? spark.get<std::string>() : "";
  const bool is_interval = name.starts_with("interval ");
  const bool has_months = name.starts_with("interval year") || name == "interval month";
  if (is_interval && type.bytes == (has_months ? 4 : 8)) {
    type.type = kInterval;
    type.multiplier = kNanosPerMicro;
    if (has_months) type.layout = ArrowType::Layout::kMonths;
  } else if (is_interval || name.starts_with("time(")) {
    throw UnsupportedArrowType{"the Spark type " + Printable(name)};
  }
}

void ApplySparkType(const nlohmann::json& spark, ArrowType& type) {
  if (type.type == kBigint) return ApplySparkTypeToInteger(spark, type);
  if (type.type.kind == TypeKind::kList) {
    ApplySparkType(MemberOf(spark, "elementType"), type.children[0]);
  } else if (type.type.kind == TypeKind::kMap) {
    ArrowType& entry = type.children[0];
    ApplySparkType(MemberOf(spark, "keyType"), entry.children[0]);
    ApplySparkType(MemberOf(spark, "valueType"), entry.children[1]);
    entry.TakeTypesOfChildren();
  } else if (type.type.kind == TypeKind::kStruct) {
    const WritersTypes fields(MemberOf(spark, "fields"), "type");
    for (size_t i = 0; i < type.children.size(); ++i) {
      if (const nlohmann::json* field = fields.Find(type.type.fields()[i].name))
        ApplySparkType(*field, type.children[i]);
    }
  }
  type.TakeTypesOfChildren();
}

void RequirePlainToPandas(const nlohmann::json& pandas) {
  const std::string name = pandas.is_string() ? pandas.get<std::string>() : "";
  if (name.starts_with("period") || name.starts_with("timedelta") || name.starts_with("datetime"))
    throw UnsupportedArrowType{"the pandas type " + Printable(name)};
}

}  // namespace

std::vector<ArrowField> ArrowFieldsOf(const ArrowSchema& schema) {
  ArrowMetadata metadata = MetadataOf(schema);
  const nlohmann::json spark = JsonUnder(metadata, "org.apache.spark.sql.parquet.row.metadata");
  const nlohmann::json pandas = JsonUnder(metadata, "pandas");
  const WritersTypes spark_types(MemberOf(spark, "fields"), "type");
  const WritersTypes pandas_types(MemberOf(pandas, "columns"), "numpy_type");
  const bool is_julian = metadata.contains("org.apache.spark.legacyDateTime") ||
                         metadata.contains("org.apache.spark.legacyINT96") ||
                         metadata["org.apache.spark.version"].starts_with("2.");

  std::vector<ArrowField> fields;
  for (std::string& name : ArrowColumnNames(schema)) {
    const ArrowSchema& stored = *schema.children[fields.size()];
    ArrowField& field = fields.emplace_back(ArrowField{
        .name = std::move(name), .is_julian = is_julian, .is_from_spark = spark.is_object()});
    try {
      ArrowType type = ArrowTypeOf(stored);
      if (type.type == kNullType) type.type = kVarchar;
      if (const nlohmann::json* own = pandas_types.Find(field.name); own && type.type == kBigint)
        RequirePlainToPandas(*own);
      if (const nlohmann::json* own = spark_types.Find(field.name)) ApplySparkType(*own, type);
      field.type = std::move(type);
    } catch (const UnsupportedArrowType& unsupported) {
      field.refusal = fmt::format("column {} has {}, which is not supported",
                                  QuoteBriefly(field.name), unsupported.what);
    }
  }
  return fields;
}

}  // namespace qe
