// The type of a nested JSON column, from all of its values. docs/reference/files.md has the rules.
//
// A shape is a tree with a node for each place in the values. A place at which they disagree
// becomes text, and the places around it keep their types:
//
//   {"user": {"id": 1, "tags": ["a"]}}
//   {"user": {"id": 2.5, "tags": {"b": 1}}}      user STRUCT(id DECIMAL(18,1), tags VARCHAR)
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/io/json/cursor.h"
#include "engine/io/text/type_guess.h"

namespace qe {

class JsonShape {
 public:
  // Objects with more distinct keys than this at one place are a MAP.
  static constexpr size_t kMostFields = 200;
  // Values further in than this stay JSON text. A map counts twice, as in kMaxTypeDepth.
  static constexpr int kMostDepth = 32;
  // So does a struct that would have more fields than this in all, at any depth.
  static constexpr size_t kMostParts = 5000;

  // Passes over the next value, and checks it. Throws TextFault.
  void Add(JsonCursor& json);
  // `later` has values that follow these.
  void Merge(const JsonShape& later);
  DataType Type() const { return TypeAt(0); }

 private:
  enum class Kind : uint8_t { kNull, kScalar, kArray, kStruct, kMap, kText };
  struct Field;

  void Add(JsonCursor& json, int depth);
  void AddNested(JsonCursor& json, int depth);
  void AddString(JsonCursor& json);
  void AddWord(JsonCursor& json);
  void AddToStruct(JsonCursor& json, int depth);
  void AddToMap(JsonCursor& json, int depth);
  // Shows `guess_` a value, unless it has seen one with the same `look`.
  void Guess(std::string_view text, bool is_string, size_t look);
  // Null if there can be no such field. The search starts at `next`, and sets it.
  Field* FieldNamed(std::string_view name, size_t& next);
  // Returns false if values of that kind make this text.
  bool Admit(Kind kind);
  void BecomeMap();
  void BecomeText();
  DataType TypeAt(int depth) const;

  static constexpr size_t kLooks = 384;

  Kind kind_ = Kind::kNull;
  TypeGuess guess_;
  std::bitset<kLooks> shown_;
  std::vector<Field> fields_;
  std::vector<JsonShape> items_;  // Just one, for an array's items or a map's values.
  uint64_t objects_ = 0;
};

struct JsonShape::Field {
  std::string name;
  ExpectedKey key{name};
  JsonShape shape;
  uint64_t last_object = 0;  // The number of the last object that had it.
  Charge charge{sizeof(Field) + name.size()};
};

}  // namespace qe
