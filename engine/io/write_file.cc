#include "engine/io/write_file.h"

#include "engine/base/text.h"
#include "engine/io/csv/mark_survey.h"
#include "engine/io/files/compressor.h"
#include "engine/io/json/writer.h"
#include "engine/io/parquet/writer.h"

namespace qe {

using Format = WriteOptions::Format;

WriteOptions WriteOptions::ForPath(std::string_view path) {
  std::string name = Lowercase(path);
  const auto drop = [&](std::string_view extension) {
    const bool found = name.ends_with(extension);
    if (found) name.resize(name.size() - extension.size());
    return found;
  };
  WriteOptions options;

  if (drop(".gz") || drop(".gzip")) {
    options.compression = Compression::kGzip;
  } else if (drop(".zst") || drop(".zstd")) {
    options.compression = Compression::kZstd;
  }
  if (name.ends_with(".tsv")) options.csv.delimiter = '\t';
  if (name.ends_with(".json")) options.format = Format::kJson;
  if (name.ends_with(".jsonl") || name.ends_with(".ndjson")) options.format = Format::kJsonLines;
  if (name.ends_with(".parquet")) options.format = Format::kParquet;
  return options;
}

static void WriteTextFile(const ResultPieces& result, const WriteOptions& options, ThreadPool& pool,
                          OutputFile& file) {
  const auto to_file = [&](std::string_view bytes) { file.Write(bytes); };
  const auto produce = [&](WriteText write) {
    if (options.format == Format::kCsv) return WriteCsv(result, options.csv, pool, write);
    if (options.format == Format::kJson) return WriteJsonArray(result, pool, write);
    WriteJsonLines(result, pool, write);
  };
  if (options.compression == WriteOptions::Compression::kGzip) return WriteGzip(produce, to_file);
  if (options.compression == WriteOptions::Compression::kZstd) return WriteZstd(produce, to_file);
  produce(to_file);
}

// The mark stands at the start of the file, but any row can call for it. Few files need one, so a
// file that can be started over is first written without.
static void WriteCsvFile(const ResultPieces& result, WriteOptions options, ThreadPool& pool,
                         OutputFile& file) {
  MarkSurvey survey(result.columns, options.csv);
  const auto surveyed = [&](TakePiece take) {
    result.for_each([&](const ColumnarBatch& piece) {
      survey.Add(piece);
      take(piece);
    });
  };
  if (file.is_replaceable()) {
    WriteTextFile({result.columns, surveyed}, options, pool, file);
    if (!survey.NeedsMark()) return;
    file.Restart();
  } else {
    surveyed([](const ColumnarBatch&) {});
  }
  options.csv.is_marked = survey.NeedsMark();
  WriteTextFile(result, options, pool, file);
}

void WriteFile(const ResultPieces& result, const WriteOptions& options, ThreadPool& pool,
               OutputFile& file) {
  if (options.format == Format::kCsv) return WriteCsvFile(result, options, pool, file);
  if (options.format != Format::kParquet) return WriteTextFile(result, options, pool, file);
  WriteParquet(result, options, file);
}

}  // namespace qe
