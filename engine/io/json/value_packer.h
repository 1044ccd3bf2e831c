// Turns the JSON text of an object or an array into a nested value of a given type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/field_selection.h"
#include "engine/catalog/schema.h"
#include "engine/io/json/cursor.h"
#include "engine/io/text/text_field.h"
#include "engine/types/packed.h"

namespace qe {

// For one thread.
class JsonValuePacker {
 public:
  // The fields outside `selection` are passed over, and are NULL. So is a key that the type lacks,
  // unless `is_exact`: then that is a fault, as is a number that its type would change. `column`
  // must outlive this.
  JsonValuePacker(const ColumnDefinition& column, const FieldSelection& selection, bool is_exact);

  // `field` is padded. The result lasts until the next call. Throws TextFault.
  std::string_view Pack(const TextField& field);

 private:
  // A place in the type.
  struct Place {
    Place(DataType its_type, const FieldSelection* selection);

    DataType type;
    bool is_read;
    std::vector<Place> children;    // A struct's fields, a list's element or a map's value.
    std::vector<ExpectedKey> keys;  // Of a struct's fields.
    // For a struct that is read in part, how many of its fields are. Otherwise it is 0.
    size_t fields_selected = 0;
    std::vector<size_t> offsets;  // Where the values of the current object's fields start.
  };

  void PackValue(Place& place, JsonCursor& json);
  void PackItems(Place& place, JsonCursor& json);
  void PackFields(Place& place, JsonCursor& json);
  // Notes where each wanted field's value lies, and packs those that come in the type's order.
  // Returns how many fields are then done.
  size_t PackFieldsInOrder(Place& place, JsonCursor& json);
  void PackEntries(Place& place, JsonCursor& json);
  // `field` is a string, a number, true or false.
  void PackScalar(const TextField& field, DataType type);
  [[noreturn]] void Fail(size_t offset, std::string_view problem) const;
  [[noreturn]] void FailAtMisfit(JsonCursor& json, DataType type) const;

  const ColumnDefinition& column_;
  bool is_exact_;
  Place root_;
  Packer packer_;
  std::string scratch_;
};

}  // namespace qe
