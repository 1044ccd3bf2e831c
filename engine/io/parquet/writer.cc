#include "engine/io/parquet/writer.h"

#include <array>
#include <exception>

#include "engine/base/error.h"
#include "engine/io/arrow/export.h"
#include "engine/io/parquet/module.h"

namespace qe {
namespace {

// An exception waits here while the module unwinds by itself.
struct Sink {
  WriteText write;
  std::exception_ptr failure;

  static bool Write(void* context, const char* bytes, size_t size) {
    Sink& sink = *static_cast<Sink*>(context);
    try {
      if (!sink.failure) sink.write({bytes, size});
    } catch (...) {
      sink.failure = std::current_exception();
    }
    return !sink.failure;
  }
};

}  // namespace

void WriteParquet(std::shared_ptr<const Result> result, const WriteOptions& options,
                  WriteText write) {
  constexpr std::array kCodecs = {"uncompressed", "gzip", "zstd", "snappy"};
  const auto compression = options.compression.value_or(WriteOptions::Compression::kSnappy);
  Sink sink{write};
  const QeParquetOutput output{kCodecs[static_cast<size_t>(compression)], options.row_group_rows,
                               &Sink::Write, &sink};
  ArrowOwned<ArrowArrayStream> rows;
  ExportArrowStream(std::move(result), &rows, ArrowIntervals::kDuration);
  const char* message = ParquetModule().write(&rows, &output);
  if (sink.failure) std::rethrow_exception(sink.failure);
  if (message != nullptr && *message == '\0') throw std::bad_alloc();
  if (message != nullptr)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot write Parquet: {}", message);
}

}  // namespace qe
