// A memory pool for Arrow that asks qe before it grows, so that pages count against qe's limit.
#pragma once

#include <string>

#include "arrow/memory_pool.h"

#include "engine/io/parquet/abi.h"

namespace qe::parquet_module {

// For one thread. It keeps no totals, since the meter does.
class MeteredPool final : public arrow::MemoryPool {
 public:
  explicit MeteredPool(QeParquetMeter meter) : meter_(meter) {}

  arrow::Status Allocate(int64_t size, int64_t alignment, uint8_t** out) override {
    return Metered(size, [&] { return system_->Allocate(size, alignment, out); });
  }
  arrow::Status Reallocate(int64_t old_size, int64_t size, int64_t alignment,
                           uint8_t** memory) override {
    return Metered(size - old_size,
                   [&] { return system_->Reallocate(old_size, size, alignment, memory); });
  }
  void Free(uint8_t* memory, int64_t size, int64_t alignment) override {
    system_->Free(memory, size, alignment);
    meter_.add(meter_.context, -size);
  }

  int64_t bytes_allocated() const override { return 0; }
  int64_t total_bytes_allocated() const override { return 0; }
  int64_t num_allocations() const override { return 0; }
  std::string backend_name() const override { return "qe"; }

 private:
  arrow::Status Metered(int64_t bytes, auto allocate) {
    if (!meter_.add(meter_.context, bytes)) return arrow::Status::OutOfMemory("Out of memory");
    arrow::Status status = allocate();
    if (!status.ok()) meter_.add(meter_.context, -bytes);
    return status;
  }

  QeParquetMeter meter_;
  arrow::MemoryPool* system_ = arrow::system_memory_pool();
};

}  // namespace qe::parquet_module
