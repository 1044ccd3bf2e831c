// The capsules of the Arrow PyCapsule interface.
#pragma once

#include <memory>

#include "engine/io/arrow/abi.h"
#include "python/native/values.h"

namespace qe::python {

using OwnedStream = ArrowOwned<ArrowArrayStream>;

nb::capsule CapsuleOf(std::unique_ptr<OwnedStream> stream);
ArrowArrayStream* StreamIn(const nb::capsule& capsule);

// A stream of one batch, for an object that offers only `__arrow_c_array__`. Its schema can be
// asked for once.
nb::capsule StreamOfBatch(const nb::capsule& schema, const nb::capsule& array);

}  // namespace qe::python
