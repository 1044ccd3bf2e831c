#include "engine/io/arrow/import.h"

#include <cerrno>
#include <new>
#include <system_error>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/arrow/column.h"
#include "engine/io/arrow/fields.h"

namespace qe {
namespace {

void FailOnError(ArrowArrayStream& stream, int code) {
  if (code == 0) return;
  if (code == ENOMEM) throw std::bad_alloc();
  const char* message = stream.get_last_error(&stream);
  throw Error(ErrorCategory::kInput, message != nullptr ? std::string(Trim(message))
                                                        : std::generic_category().message(code));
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

Table ImportArrowStream(std::string name, ArrowArrayStream* stream) {
  if (stream == nullptr || stream->release == nullptr)
    Fail(ErrorCategory::kInput, std::nullopt, "the Arrow stream has been released");
  ArrowOwned<ArrowArrayStream> owned(stream);
  ArrowOwned<ArrowSchema> fields;
  FailOnError(owned, owned.get_schema(&owned, &fields));

  TableSchema schema{std::move(name)};
  std::vector<ArrowType> types;
  for (ArrowField& field : ArrowFieldsOf(fields)) {
    if (!field.type) throw Error(ErrorCategory::kUnsupported, field.refusal);
    types.push_back(*field.type);
    schema.columns.push_back({std::move(field.name), field.type->type});
  }

  std::vector<SegmentPtr> segments;
  ColumnarBatch filling = EmptyBatchFor(schema);
  const auto end_segment = [&] {
    segments.push_back(
        std::make_shared<const Segment>(std::exchange(filling, EmptyBatchFor(schema))));
  };
  uint64_t rows_before = 0;
  while (true) {
    ArrowOwned<ArrowArray> batch;
    FailOnError(owned, owned.get_next(&owned, &batch));
    if (batch.release == nullptr) break;
    RequireColumns(batch, types.size());
    for (int64_t done = 0; done < batch.length;) {
      Checkpoint();
      const int64_t count =
          std::min(batch.length - done, static_cast<int64_t>(kArrowSegmentRows - filling.rows));
      for (size_t i = 0; i < types.size(); ++i) {
        AppendArrowSlice(
            {*batch.children[i], batch.offset + done, count, schema.columns[i].name, rows_before},
            types[i], filling.columns[i]);
      }
      done += count;
      rows_before += count;
      filling.rows += count;
      if (filling.rows == kArrowSegmentRows) end_segment();
    }
  }
  if (filling.rows > 0) end_segment();
  return Table(std::move(schema), std::move(segments));
}

}  // namespace qe
