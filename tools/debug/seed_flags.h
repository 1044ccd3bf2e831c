// What the tools that take seeds share on their command lines.
#pragma once

#include "fuzz/dialect.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

inline constexpr size_t kAllQueries = SIZE_MAX;

// Returns an exit status if the language's seeds have no query of that number.
std::optional<int> CheckQueryNumber(const CommandLine& command_line, Language language,
                                    size_t query);

// The flags that give a stage tool this dialect, each after a space.
std::string SpellDialect(const fuzz::Dialect& dialect);

}  // namespace qe::tools
