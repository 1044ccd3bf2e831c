// Makes a table in memory of a query's rows. It encodes them as they come, so the rows are never
// all held in their far larger plain form.
#pragma once

#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/storage/page.h"
#include "engine/storage/table.h"

namespace qe {

class TableBuilder {
 public:
  TableBuilder(TableSchema schema, ThreadPool& pool) : empty_(std::move(schema)), pool_(pool) {}

  // Uses up the pages. The pool must be idle.
  void Add(const Pages& rows);
  Table Finish() &&;

 private:
  void EncodeFullRuns();

  Table empty_;
  ThreadPool& pool_;
  std::vector<SegmentPtr> segments_;
  // Each run of pages becomes a segment. The last may still grow.
  std::vector<Pages> runs_{1};
};

}  // namespace qe
