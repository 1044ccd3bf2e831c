#include "engine/io/result.h"

#include "engine/io/csv/writer.h"
#include "engine/io/json/writer.h"
#include "engine/io/promql_writer.h"
#include "engine/io/table_writer.h"

namespace qe {
void WriteResult(const Result& result, ResultFormat format,
                 absl::FunctionRef<void(std::string_view)> write, ThreadPool* pool) {
  ThreadPool one_thread(1);
  ThreadPool& threads = pool != nullptr ? *pool : one_thread;
  if (result.promql) {
    if (format == ResultFormat::kJson) return WriteApiResponse(*result.promql, threads, write);
    return WriteResult(Tabulated(*result.promql), format, write, pool);
  }
  switch (format) {
    case ResultFormat::kTable: WriteTable(result, write); return;
    case ResultFormat::kCsv: return WriteCsv(result, {}, threads, write);
    case ResultFormat::kJson: return WriteJsonArray(result, threads, write);
    case ResultFormat::kJsonLines: return WriteJsonLines(result, threads, write);
    case ResultFormat::kSpreadsheetCsv:
      return WriteCsv(result, {.spreadsheet_safe = true}, threads, write);
  }
}

}  // namespace qe
