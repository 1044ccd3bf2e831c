#include "engine/io/arrow/stream_reader.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/arrow/fields.h"

namespace qe {
namespace {

ArrowArrayStream* Unreleased(ArrowArrayStream* stream) {
  if (stream == nullptr || stream->release == nullptr)
    Fail(ErrorCategory::kInput, std::nullopt, "the Arrow stream has been released");
  return stream;
}

void RequireColumns(const ArrowArray& batch, size_t columns) {
  if (std::cmp_not_equal(batch.n_children, columns) || batch.offset < 0 || batch.length < 0)
    Fail(ErrorCategory::kInput, std::nullopt, "a batch does not match its stream's schema");
  if (batch.null_count == 0 || batch.n_buffers < 1 || batch.buffers[0] == nullptr) return;
  const auto* valid = static_cast<const uint8_t*>(batch.buffers[0]);
  for (int64_t row = batch.offset; row < batch.offset + batch.length; ++row) {
    if (((valid[row / 8] >> (row % 8)) & 1) == 0)
      Fail(ErrorCategory::kInput, std::nullopt, "a whole row of a batch is NULL");
  }
}

}  // namespace

ArrowStreamReader::ArrowStreamReader(std::string name, ArrowArrayStream* stream)
    : stream_(Unreleased(stream)), schema_{std::move(name)} {
  ArrowOwned<ArrowSchema> fields;
  FailOnError(stream_.get_schema(&stream_, &fields));
  for (ArrowField& field : ArrowFieldsOf(fields)) {
    if (!field.type) throw Error(ErrorCategory::kUnsupported, field.refusal);
    types_.push_back(*field.type);
    schema_.columns.push_back({std::move(field.name), field.type->type});
  }
}

ArrowBatchPtr ArrowStreamReader::Next() {
  Checkpoint();
  auto batch = std::make_shared<ArrowOwned<ArrowArray>>();
  FailOnError(stream_.get_next(&stream_, batch.get()));
  if (batch->release == nullptr) return nullptr;
  RequireColumns(*batch, types_.size());
  return batch;
}

void ArrowStreamReader::FailOnError(int code) {
  if (code == 0) return;
  if (code == ENOMEM) throw std::bad_alloc();
  const char* message = stream_.get_last_error(&stream_);
  throw Error(ErrorCategory::kInput, message != nullptr ? std::string(Trim(message))
                                                        : std::generic_category().message(code));
}

}  // namespace qe
