// Turns fields into one column's values.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/catalog/schema.h"
#include "engine/io/json/value_packer.h"
#include "engine/io/text/column_survey.h"
#include "engine/io/text/respelling.h"
#include "engine/io/text/text_field.h"
#include "engine/storage/flat_column.h"

namespace qe {

// What is done to a field before it is read as its type.
struct FieldRules {
  const FileOptions* options = nullptr;
  bool trims = false;  // Whether to trim text that has no quotes.
  std::optional<Spelling> spelling;
  bool is_exact = false;  // See FileOptions::exact.
  bool is_json = false;
  FieldSelection fields;  // Of a struct in JSON. The others are left NULL.
};

class FieldLoader {
 public:
  // `definition`, `values` and the options in `rules` must outlive this.
  FieldLoader(const ColumnDefinition& definition, FlatColumn& values, const FieldRules& rules = {});

  // An empty field is NULL, except that "" is the empty string. Throws TextFault.
  void Push(const TextField& field);
  // The same for padded fields, and many times faster for plainly spelled ones.
  void PushAll(std::span<const TextField> fields) { PushAll(fields, nullptr, false); }
  // Also leaves `look` as if it had been shown each field. Returns false, with both unfinished, at
  // a field that does not fit.
  bool TryAll(std::span<const TextField> fields, bool is_json, FirstLook& look);

 private:
  // The tight loops sort fields into shapes. All fields of one shape look alike to a FirstLook.
  static constexpr size_t kNotPlain = SIZE_MAX;
  static constexpr size_t kShapes = 640;

  void PushAll(std::span<const TextField> fields, FirstLook* look, bool is_json);
  // read(field, value) gets each field that is not empty, and returns its shape. kNotPlain leaves
  // the field to Push.
  template <typename T, typename Read>
  void PushPlain(std::span<const TextField> fields, FirstLook* look, bool is_json, Read read);
  void PushText(std::span<const TextField> fields, FirstLook* look, bool is_json);
  void PushScaled(std::span<const TextField> fields, FirstLook* look, bool is_json);
  void PushDoubles(std::span<const TextField> fields, FirstLook* look, bool is_json);
  void PushRespelled(const TextField& field);
  void PushBytes(const TextField& field);
  // For a field that is no value of the type: it must be empty, or a marker such as NA.
  void PushMissing(const TextField& field);
  void RequireExact(const TextField& field, const Value& value) const;
  [[noreturn]] void Fail(const TextField& field, std::string_view problem) const;

  const ColumnDefinition& definition_;
  FlatColumn& values_;
  const FileOptions* options_;
  std::span<const std::string> nulls_;
  bool trims_;
  bool is_exact_;
  std::optional<Respeller> respeller_;
  std::optional<JsonValuePacker> json_packer_;  // For a nested type in a JSON file.
  std::array<bool, kShapes> shown_shapes_{};
};

}  // namespace qe
