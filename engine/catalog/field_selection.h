// The parts of a struct column that a query reads. A source may leave the others NULL.
//
// For `SELECT http.status, http.client.ip`, the selection of `http` has the field `status`, which
// is whole, and the field `client`, which has only `ip`.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace qe {

struct FieldSelection {
  std::string name;                    // Exactly as in the type. That of a column is empty.
  std::vector<FieldSelection> fields;  // Empty if all of the value is read.

  bool is_whole() const { return fields.empty(); }

  // What is read of a field, or null if nothing is.
  const FieldSelection* Find(std::string_view field) const {
    if (is_whole()) return this;
    const auto found = std::ranges::find(fields, field, &FieldSelection::name);
    return found != fields.end() ? &*found : nullptr;
  }

  // Whether this reads all that `other` does.
  bool Covers(const FieldSelection& other) const {
    if (is_whole() || other.is_whole()) return is_whole();
    return std::ranges::all_of(other.fields, [&](const FieldSelection& field) {
      const FieldSelection* own = Find(field.name);
      return own != nullptr && own->Covers(field);
    });
  }
};

}  // namespace qe
