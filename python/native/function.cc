#include "python/native/function.h"

#include <memory>
#include <string>

#include "nanobind/stl/string.h"

#include "engine/base/watch.h"
#include "engine/functions/generic.h"

namespace qe::python {
namespace {

Fault CallPython(const Call& call, Item& result, ItemSpan arguments) {
  Checkpoint();
  const nb::gil_scoped_acquire locked;
  // If the function runs queries in another session, they are no part of this statement.
  const Watch::Scope unwatched(nullptr);
  const nb::handle callable = *static_cast<const nb::handle*>(call.state);
  const auto fail = [&](nb::handle exception) {
    const nb::object message = callable.attr("describe")(exception);
    if (message.is_none()) throw Stopped{"cancelled", true};
    result = Item::Bytes(call.arena.Copy(nb::cast<std::string>(message)));
    return Fault::kDescribed;
  };
  try {
    nb::list raw;
    for (size_t i = 0; i < arguments.size(); ++i)
      raw.append(RawOf(arguments[i], call.types.arguments[i]));
    const DataType type = call.types.result;
    const Value value = ValueOf(callable(raw), type);
    if (value.is_null() || !IsHeldAsBytes(type)) return Give(result, Item::Of(value, type));
    const std::string_view bytes = call.arena.Copy(value.string());
    return Give(result, IsNested(type) ? Item::Nested(bytes) : Item::Bytes(bytes));
  } catch (const nb::python_error& error) {
    return fail(error.value());
  } catch (const nb::builtin_exception& error) {
    return fail(nb::handle(PyExc_ValueError)(error.what()));
  }
}

}  // namespace

Function FunctionCalling(nb::handle call, std::string_view name,
                         const std::vector<DataType>& parameters, DataType result) {
  Function function = Generic(name, {parameters.begin(), parameters.end()}, result, CallPython,
                              MayFail, Nulls::kMayArise);
  function.state = std::make_shared<const nb::handle>(call);
  function.around_batch = [](absl::FunctionRef<void()> calls) {
    const nb::gil_scoped_acquire locked;
    calls();
  };
  return function;
}

}  // namespace qe::python
