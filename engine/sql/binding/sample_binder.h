// Binds TABLESAMPLE and USING SAMPLE. Each row draws a number from the seed and its position, as
// random() does, so a sample is the same on every run.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// Some of the rows of `input`, in their order.
OperatorPtr Sampled(const OperatorPtr& input, const Sample& sample, BindContext& context);

}  // namespace qe::sql
