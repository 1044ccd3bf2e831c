#include "python/native/values.h"

#include <string>
#include <vector>

#include "nanobind/stl/string.h"
#include "nanobind/stl/string_view.h"
#include "nanobind/stl/vector.h"

#include "engine/base/text.h"
#include "engine/sql/parsing/token_stream.h"
#include "engine/types/decimal.h"
#include "engine/types/interval.h"
#include "engine/types/map_keys.h"
#include "engine/types/time_zone.h"
#include "python/native/failure.h"

namespace qe::python {
namespace {

[[noreturn]] void FailOutOfRange(DataType type) {
  throw nb::value_error(("the value is out of range for " + NameOf(type)).c_str());
}

nb::object IntegerOf(Int128 value) {
  if (kInt64Range.Contains(value)) return nb::int_(static_cast<int64_t>(value));
  return nb::int_(nb::cast(FormatDecimal(value, 0)));
}

Int128 IntegerIn(nb::handle raw, DataType type) {
  if (int64_t narrow = 0; nb::try_cast(raw, narrow)) return narrow;
  const std::optional<Int128> wide = ParseDecimal(nb::str(raw).c_str(), 0);
  if (!wide) FailOutOfRange(type);
  return *wide;
}

std::string PackedOf(nb::handle raw, DataType type) {
  Packer packer;
  size_t index = 0;
  for (const nb::handle item : raw) {
    const DataType its_type = TypeOfItem(type, index++);
    packer.Add(Item::Of(ValueOf(item, its_type), its_type));
  }
  if (type.kind != TypeKind::kMap) return std::move(packer).Take();
  if (const auto fault = FindFaultOfKeys(packer.packed(), type))
    throw nb::value_error(("the value " + std::string(*fault)).c_str());
  return std::move(packer).Take();
}

std::string_view KindNameOf(DataType type) {
  switch (type.kind) {
    case TypeKind::kBoolean: return "boolean";
    case TypeKind::kBigint: return "integer";
    case TypeKind::kDouble: return "double";
    case TypeKind::kDecimal: return type == kUbigint ? "integer" : "decimal";
    case TypeKind::kVarchar: return "text";
    case TypeKind::kDate: return "date";
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs: return "timestamp";
    case TypeKind::kInterval: return "interval";
    case TypeKind::kTime: return "time";
    case TypeKind::kBlob: return "blob";
    case TypeKind::kUuid: return "uuid";
    case TypeKind::kList: return "list";
    case TypeKind::kStruct: return "struct";
    case TypeKind::kMap: return "map";
    case TypeKind::kNull: break;
  }
  return "null";
}

DataType TypeSpelled(const std::string& text) {
  if (EqualsIgnoringCase(text, "NULL")) return kNullType;
  const Source source("<type>", text);
  return Checked(Guarded(&source, [&] {
    sql::TokenStream tokens(source.text());
    const DataType type = tokens.ExpectType();
    if (tokens.Peek().kind != sql::TokenKind::kEnd) tokens.FailExpecting("the end of the type");
    return type.Computed();
  }));
}

DataType StructOf(const std::vector<std::string>& names, const std::vector<DataType>& types) {
  std::vector<StructField> fields;
  fields.reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) fields.push_back({names[i], types.at(i)});
  return Checked(Guarded(nullptr, [&] { return DataType::Struct(std::move(fields)); }));
}

}  // namespace

nb::object RawOf(const Item& item, DataType type) {
  if (item.is_null()) return nb::none();
  if (type == kBoolean) return nb::bool_(item.integer() != 0);
  if (type == kDouble) return nb::float_(item.real());
  if (type == kInterval) {
    const Interval interval = Interval::Unpack(item.integer());
    return nb::make_tuple(interval.months, interval.days, interval.nanos);
  }
  if (IsHeldAsInteger(type)) return IntegerOf(item.integer());
  if (IsNested(type)) {
    nb::list items;
    for (const Item part : Items(item)) items.append(RawOf(part, TypeOfItem(type, items.size())));
    return items;
  }
  std::string scratch;
  const std::string_view bytes = item.bytes(scratch);
  return type == kVarchar ? nb::cast(bytes) : nb::bytes(bytes.data(), bytes.size());
}

Value ValueOf(nb::handle raw, DataType type) {
  if (raw.is_none()) return {};
  if (type == kDouble) return Value::Double(nb::cast<double>(raw));
  if (type == kBoolean) return Value::Boolean(nb::cast<bool>(raw));
  if (IsNested(type)) return Value::String(PackedOf(raw, type));
  if (type == kVarchar) {
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(raw.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    return Value::String(std::string(text, size));
  }
  if (IsHeldAsBytes(type)) {
    const auto bytes = nb::cast<nb::bytes>(raw);
    return Value::String(std::string(bytes.c_str(), bytes.size()));
  }
  if (type == kInterval) {
    const auto part = [&](int index) { return IntegerIn(raw[index], type); };
    const std::optional<Interval> interval = Interval::Of(part(0), part(1), part(2));
    if (!interval) FailOutOfRange(type);
    return Value::Integer(interval->Pack());
  }
  const Int128 value = IntegerIn(raw, type);
  if (!RangeOf(type).Contains(value)) FailOutOfRange(type);
  return Value::Integer(value);
}

void DefineType(nb::module_& module) {
  const auto children_of = [](DataType type) {
    return IsNested(type) ? type.fields() : std::span<const StructField>();
  };
  nb::class_<DataType>(module, "Type")
      .def_static("named", TypeSpelled)
      .def_static("list_of",
                  [](DataType element) {
                    return Checked(Guarded(nullptr, [&] { return DataType::List(element); }));
                  })
      .def_static("struct_of", StructOf)
      .def("__str__", [](DataType type) { return NameOf(type); })
      .def_prop_ro("kind", KindNameOf)
      .def_prop_ro("precision", [](DataType type) { return int{type.precision}; })
      .def_prop_ro("scale", [](DataType type) { return int{type.scale}; })
      .def_prop_ro("counts_nanoseconds", [](DataType type) { return CountsNanoseconds(type); })
      .def_prop_ro("zone", [](DataType type) { return IsZoned(type) ? ZoneOf(type).name() : ""; })
      .def_prop_ro("children", [=](DataType type) {
        nb::list children;
        for (const StructField& child : children_of(type))
          children.append(nb::make_tuple(child.name, child.type));
        return children;
      });
}

}  // namespace qe::python
