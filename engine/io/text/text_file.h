// A CSV or JSON file as rows of fields, which have no types yet.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/io/text/field_batch.h"
#include "engine/io/text/text_field.h"
#include "engine/types/data_type.h"

namespace qe {

class JsonShape;

using VisitTextRow = absl::FunctionRef<void(TextRow)>;

// Consecutive rows, which one thread reads. Each reading calls one of the two functions, once.
struct TextChunk {
  size_t index;
  // With option skip_malformed, a row for which the visitor throws a fault of value is set aside.
  absl::FunctionRef<void(VisitTextRow)> for_each_row;
  // Far faster, and gives only these fields. The rows above a fault are visited before it is
  // thrown.
  absl::FunctionRef<void(std::span<const size_t> fields, VisitBatch)> for_each_batch;
  size_t base = 0;  // Where in the file the fields' offsets count from.
};

using ReadChunk = absl::FunctionRef<void(const TextChunk&)>;

inline constexpr size_t kNoName = SIZE_MAX;

class TextFile {
 public:
  struct Layout {
    std::vector<std::string> names;  // Distinct and not empty, whatever the file says.
    bool has_header = true;          // Otherwise the names are made up.
    char delimiter = 0;              // None in JSON, where a value in quotes is never a number.
    size_t chunks = 0;
    bool has_plain_values = false;  // The writer vouches that '1,5' is text, and 1.234 a fraction.
    std::vector<DataType> folder_types;  // Of the last names, whose values come from folders.
    bool has_declared_names = false;     // It has no header, and took its names from the table.
    // In JSON, one for each key. It is null unless all its values are objects, arrays or null.
    std::vector<std::shared_ptr<const JsonShape>> shapes;
  };

  virtual ~TextFile() = default;

  virtual const Layout& layout() const = 0;
  // Calls `read` for each chunk, on all threads. It may get a chunk again, and then only the last
  // call counts. The first TextFault, the file's own or one that `read` throws at a field, becomes
  // an `input` error.
  virtual void Scan(ThreadPool& pool, ReadChunk read) = 0;
  // Reads one chunk as a finished Scan did. Threads may call it at once, even during another Scan.
  virtual void ReadAgain(size_t chunk, ReadChunk read) const = 0;
  // Visits the rows of the first kSampledBytes or so, up to any fault. The last may be no real row.
  virtual void Sample(VisitTextRow visit) const = 0;
  // An `input` error where the file gives that name or, for kNoName, where its names start.
  [[noreturn]] virtual void FailAtName(size_t index, std::string message, std::string hint) = 0;
  // These two take offsets in the file.
  [[noreturn]] virtual void Fail(const TextFault& fault) = 0;
  virtual Note NoteAt(size_t offset, std::string message) const = 0;
  // What the last Scan passed over, or had to assume.
  virtual std::vector<Note> Notes() const = 0;
};

// An empty or repeated name gets its column's number.
std::vector<std::string> DistinctNames(const std::vector<std::string>& written);

// How much of a file one task reads, and so one split holds.
inline constexpr size_t kChunkBytes = size_t{4} << 20;
inline constexpr size_t kSampledBytes = size_t{64} << 10;

// How many chunks the memory limit lets threads read at once.
size_t ChunksAtOnce();
// ThreadPool::ForEach, on no more threads than that. `scratch` is a task's own while it runs.
void ForEachChunk(size_t count, ThreadPool& pool,
                  absl::FunctionRef<void(size_t index, Buffer& scratch)> task);

}  // namespace qe
