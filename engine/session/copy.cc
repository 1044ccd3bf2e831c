#include "engine/session/copy.h"

#include "engine/io/write_partitions.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

// Streams a plan's rows, as often as it is asked to. A small result is kept for the next time. For
// a large one the plan runs again, which gives the same rows.
class RepeatableRun {
 public:
  RepeatableRun(const OperatorPtr& plan, const Tables& tables, ThreadPool& pool)
      : plan_(Lower(plan)), tables_(tables), pool_(pool) {}

  uint64_t rows() const { return rows_; }

  void ForEach(TakePiece take) {
    constexpr size_t kMostKeptBytes = size_t{16} << 20;
    const auto take_pages = [&](const Pages& pages) {
      for (const PagePtr& page : pages.list()) take(*page->Read());
    };
    if (kept_) return take_pages(*kept_);
    rows_ = 0;
    kept_.emplace();
    StreamVectorized(plan_, tables_, pool_, {}, [&](const Pages& pages) {
      rows_ += pages.rows();
      if (kept_ && kept_->bytes() + pages.bytes() > kMostKeptBytes) kept_.reset();
      if (kept_) kept_->Add(pages);
      take_pages(pages);
    });
  }

 private:
  PhysicalOperator plan_;
  const Tables& tables_;
  ThreadPool& pool_;
  uint64_t rows_ = 0;
  std::optional<Pages> kept_;
};

SpooledResult Spooled(const OperatorPtr& plan, const Tables& tables, ThreadPool& pool) {
  return {ResultColumnsOf(*plan), SpoolVectorized(Lower(plan), tables, pool, {})};
}

// The sort is stable, so each partition has its rows in the query's order.
uint64_t CopyToPartitions(const std::string& path, const WriteOptions& options,
                          const OperatorPtr& plan, const Tables& tables, ThreadPool& pool) {
  const std::string prefix = PartitionPrefix(ResultColumnsOf(*plan)[options.partition_by[0]]);
  OutputFolder folder(path, options.overwrites ? std::optional(prefix) : std::nullopt);
  Sort by_partition;
  for (const size_t column : options.partition_by)
    by_partition.keys.push_back({MakeColumnRef(plan->columns()[column])});
  const SpooledResult result = Spooled(plan->With(std::move(by_partition), {plan}), tables, pool);
  WritePartitions(result, options, pool, folder);
  folder.Commit();
  return result.pages.rows();
}

}  // namespace

std::vector<ColumnDefinition> ResultColumnsOf(const Operator& root) {
  std::vector<ColumnDefinition> columns;
  for (const Column& column : root.columns())
    columns.push_back({column.QualifiedName(), column.type()});
  return columns;
}

uint64_t CopyTo(const std::string& path, const WriteOptions& options, const OperatorPtr& plan,
                const Tables& tables, ThreadPool& pool) {
  if (!options.partition_by.empty()) return CopyToPartitions(path, options, plan, tables, pool);
  OutputFile file(path);
  if (!file.is_replaceable()) {
    // What goes down a pipe cannot be taken back, so the query must first have succeeded.
    const SpooledResult result = Spooled(plan, tables, pool);
    WriteFile(ResultPieces::Of(result), options, pool, file);
    return result.pages.rows();
  }
  RepeatableRun run(plan, tables, pool);
  WriteFile({ResultColumnsOf(*plan), std::bind_front(&RepeatableRun::ForEach, &run)}, options, pool,
            file);
  file.Commit();
  return run.rows();
}

}  // namespace qe
