#include "engine/vectorized/measured_table.h"

#include <absl/container/node_hash_map.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/base/simd.h"
#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/model/measurements.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/properties/properties.h"
#include "engine/storage/element_hash.h"
#include "engine/storage/table_sample.h"
#include "engine/vectorized/executor.h"
#include "engine/vectorized/vector.h"

namespace qe {
namespace {

// Equal values have equal keys, however wide the arrays that hold them.
template <typename T>
int64_t SampleKeyOf(const T& value) {
  if constexpr (IntegerElement<T>) {
    if (kInt64Range.Contains(value)) return static_cast<int64_t>(value);
  }
  return static_cast<int64_t>(HashElement(value));
}

class EngineSample final : public RowSample {
 public:
  EngineSample(const Table& table, std::shared_ptr<const TableSample> rows)
      : schema_(table.schema()), table_(table), rows_(std::move(rows)) {}

  bool Has(size_t ordinal) const override {
    const std::lock_guard lock(mutex_);
    const auto known = has_column_.find(ordinal);
    if (known != has_column_.end()) return known->second;
    return has_column_.emplace(ordinal, rows_->Has(ordinal)).first->second;
  }

  size_t CountPassing(std::span<const ScalarExpr> conjuncts) override {
    const std::lock_guard lock(mutex_);
    const Mask passes = Passing(conjuncts);
    return passes.size() - std::ranges::count(passes, 0);
  }

  const KeyCounts& KeysOf(size_t ordinal, std::span<const ScalarExpr> conjuncts) override {
    const std::lock_guard lock(mutex_);
    const std::pair question(ordinal, std::vector(conjuncts.begin(), conjuncts.end()));
    if (const auto known = keys_.find(question); known != keys_.end()) return known->second;
    // This may meet the memory limit, and a constructor must not throw inside an Abseil map.
    KeyCounts counts(ReadKeys(ordinal, Passing(conjuncts)));
    return keys_.try_emplace(question, std::move(counts)).first->second;
  }

  RowSample& Whole() override {
    const std::lock_guard lock(mutex_);
    if (whole_ == nullptr)
      whole_ = std::make_unique<EngineSample>(
          table_, std::make_shared<const TableSample>(schema_, table_.source(), table_.rows()));
    return *whole_;
  }

 private:
  // A byte for each row, which is 1 if it passes.
  using Mask = CountedVector<uint8_t>;

  Mask Passing(std::span<const ScalarExpr> conjuncts) {
    Mask passes(rows_->rows(), 1);
    for (const ScalarExpr& conjunct : conjuncts) {
      auto known = masks_.find(conjunct);
      if (known == masks_.end()) known = masks_.try_emplace(conjunct, Evaluate(conjunct)).first;
      WithSimd([all = passes.data(), own = known->second.data(), rows = passes.size()] {
        for (size_t row = 0; row < rows; ++row) all[row] &= own[row];
      });
    }
    return passes;
  }

  Mask Evaluate(const ScalarExpr& conjunct) const {
    Scan scan{schema_, schema_->name};
    ForEachColumn(conjunct, [&](const Column& column) {
      if (std::ranges::count(scan.columns, column) > 0) return;
      scan.columns.push_back(column);
      scan.ordinals.push_back(static_cast<size_t>(column.id()));
    });
    const OperatorPtr rows = MakeOperator(std::move(scan), {}, {});
    const Column output(static_cast<ColumnId>(schema_->columns.size()), "", "passes", kBoolean);
    OperatorPtr plan = MakeOperator(Project{{{output, conjunct}}}, {rows}, {});
    if (CanFail(*plan)) {
      const ScalarExpr fails = MakeCondition(expr::Fails{}, {conjunct}, {});
      plan = plan->WithPayload(Project{{{output, MakeIf(fails, MakeBoolean(false), conjunct)}}});
    }
    ThreadPool this_thread(1);
    const Tables tables{{{schema_->name, Table(*schema_, rows_)}}};
    const Pages results = SpoolVectorized(Lower(plan), tables, this_thread, {});
    Mask passes(results.rows());
    for (size_t page = 0; page < results.list().size(); ++page) {
      const std::shared_ptr<const ColumnarBatch> some = results.list()[page]->Read();
      WithSimd([out = &passes[results.BeginOf(page)], values = some->columns[0].values<uint8_t>(),
                nulls = some->columns[0].nulls(), count = some->rows] {
        for (size_t row = 0; row < count; ++row)
          out[row] = values[row] & (nulls == nullptr ? 1 : nulls[row] ^ 1);
      });
    }
    return passes;
  }

  CountedVector<int64_t> ReadKeys(size_t ordinal, const Mask& passes) const {
    constexpr size_t kBatchRows = 2048;
    CountedVector<int64_t> keys;
    keys.reserve(passes.size() - std::ranges::count(passes, 0));
    Arena arena;
    const Representation held_as = RepresentationOf(schema_->columns[ordinal].type);
    for (size_t split = 0, first = 0; split < rows_->splits(); first += rows_->RowsIn(split++)) {
      const std::unique_ptr<SplitReader> reader = rows_->Open(split, std::array{ordinal});
      for (size_t begin = 0, end = rows_->RowsIn(split); begin < end; begin += kBatchRows) {
        const Arena::Scope scope(arena);
        const size_t count = std::min(kBatchRows, end - begin);
        const Selection rows = vectorized::SelectMarked(&passes[first + begin], count, arena);
        if (rows.count == 0) continue;
        reader->MoveTo(begin, count);
        const ColumnValues read = reader->Values(ordinal, held_as, rows, arena);
        Dispatch(held_as, [&]<typename T>() {
          for (size_t i = 0; i < rows.count; ++i) {
            if (read.nulls == nullptr || read.nulls[i] == 0)
              keys.push_back(SampleKeyOf(static_cast<const T*>(read.values)[i]));
          }
        });
      }
    }
    return keys;
  }

  TableSchemaPtr schema_;
  Table table_;
  std::shared_ptr<const TableSample> rows_;
  std::unique_ptr<EngineSample> whole_;
  mutable std::mutex mutex_;
  mutable std::map<size_t, bool> has_column_;
  absl::node_hash_map<ScalarExpr, Mask> masks_;
  absl::node_hash_map<std::pair<size_t, std::vector<ScalarExpr>>, KeyCounts> keys_;
};

}  // namespace

Table Measurable(const Table& table) {
  if (!table.has_rows() || table.rows() == 0) return table;
  TableSchema schema = *table.schema();
  schema.statistics->measurements = std::make_shared<Measurements>(
      table.sample()->rows(), std::make_unique<EngineSample>(table, table.sample()));
  return table.WithSchema(std::move(schema));
}

}  // namespace qe
