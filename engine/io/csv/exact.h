// The mark by which COPY tells the reader that every line of a file is what it seems.
//
//   "region",amount      the first field that needs no quotes has them, and no other field does
//   east,1
//   west,2
//   Total,3              so this is a row
//
// The mark is plain RFC 4180, so it means nothing to other programs. They quote either all text or
// only what needs it, so they do not write it by chance.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/catalog/file_source.h"
#include "engine/io/text/text_field.h"

namespace qe {

// The mark is in the header or in one of so many rows.
inline constexpr size_t kMarkedRows = 60;

// Whether COPY may have a reason other than the mark to quote this field.
bool MayNeedQuotes(std::string_view field, char delimiter);
bool HasNeedlessQuotes(std::span<const TextField> fields, char delimiter);

struct ExactStart {
  char delimiter;
  bool has_mark;  // Otherwise every field of the first lines needs its quotes, so none can bear it.
};

// Empty unless the first lines of `text` are as COPY writes them under the mark.
std::optional<ExactStart> FindExactStart(std::string_view text, const FileOptions& options);

}  // namespace qe
