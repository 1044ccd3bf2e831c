// Converts some columns of one chunk of a text file.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/io/text/field_loader.h"
#include "engine/io/text/text_columns.h"

namespace qe {

struct ColumnToLoad {
  size_t column;
  ColumnDefinition definition;
  FieldRules rules;
};

struct LoadedChunk {
  size_t rows = 0;
  // For each column. It is NULL throughout in a file that lacks it. After TryChunk it is empty if
  // some field is no value of its type.
  std::vector<std::optional<FlatColumn>> values;
  CountedVector<FirstLook> looks;  // Only after TryChunk.
};

// With option skip_malformed, a row is set aside if one of its fields does not fit a declared type.
// Then `vetted` has all the columns with such a type, whichever are loaded. Otherwise it is empty.
// Throws TextFault at the first field that does not fit.
LoadedChunk LoadChunk(const MatchedFile& file, const TextChunk& chunk,
                      std::span<const ColumnToLoad> columns, std::span<const ColumnToLoad> vetted);

// Converts to types that are only guessed, and takes the first look that will tell the true ones.
LoadedChunk TryChunk(const MatchedFile& file, const TextChunk& chunk,
                     std::span<const ColumnToLoad> columns);

// Visits the rows that LoadChunk loads.
void ForEachLoadedRow(const MatchedFile& file, const TextChunk& chunk,
                      std::span<const ColumnToLoad> vetted, VisitTextRow visit);

}  // namespace qe
