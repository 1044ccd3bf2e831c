// Values between qe and Python, in a raw form that qe/_values.py turns into dates and the like.
//
//   NULL, BOOLEAN, DOUBLE, VARCHAR    None, bool, float, str
//   BLOB, UUID                        bytes
//   INTERVAL                          (months, days, nanoseconds)
//   any other flat type               the integer that holds it
//   LIST, STRUCT, MAP                 a list of its items, and a map's are lists of a key and a
//   value
#pragma once

#include "nanobind/nanobind.h"

#include "engine/types/packed.h"

namespace qe::python {

namespace nb = nanobind;

nb::object RawOf(const Item& item, DataType type);
// Throws a ValueError if the type does not hold the value, or a TypeError.
Value ValueOf(nb::handle raw, DataType type);

void DefineType(nb::module_& module);

}  // namespace qe::python
