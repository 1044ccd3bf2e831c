#include "fuzz/generator/literals.h"

#include "engine/base/error.h"

namespace qe::fuzz {
namespace {

std::string Ordinary(Entropy& entropy, TypeKind kind) {
  switch (kind) {
    case TypeKind::kBoolean: return entropy.OneOf({"TRUE", "FALSE"});
    case TypeKind::kBigint: return entropy.OneOf({"1", "0", "2", "1", "0", "-1", "2", "3", "-2"});
    case TypeKind::kDouble: return entropy.OneOf({"1e0", "0e0", "-0e0", "-0e0", "1e-1", "-25e-1"});
    case TypeKind::kDecimal: return entropy.OneOf({"1.00", "0.0", "2.0", "0.05", "-1.5"});
    case TypeKind::kVarchar:
      return entropy.OneOf({"'a'", "''", "'b'", "'a'", "'ab'", "'1'", "'B'"});
    case TypeKind::kDate:
      return Cat({"DATE ", entropy.OneOf({"'2024-01-31'", "'2024-02-29'", "'1969-12-31'"})});
    case TypeKind::kTimestamp:
      return Cat({"TIMESTAMP ", entropy.OneOf({"'2024-01-31 00:00:00'", "'2024-01-30 23:59:59.5'",
                                               "'1969-12-31 12:00:00'"})});
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: FailInvariant("only the typed lanes have this kind");
    case TypeKind::kInterval: break;
  }
  return Cat({"INTERVAL ",
              entropy.OneOf({"'1 day'", "'24 hours'", "'1 month'", "'30 days'", "'-90 minutes'"})});
}

std::string Extreme(Entropy& entropy, TypeKind kind) {
  switch (kind) {
    case TypeKind::kBoolean: return "FALSE";
    case TypeKind::kBigint:
      return entropy.OneOf({"9223372036854775807", "-9223372036854775808", "9223372036854775806",
                            "-9223372036854775807", "4294967296"});
    case TypeKind::kDouble:
      return entropy.OneOf({"CAST('NaN' AS DOUBLE)", "CAST('-inf' AS DOUBLE)", "17e307", "-17e307",
                            "5e-324", "1e16"});
    case TypeKind::kDecimal:
      return entropy.OneOf({"999999999999999999999999999999999999.99",
                            "-999999999999999999999999999999999999.99", "92233720368547758.08"});
    case TypeKind::kVarchar:
      return entropy.OneOf({"'a string too long to be inline'", "'a string too long to be in line'",
                            "'it''s'", "'é'", "'a%'", "'2024-01-31'", "'2024-01-31 23:30:00-02:00'",
                            "'2024-01-31 10:00:00.123456789'"});
    case TypeKind::kDate: return entropy.OneOf({"DATE '9999-12-31'", "DATE '0001-01-01'"});
    case TypeKind::kTimestamp:
      return entropy.OneOf(
          {"TIMESTAMP '9999-12-31 23:59:59.999999'", "TIMESTAMP '0001-01-01 00:00:00'"});
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: FailInvariant("only the typed lanes have this kind");
    case TypeKind::kInterval: break;
  }
  return entropy.OneOf({"INTERVAL '8388607 months'", "INTERVAL '-2147483647 days'"});
}

}  // namespace

std::string Literal(Entropy& entropy, TypeKind kind, bool may_be_extreme) {
  return may_be_extreme && entropy.Percent(35) ? Extreme(entropy, kind) : Ordinary(entropy, kind);
}

std::string TypeName(TypeKind kind) {
  return NameOf(kind == TypeKind::kDecimal ? DataType::Decimal(kMaxPrecision, 2) : DataType{kind});
}

}  // namespace qe::fuzz
