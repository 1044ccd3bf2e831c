#include "engine/session/deletion.h"

#include <algorithm>
#include <utility>

#include "engine/session/candidates.h"

namespace qe {

CountedVector<uint64_t> RowsToDelete(const sql::BoundDelete& bound, const Table& table, Query query,
                                     absl::FunctionRef<Pages(const Query&)> run) {
  Candidates candidates(bound.target, table);
  const Pages stays = run(candidates.AddedTo(std::move(query)));
  CountedVector<uint64_t> rows;
  for (size_t page = 0; page < stays.list().size(); ++page) {
    const std::shared_ptr<const ColumnarBatch> data = stays.list()[page]->Read();
    const std::span flags(data->columns[0].values<uint8_t>(), data->rows);
    for (auto flag = flags.begin(); (flag = std::find(flag, flags.end(), 0)) != flags.end(); ++flag)
      rows.push_back(candidates.RowOf(stays.BeginOf(page) + (flag - flags.begin())));
  }
  return rows;
}

}  // namespace qe
