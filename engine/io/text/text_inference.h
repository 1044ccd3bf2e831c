// Works out each column's type and spelling from all of its values, in all of the files.
#pragma once

#include <vector>

#include "engine/io/text/field_loader.h"
#include "engine/io/text/text_columns.h"

namespace qe {

struct ColumnReading {
  DataType type;
  FieldRules rules;
  std::optional<Note> note;  // Why a column of almost all numbers or dates is text.
};

// Throws an `input` error at the first value that could be read in two ways, or that is a
// timestamp with nanoseconds.
std::vector<ColumnReading> InferReadings(TextColumns& columns, const FileOptions& options,
                                         ThreadPool& pool);

}  // namespace qe
