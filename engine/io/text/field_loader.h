// Turns fields into one column's values.
#pragma once

#include <optional>

#include "engine/catalog/schema.h"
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
};

class FieldLoader {
 public:
  // `definition`, `values` and the options in `rules` must outlive this.
  FieldLoader(const ColumnDefinition& definition, FlatColumn& values, const FieldRules& rules = {});

  // An empty field is NULL, except that "" is the empty string. Throws TextFault.
  void Push(const TextField& field) { push_(*this, field); }

 private:
  using Pusher = void (*)(FieldLoader&, const TextField&);

  static void PushByRules(FieldLoader& column, const TextField& field);
  // The next three take a type's usual spelling, and leave every other to PushAny.
  static void PushText(FieldLoader& column, const TextField& field);
  static void PushNumber(FieldLoader& column, const TextField& field);
  static void PushDate(FieldLoader& column, const TextField& field);
  static void PushAny(FieldLoader& column, const TextField& field);
  // For a field that is no value of the type: it must be empty, or a marker such as NA.
  void PushMissing(const TextField& field);
  void RequireExact(const TextField& field, const Value& value) const;
  [[noreturn]] void Fail(const TextField& field, std::string_view problem) const;

  const ColumnDefinition& definition_;
  FlatColumn& values_;
  Range range_;
  std::span<const std::string> nulls_;
  bool trims_;
  bool is_exact_;
  std::optional<Respeller> respeller_;
  Pusher push_ = PushAny;
  Pusher push_plain_;
};

}  // namespace qe
