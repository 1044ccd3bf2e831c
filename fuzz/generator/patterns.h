// Queries of a fixed shape, with blanks that are filled at random:
//
//   $T, $U  a table with the BIGINT column a         $P  a condition on l.a, l.b, r.a and r.b
//   $L, $R  a query of the BIGINTs a and b           $Q  a condition on l.a and l.b
//   $W      a table with the BIGINT a and DOUBLE b   $C  a comparison operator
//   $A      IN, NOT IN, or such as `< ANY`           $N  a number from 0 to 3
//   $S      [NOT] EXISTS, or `a [NOT] IN`            $E  nothing, or NOT
//   $J      JOIN or LEFT JOIN                        $$  a dollar sign
//
// A blank has one value throughout a pattern.
#pragma once

#include "fuzz/generator/lanes.h"

namespace qe::fuzz {

struct Pattern {
  std::string_view name;
  std::string_view sql;
  std::vector<std::string_view> parts;
  std::string_view setup;
};

// Adds a mode to `lane` for each pattern.
void AddPatterns(const std::vector<Pattern>& patterns, Lane& lane);

}  // namespace qe::fuzz
