// The module qe._native. qe/_native.pyi declares what it has.
#include "python/native/capsules.h"
#include "python/native/rows.h"
#include "python/native/session.h"
#include "python/native/values.h"

NB_MODULE(_native, module) {
  // A program need not close its sessions before it ends.
  nanobind::set_leak_warnings(false);
  module.attr("version") = QE_VERSION;
  module.def("stream_of_batch", qe::python::StreamOfBatch);
  qe::python::DefineType(module);
  qe::python::DefineRows(module);
  qe::python::DefineSession(module);
}
