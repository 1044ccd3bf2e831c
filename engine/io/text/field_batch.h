// The fields of some rows, column by column, so that each column can be converted in a tight loop.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/arena.h"
#include "engine/io/text/text_field.h"

namespace qe {

// It is valid during the call that gets it. Past the end of each field that is not empty,
// kFieldPadding bytes may be read.
struct FieldBatch {
  size_t rows;
  size_t expected_rows;                       // A guess at how many the whole chunk has.
  std::span<const TextField* const> columns;  // One for each field that was asked for.

  std::span<const TextField> column(size_t index) const { return {columns[index], rows}; }
};

using VisitBatch = absl::FunctionRef<void(const FieldBatch&)>;

// Collects rows into batches that fit the processor's cache.
class FieldBatcher {
 public:
  static constexpr size_t kMostRows = 1024;

  // `fields` are the places in a row to collect. `window` is padded text that, like `fields`,
  // outlives this. Fields that lie outside it are copied.
  FieldBatcher(std::span<const size_t> fields, std::string_view window);

  std::span<const size_t> fields() const { return fields_; }
  size_t room() const { return capacity_ - rows_; }
  void Add(TextRow row);

  // A reader may also write the fields of up to room() rows itself, and then call Added.
  TextField* EndOf(size_t column) { return &storage_[column * capacity_ + rows_]; }
  void Added(size_t rows) { rows_ += rows; }
  // Padded memory that lasts as long as the batch.
  char* Allocate(size_t bytes) { return copies_.Allocate<char>(bytes + kFieldPadding); }

  // Hands on the rows, if there are any. They are gone even if `visit` throws. `share_read` is how
  // much of the chunk the rows so far came from, above 0 and up to 1.
  void Flush(double share_read, VisitBatch visit);

 private:
  std::span<const size_t> fields_;
  std::string_view window_;
  size_t capacity_;
  size_t rows_ = 0;
  size_t flushed_rows_ = 0;
  CountedVector<TextField> storage_;
  std::vector<const TextField*> columns_;
  Arena copies_;
};

}  // namespace qe
