// Lists, structs and maps, packed into bytes.
//
// A nested value is one string, so whatever can hold, hash, sort or spill text does the same for
// it, with no code of its own. For that, strings of one type compare as their values do: item by
// item, with a prefix first and NULL last. The string is its items one after the other, each a tag
// and a payload:
//
//   an integer   a tag for its sign and size, then its significant bytes, the highest first
//   a double     a tag, then eight bytes that order as the number does
//   bytes        a tag, the bytes with 00 and 01 written as 01 01 and 01 02, and then 00
//   nested       a tag, its items, and then 00
//   NULL         the tag FF
//
//   [7, NULL, 300]           21 07  FF  22 01 2C
//   {a: 'hi', b: [1, 2]}     50 68 69 00  60 21 01 21 02 00
//
// A struct's names are in its type, and a map is a list of structs of a key and a value. An item
// can be skipped or copied without its type, and a nested item is a substring of what holds it. The
// format is never stored: files and plan text have their own.
//
// Equal values can differ in their bytes, as [0.0] and [-0.0] do. The binder therefore makes a
// value canonical before anything compares it, if its type allows such a difference.
#pragma once

#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "engine/types/value.h"

namespace qe {

// A value of any type, inside a nested one or on its way there. It does not own its bytes.
class Item {
 public:
  Item() = default;  // NULL.
  static Item Integer(Int128 value) { return {Form::kInteger, value, {}}; }
  static Item Boolean(bool value) { return Integer(value ? 1 : 0); }
  static Item Double(double value) { return {Form::kDouble, std::bit_cast<int64_t>(value), {}}; }
  // For text, a BLOB or a UUID.
  static Item Bytes(std::string_view bytes) { return {Form::kBytes, 0, bytes}; }
  static Item Nested(std::string_view packed) { return {Form::kNested, 0, packed}; }
  static Item Of(const Value& value, DataType type);

  bool is_null() const { return form_ == Form::kNull; }
  Int128 integer() const { return number_; }
  double real() const { return std::bit_cast<double>(static_cast<int64_t>(number_)); }
  // The items of a nested value. A NULL has none.
  std::string_view packed() const { return bytes_; }
  // The bytes of any type that IsHeldAsBytes. They are in `scratch` if they had to be unescaped.
  std::string_view bytes(std::string& scratch) const;
  std::string string() const;
  Value ToValue() const;

 private:
  friend class Items;
  friend class Packer;
  enum class Form : uint8_t { kNull, kInteger, kDouble, kBytes, kEscapedBytes, kNested };

  Item(Form form, Int128 number, std::string_view bytes)
      : number_(number), bytes_(bytes), form_(form) {}

  Int128 number_ = 0;
  std::string_view bytes_;
  Form form_ = Form::kNull;
};

// Reads the items of a nested value in order: `for (const Item item : Items(list)) ...`.
class Items {
 public:
  explicit Items(std::string_view packed) : rest_(packed) {}
  explicit Items(const Item& nested) : rest_(nested.packed()) {}

  bool empty() const { return rest_.empty(); }
  // These two remove the first item, of which there must be one. Skip returns it still packed.
  Item Take();
  std::string_view Skip();

  // Each of these walks over the items. At gives NULL past the end.
  size_t Count() const;
  Item At(size_t index) const;
  std::vector<Item> ToVector() const;

  class Iterator;
  Iterator begin() const;
  static std::default_sentinel_t end() { return {}; }

 private:
  std::string_view rest_;
};

class Items::Iterator {
 public:
  explicit Iterator(Items items) : rest_(items) { ++*this; }

  const Item& operator*() const { return item_; }
  Iterator& operator++() {
    is_past_end_ = rest_.empty();
    if (!is_past_end_) item_ = rest_.Take();
    return *this;
  }
  bool operator==(std::default_sentinel_t /*end*/) const { return is_past_end_; }

 private:
  Items rest_;
  Item item_;
  bool is_past_end_ = false;
};

inline Items::Iterator Items::begin() const { return Iterator(*this); }

// Writes the items of a nested value. The caller sees to it that they fit its type.
class Packer {
 public:
  void Add(const Item& item);
  // Appends items that are packed already.
  void AddPacked(std::string_view items) { packed_ += items; }
  // What is added between these two forms one nested item.
  void Open();
  void Close();

  const std::string& packed() const { return packed_; }
  std::string Take() && { return std::move(packed_); }
  void Clear() { packed_.clear(); }

 private:
  void AddInteger(Int128 value);
  void AddBytes(std::string_view bytes);

  std::string packed_;
};

// Adds the one item that stands for all that compare equal to this. Two such items are equal, and
// ordered, as their packed bytes are.
void AddCanonical(const Item& item, DataType type, Packer& packer);
// Those bytes.
std::string KeyOf(const Item& item, DataType type);

// The type of the item at `index` in a nested value.
inline DataType TypeOfItem(DataType nested, size_t index) {
  return nested.kind == TypeKind::kStruct ? nested.fields()[index].type : nested.element();
}

}  // namespace qe
