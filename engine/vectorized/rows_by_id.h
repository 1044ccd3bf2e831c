// Row numbers, sorted by a small integer that each row has. Those with one id stay in order.
#pragma once

#include <span>

#include "engine/vectorized/key_table.h"

namespace qe::vectorized {

class RowsById {
 public:
  RowsById(std::span<const uint32_t> ids, size_t id_count, const Threads& threads);

  const uint32_t* rows() const { return rows_.as<uint32_t>(); }
  // Where the rows with this id start in rows(), which is also where those of the previous id end.
  uint32_t BeginOf(size_t id) const { return begins_.as<uint32_t>()[id]; }
  void PrefetchBegin(size_t id) const { __builtin_prefetch(begins_.as<uint32_t>() + id); }
  std::span<const uint32_t> Of(size_t id) const {
    return {rows() + BeginOf(id), rows() + BeginOf(id + 1)};
  }

 private:
  Buffer rows_;
  Buffer begins_;
};

// For each of the rows that `table` was made of, the first one with its key: an array of uint32_t.
Buffer FirstRowsOf(const KeyTable& table, std::span<const Vector> keys, size_t rows,
                   const Threads& threads);

}  // namespace qe::vectorized
