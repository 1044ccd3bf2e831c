// One Parquet file: what its footer says, and a descriptor for reading the rest.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/catalog/schema.h"
#include "engine/io/arrow/fields.h"
#include "engine/io/files/file_version.h"
#include "engine/io/parquet/abi.h"
#include "engine/io/parquet/stored_node.h"

namespace qe {

// A fault of the file is an `input` error that names it. Threads may use it at once.
class ParquetFile {
 public:
  struct Field : ArrowField {
    parquet::StoredNode stored;  // Only if it has a type.

    bool is_nested() const { return !stored.children.empty(); }
    // False too for Arrow's null type, which writers give to a column without values.
    bool has_values() const { return type && type->layout != ArrowType::Layout::kNull; }
  };
  // One field in one row group. Of a nested one, only the size of its place is known.
  struct Chunk {
    ColumnBounds bounds;
    QeParquetPlace place;
    int64_t distinct;  // abi.h explains these two.
    double coded_share;
  };
  struct RowGroup {
    uint64_t first_row;
    uint64_t rows;
    std::vector<Chunk> chunks;
    std::vector<QeParquetPlace> leaves;  // Empty if no field is nested or an INT96.
  };
  struct PageStart {
    uint64_t row;  // In the row group.
    int64_t offset;
  };

  // The file, open for as long as this lives. Its errors do not name the file.
  class Descriptor {
   public:
    explicit Descriptor(const std::string& path);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }
    FileVersion Version() const;

   private:
    int number_;
  };

  // Reads the footer, and the first rows of any INT96 column. The file is not kept open, since a
  // glob may match thousands.
  explicit ParquetFile(std::string path);

  const std::string& path() const { return path_; }
  const FileVersion& version() const { return version_; }
  const std::vector<Field>& fields() const { return fields_; }
  const std::vector<RowGroup>& row_groups() const { return row_groups_; }

  [[noreturn]] void FailReading(size_t row_group, std::string_view problem) const;

  // A page is found by going through the headers before it. Threads that share a large row group
  // tell each other where they began, so that each need not go through them all again. This
  // returns the last known page that starts at or before `row`.
  PageStart PageBefore(size_t row_group, size_t field, uint64_t row) const;
  void NotePage(size_t row_group, size_t field, PageStart page) const;

 private:
  void ReadFooter();
  void ReadRowGroups(QeParquetFooter* footer);

  std::string path_;
  FileVersion version_;
  std::vector<Field> fields_;
  std::vector<RowGroup> row_groups_;
  Charge charge_;
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<size_t, size_t, uint64_t>, int64_t> page_offsets_;
};

}  // namespace qe
