#include "python/native/failure.h"

#include <string>

#include "python/native/values.h"

namespace qe::python {
namespace {

// A message may quote bytes of a file, or a path, that are not UTF-8.
nb::object LenientText(std::string_view text) {
  return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace");
}

}  // namespace

void Raise(const absl::Status& status) {
  const Error error = DetailsOf(status);
  nb::dict fields;
  fields["message"] = LenientText(error.what());
  fields["hint"] = LenientText(error.hint());
  if (const std::optional<Place>& place = error.place()) {
    fields["file"] = LenientText(place->file);
    fields["line"] = place->line;
    fields["column"] = place->column;
  }
  const nb::object make = nb::module_::import_("qe.errors").attr("error_of");
  const nb::object exception =
      make(LenientText(absl::IsCancelled(status) ? "cancelled" : NameOf(error.category())),
           LenientText(std::string(status.message())), fields);
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
  throw nb::python_error();
}

}  // namespace qe::python
