// Takes the batches of a table from an Arrow C stream.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/io/arrow/type.h"

namespace qe {

using ArrowBatchPtr = std::shared_ptr<const ArrowOwned<ArrowArray>>;

class ArrowStreamReader {
 public:
  // Takes over the stream, and releases it whatever happens. A column of a type that qe lacks is an
  // `unsupported` error.
  ArrowStreamReader(std::string name, ArrowArrayStream* stream);

  const TableSchema& schema() const { return schema_; }
  const std::vector<ArrowType>& types() const { return types_; }

  // Returns null at the end.
  ArrowBatchPtr Next();

 private:
  void FailOnError(int code);

  ArrowOwned<ArrowArrayStream> stream_;
  TableSchema schema_;
  std::vector<ArrowType> types_;
};

}  // namespace qe
