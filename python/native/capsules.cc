#include "python/native/capsules.h"

#include <utility>

namespace qe::python {
namespace {

constexpr const char* kStreamName = "arrow_array_stream";

struct OneBatch {
  ArrowOwned<ArrowSchema> schema;
  ArrowOwned<ArrowArray> array;

  static OneBatch& Of(ArrowArrayStream* stream) {
    return *static_cast<OneBatch*>(stream->private_data);
  }
};

// Leaves `from` released, which for a batch then marks the end of the stream.
template <typename Struct>
int MoveOut(Struct& from, Struct* out) {
  *out = std::exchange(from, {});
  return 0;
}

}  // namespace

nb::capsule CapsuleOf(std::unique_ptr<OwnedStream> stream) {
  return {stream.release(), kStreamName,
          [](void* held) noexcept { delete static_cast<OwnedStream*>(held); }};
}

ArrowArrayStream* StreamIn(const nb::capsule& capsule) {
  return static_cast<ArrowArrayStream*>(capsule.data(kStreamName));
}

nb::capsule StreamOfBatch(const nb::capsule& schema, const nb::capsule& array) {
  auto* const its_schema = static_cast<ArrowSchema*>(schema.data("arrow_schema"));
  auto* const its_array = static_cast<ArrowArray*>(array.data("arrow_array"));
  auto stream = std::make_unique<OwnedStream>();
  stream->private_data =
      new OneBatch{ArrowOwned<ArrowSchema>(its_schema), ArrowOwned<ArrowArray>(its_array)};
  stream->get_schema = [](ArrowArrayStream* self, ArrowSchema* out) {
    return MoveOut<ArrowSchema>(OneBatch::Of(self).schema, out);
  };
  stream->get_next = [](ArrowArrayStream* self, ArrowArray* out) {
    return MoveOut<ArrowArray>(OneBatch::Of(self).array, out);
  };
  stream->get_last_error = [](ArrowArrayStream*) -> const char* { return nullptr; };
  stream->release = [](ArrowArrayStream* self) {
    delete &OneBatch::Of(self);
    self->release = nullptr;
  };
  return CapsuleOf(std::move(stream));
}

}  // namespace qe::python
