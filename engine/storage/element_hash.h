// A hash of one array element, the same for elements that SQL calls equal.
#pragma once

#include "engine/base/hash.h"
#include "engine/types/representation.h"

namespace qe {

template <typename T>
uint64_t HashElement(const T& element) {
  if constexpr (std::is_same_v<T, StringRef>) {
    return element.is_inline() ? HashCombine(HashCombine(0, element.head()), element.tail())
                               : HashBytes(element.view());
  } else if constexpr (std::is_same_v<T, Int128>) {
    return HashCombine(HashCombine(0, element >> 64), element);
  } else {
    return HashCombine(0, Ordered(element));
  }
}

}  // namespace qe
