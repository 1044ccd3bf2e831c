// A query's answer, as Python holds it. It needs nothing of the session that made it.
#pragma once

#include <memory>

#include "engine/io/result.h"
#include "python/native/values.h"

namespace qe::python {

struct HeldRows {
  std::shared_ptr<const SpooledResult> result;
};

void DefineRows(nb::module_& module);

}  // namespace qe::python
