// SQL functions that are written in Python.
#pragma once

#include <string_view>
#include <vector>

#include "engine/functions/function.h"
#include "python/native/values.h"

namespace qe::python {

// `call` takes a list of raw arguments, and returns a raw result. If it raises an exception,
// `call.describe(exception)` gives the error's message, or None to cancel the statement.
//
// The function holds no reference to `call`. The Python session does, so that the garbage collector
// can free a session that its own function refers to.
Function FunctionCalling(nb::handle call, std::string_view name,
                         const std::vector<DataType>& parameters, DataType result);

}  // namespace qe::python
