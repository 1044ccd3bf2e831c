// The replacement of regexp_replace, read as DataFusion reads it.
//
//   $1  ${1}  \1  \\1    a group by its number, which may have several digits
//   $name  ${name}       a group by its name
//   $$                   a dollar sign
//
// Without braces, a name takes all the letters, digits and underscores that follow, so $1st names
// the group "1st". A group that does not exist, or did not take part in the match, is empty.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "re2/re2.h"

namespace qe {

class RegexpReplacement {
 public:
  // Keeps views of `text`, which must outlive it.
  RegexpReplacement(std::string_view text, const RE2& regexp);

  // The highest group that it uses, or 0.
  int last_group() const { return last_group_; }

  // `groups` holds the whole match, and then each group up to last_group(). Stops early once `text`
  // is longer than a string may be.
  void AppendTo(std::string& text, std::span<const re2::StringPiece> groups) const;

 private:
  static constexpr int kNoGroup = -1;

  struct Part {
    std::string_view plain;
    int group = kNoGroup;  // It follows the plain text.
  };

  std::vector<Part> parts_;
  int last_group_ = 0;
};

}  // namespace qe
