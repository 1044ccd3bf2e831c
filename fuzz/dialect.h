// What a script means depends on this, beside its text.
#pragma once

#include <string_view>

#include "engine/promql/options.h"
#include "engine/types/language.h"

namespace qe {
struct SessionOptions;
}

namespace qe::fuzz {

struct Dialect {
  Language language = Language::kSql;
  promql::Options promql;

  // What a comment starts with.
  std::string_view comment() const { return language == Language::kSql ? "--" : "#"; }
  SessionOptions ForSession(size_t threads) const;
};

}  // namespace qe::fuzz
