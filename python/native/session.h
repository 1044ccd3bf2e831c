// The C++ session behind qe.Session, which sees to it that one thread at a time is in here.
#pragma once

#include "python/native/values.h"

namespace qe::python {

void DefineSession(nb::module_& module);

}  // namespace qe::python
