#include "engine/io/parquet/writer.h"

#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/arrow/export.h"
#include "engine/io/parquet/interval_survey.h"
#include "engine/io/parquet/module.h"

namespace qe {
namespace {

// An exception waits here while the module unwinds by itself.
struct Sink {
  OutputFile& file;
  std::exception_ptr failure;

  static bool Write(void* context, const char* bytes, size_t size) {
    Sink& sink = *static_cast<Sink*>(context);
    try {
      if (!sink.failure) sink.file.Write({bytes, size});
    } catch (...) {
      sink.failure = std::current_exception();
    }
    return !sink.failure;
  }
};

class ParquetWriter {
 public:
  ParquetWriter(const std::vector<ColumnDefinition>& columns, const WriteOptions& options,
                std::vector<ArrowIntervals> intervals, OutputFile& file)
      : columns_(columns), intervals_(std::move(intervals)), sink_{file} {
    constexpr std::array kCodecs = {"uncompressed", "gzip", "zstd", "snappy"};
    const auto compression = options.compression.value_or(WriteOptions::Compression::kSnappy);
    output_ = {kCodecs[static_cast<size_t>(compression)], options.row_group_rows, &Sink::Write,
               &sink_};
    QeParquetWriter* writer = nullptr;
    ArrowOwned<ArrowArrayStream> no_rows;
    Export(no_rows);
    Require(module_.start_writing(&no_rows, &output_, &writer));
    writer_.reset(writer);
  }

  const std::vector<ArrowIntervals>& intervals() const { return intervals_; }

  // Arrow ends a page where one of its batches ends. So the rows are cut into batches by their own
  // number and size, and the file's bytes do not depend on the pieces.
  void Add(const ColumnarBatch& piece) {
    constexpr size_t kStep = 1024;
    constexpr size_t kMostRows = 64 * kStep;
    constexpr size_t kMostBytes = size_t{16} << 20;
    for (size_t begin = 0, count = 0; begin < piece.rows; begin += count) {
      for (size_t i = batch_.columns.size(); i < piece.columns.size(); ++i)
        batch_.columns.emplace_back(piece.columns[i].representation());
      count = std::min(piece.rows - begin, kStep - batch_.rows % kStep);
      batch_.Append(piece, begin, count);
      if (batch_.rows % kStep == 0 &&
          (batch_.rows == kMostRows || TextBytesOfLast(kStep) > kMostBytes))
        Flush();
    }
  }

  void Finish() {
    Flush();
    Require(module_.finish_writing(writer_.get()));
  }

 private:
  // Adds the text of the batch's last rows to its total, and returns that.
  size_t TextBytesOfLast(size_t rows) {
    for (const FlatColumn& column : batch_.columns) {
      for (size_t row = batch_.rows - rows;
           column.representation() == Representation::kString && row < batch_.rows; ++row)
        text_bytes_ += column.IsNull(row) ? 0 : column.values<StringRef>()[row].size();
    }
    return text_bytes_;
  }

  void Export(ArrowArrayStream& rows) {
    text_bytes_ = 0;
    ExportArrowStream(std::make_shared<const Result>(Result{columns_, std::exchange(batch_, {})}),
                      &rows, intervals_);
  }

  void Flush() {
    // Arrow holds a row group until it is full, so one of long texts ends early.
    constexpr size_t kMostGroupTextBytes = size_t{32} << 20;
    if (batch_.rows > 0 && group_text_bytes_ > kMostGroupTextBytes) {
      Require(module_.end_row_group(writer_.get()));
      group_rows_ = group_text_bytes_ = 0;
    }
    group_rows_ += batch_.rows;
    group_text_bytes_ += text_bytes_;
    // It holds about as much again while it encodes a batch.
    const size_t rows_held = std::min<size_t>(group_rows_, output_.row_group_rows) + batch_.rows;
    if (batch_.rows > 0) held_by_arrow_.Resize(batch_.used_bytes() / batch_.rows * rows_held);
    if (group_rows_ >= static_cast<size_t>(output_.row_group_rows)) {
      group_rows_ %= output_.row_group_rows;
      group_text_bytes_ = 0;
    }
    ArrowOwned<ArrowArrayStream> rows;
    Export(rows);
    Require(module_.write(writer_.get(), &rows));
    Checkpoint();
  }

  void Require(const char* message) const {
    if (sink_.failure) std::rethrow_exception(sink_.failure);
    if (message != nullptr && *message == '\0') throw std::bad_alloc();
    if (message != nullptr)
      Fail(ErrorCategory::kInput, std::nullopt, "cannot write Parquet: {}", message);
  }

  const QeParquetModule& module_ = ParquetModule();
  const std::vector<ColumnDefinition>& columns_;
  std::vector<ArrowIntervals> intervals_;
  Sink sink_;
  QeParquetOutput output_{};
  std::unique_ptr<QeParquetWriter, void (*)(QeParquetWriter*)> writer_{nullptr,
                                                                       module_.drop_writer};
  ColumnarBatch batch_;
  size_t text_bytes_ = 0;
  size_t group_rows_ = 0;  // Of the row group that is open.
  size_t group_text_bytes_ = 0;
  Charge held_by_arrow_;
};

}  // namespace

// The schema comes first, but any row can call for another form of intervals. The first piece
// mostly shows which, so a file that can be started over is written on that guess.
void WriteParquet(const ResultPieces& result, const WriteOptions& options, OutputFile& file) {
  parquet::IntervalSurvey survey(result.columns);
  if (survey.has_intervals() && !file.is_replaceable())
    result.for_each([&](const ColumnarBatch& piece) { survey.Add(piece); });
  std::optional<ParquetWriter> writer;
  const auto start = [&] { writer.emplace(result.columns, options, survey.Forms(), file); };
  result.for_each([&](const ColumnarBatch& piece) {
    survey.Add(piece);
    if (!writer) start();
    if (writer->intervals() == survey.Forms()) writer->Add(piece);
  });
  if (!writer) start();
  if (writer->intervals() != survey.Forms()) {
    writer.reset();
    file.Restart();
    start();
    result.for_each([&](const ColumnarBatch& piece) { writer->Add(piece); });
  }
  writer->Finish();
}

}  // namespace qe
