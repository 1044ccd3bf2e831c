#include "engine/io/arrow/import.h"

#include <algorithm>
#include <utility>

#include "engine/base/watch.h"
#include "engine/io/arrow/column.h"
#include "engine/io/arrow/stream_reader.h"

namespace qe {

Table ImportArrowStream(std::string name, ArrowArrayStream* stream) {
  ArrowStreamReader reader(std::move(name), stream);
  const TableSchema& schema = reader.schema();
  std::vector<SegmentPtr> segments;
  ColumnarBatch filling = EmptyBatchFor(schema);
  const auto end_segment = [&] {
    segments.push_back(
        std::make_shared<const Segment>(std::exchange(filling, EmptyBatchFor(schema))));
  };
  uint64_t rows_before = 0;
  while (const ArrowBatchPtr batch = reader.Next()) {
    for (int64_t done = 0; done < batch->length;) {
      Checkpoint();
      const int64_t count =
          std::min(batch->length - done, static_cast<int64_t>(kArrowSegmentRows - filling.rows));
      for (size_t i = 0; i < schema.columns.size(); ++i) {
        AppendArrowSlice(
            {*batch->children[i], batch->offset + done, count, schema.columns[i].name, rows_before},
            reader.types()[i], filling.columns[i]);
      }
      done += count;
      rows_before += count;
      filling.rows += count;
      if (filling.rows == kArrowSegmentRows) end_segment();
    }
  }
  if (filling.rows > 0) end_segment();
  return Table(schema, std::move(segments));
}

}  // namespace qe
