#include "engine/io/result.h"

#include "engine/io/csv/writer.h"
#include "engine/io/json/writer.h"
#include "engine/io/promql_table.h"
#include "engine/io/promql_writer.h"
#include "engine/io/table_writer.h"

namespace qe {
namespace {

template <typename AnyResult>
void WriteAnyResult(const AnyResult& result, ResultFormat format, WriteText write,
                    ThreadPool* pool) {
  ThreadPool one_thread(1);
  ThreadPool& threads = pool != nullptr ? *pool : one_thread;
  if (result.promql) {
    if (format == ResultFormat::kJson) return WriteApiResponse(*result.promql, threads, write);
    const TimeSpelling times =
        format == ResultFormat::kTable ? TimeSpelling::kReadable : TimeSpelling::kSeconds;
    return WriteResult(Tabulated(*result.promql, times), format, write, pool);
  }
  const ResultPieces rows = ResultPieces::Of(result);
  switch (format) {
    case ResultFormat::kTable: WriteTable(rows, write); return;
    case ResultFormat::kCsv: return WriteCsv(rows, {}, threads, write);
    case ResultFormat::kJson: return WriteJsonArray(rows, threads, write);
    case ResultFormat::kJsonLines: return WriteJsonLines(rows, threads, write);
    case ResultFormat::kSpreadsheetCsv:
      return WriteCsv(rows, {.spreadsheet_safe = true}, threads, write);
  }
}

}  // namespace

ResultPieces ResultPieces::Of(const Result& result) {
  return {result.columns, [&result](TakePiece take) { take(result.data); }};
}

ResultPieces ResultPieces::Of(const SpooledResult& result) {
  return {result.columns, [&result](TakePiece take) {
            for (const PagePtr& page : result.pages.list()) take(*page->Read());
          }};
}

void WriteResult(const Result& result, ResultFormat format, WriteText write, ThreadPool* pool) {
  WriteAnyResult(result, format, write, pool);
}

void WriteResult(const SpooledResult& result, ResultFormat format, WriteText write,
                 ThreadPool* pool) {
  WriteAnyResult(result, format, write, pool);
}

}  // namespace qe
