#include "engine/types/map_keys.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"

#include "engine/types/packed.h"

namespace qe {

std::optional<std::string_view> FindFaultOfKeys(std::string_view entries, DataType map) {
  Packer canonical;
  const bool needs_canonical = !EqualMeansSame(map.key());
  absl::InlinedVector<std::string_view, 16> keys;
  for (const Item entry : Items(entries)) {
    const Item key = Items(entry).At(0);
    if (key.is_null()) return "has a map with a NULL key";
    if (needs_canonical) {
      AddCanonical(key, map.key(), canonical);
    } else {
      keys.push_back(Items(entry).Skip());
    }
  }
  for (Items rest(canonical.packed()); !rest.empty();) keys.push_back(rest.Skip());
  std::ranges::sort(keys);
  if (std::ranges::adjacent_find(keys) != keys.end()) return "has a map with a key twice";
  return std::nullopt;
}

}  // namespace qe
