#include "engine/vectorized/join/join_inputs.h"

#include <iterator>
#include <utility>

#include "engine/base/limits.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/join/kept_inputs.h"
#include "engine/vectorized/join/key_filtering.h"
#include "engine/vectorized/join/padding.h"
#include "engine/vectorized/join/spilled_join.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

PagedRows CollectWithKeys(const PhysicalOperator& input, std::vector<Column> columns,
                          const Expressions& keys, Execution& execution) {
  std::vector<Representation> representations = RepresentationsOf(keys);
  representations.push_back(Representation::kByte);
  Pipeline pipeline(execution);
  Collector collector(input, std::move(columns), execution, representations);
  Stream(input, pipeline, [&](Batch& batch) {
    const std::span extras(batch.arena().Allocate<Vector>(representations.size()),
                           representations.size());
    auto* failed = batch.arena().Filled<uint8_t>(batch.rows(), 0);
    for (size_t i = 0; i < keys.size(); ++i) {
      extras[i] = keys[i]->Evaluate(batch);
      for (size_t row = 0; extras[i].errors != nullptr && row < batch.rows(); ++row) {
        if (extras[i].errors[row] != nullptr) failed[row] = 1;
      }
    }
    extras.back() = {Representation::kByte, failed, failed};
    collector.Add(batch, {nullptr, batch.rows()}, extras);
    return true;
  });
  return std::move(collector).Finish();
}

// For its sort, or its hash table, and the arrays that it keeps.
constexpr size_t kIndexBytesPerValue = 64;

std::vector<ScalarExpr> SearchedValues(const physical::HashJoin* method, size_t side) {
  std::vector<ScalarExpr> values;
  if (method == nullptr) return values;
  for (const JoinBound& bound : method->bounds)
    values.push_back(side == 0 ? bound.left : bound.right);
  for (const JoinKeys& arm : method->arms)
    std::ranges::copy(side == 0 ? arm.left : arm.right, std::back_inserter(values));
  return values;
}

std::vector<KeyShape> SharedShapes(std::span<const ExpressionPtr> build_keys,
                                   const Expressions& probe_keys) {
  std::vector<KeyShape> shapes;
  for (size_t i = 0; i < build_keys.size(); ++i) {
    const Facts& build = build_keys[i]->facts();
    const Facts& probe = probe_keys[i]->facts();
    shapes.push_back(KeyShape::Of(build_keys[i]->type(),
                                  {build.range.Hull(probe.range), build.not_null && probe.not_null,
                                   build.can_fail || probe.can_fail}));
  }
  return shapes;
}

}  // namespace

JoinInputs::JoinInputs(const PhysicalOperator& op, const JoinKeys& keys,
                       const std::vector<Column>& right_columns, Execution& execution)
    : op(op),
      kind(op.logical->As<Join>()->kind),
      left_keys(CompileEach(keys.left, {*op.logical, execution})),
      partitioning_keys(left_keys.size()) {
  const physical::HashJoin* method = HashJoinOf(op);
  const Site site{*op.logical, execution};
  std::vector<ScalarExpr> right_exprs = keys.right;
  std::ranges::move(SearchedValues(method, 1), std::back_inserter(right_exprs));
  const Expressions right_values = CompileEach(right_exprs, site);
  left_searched = CompileEach(SearchedValues(method, 0), site);
  shapes = SharedShapes(std::span(right_values).first(left_keys.size()), left_keys);
  searched_shapes = SharedShapes(std::span(right_values).subspan(left_keys.size()), left_searched);

  const auto collect = [&](size_t side) {
    return side == 0 ? CollectWithKeys(op.inputs[0], op.inputs[0].live, left_keys, execution)
                     : CollectWithKeys(op.inputs[1], right_columns, right_values, execution);
  };
  if (const KeptInput* kept = execution.kept_inputs == nullptr
                                  ? nullptr
                                  : execution.kept_inputs->For(op, shapes, collect)) {
    PagedRows changing = collect(1 - kept->side());
    right = kept->Matching(changing);
    left = kept->side() == 0 ? std::exchange(right, std::move(changing)) : std::move(changing);
    return;
  }
  std::optional<KeyFiltering> filtering;
  if (execution.settings.Notes(FastPath::kLeftFirst, method != nullptr && method->left_first)) {
    left = collect(0);
    filtering.emplace(op, 1, *left, execution);
  }
  right = collect(1);
}

void JoinInputs::StreamLeft(Pipeline& pipeline, Consumer probe) const {
  if (left) return pipeline.Run(*left, probe);
  Stream(op.inputs[0], pipeline, probe);
}

std::vector<Vector> JoinInputs::KeysOf(const HeldRows& rows) const {
  return ViewsOf(std::span(rows.data.columns).subspan(rows.columns.size(), shapes.size()));
}

std::vector<Vector> JoinInputs::SearchedOf(const HeldRows& rows) const {
  return ViewsOf(std::span(rows.data.columns)
                     .subspan(rows.columns.size() + shapes.size(), searched_shapes.size()));
}

// Repeated keys take 20 bytes a row for a moment. Most joins have none, and for the others there is
// the memory that an operator's room leaves over.
size_t JoinInputs::TableBytes(size_t rows) const {
  constexpr size_t kForRepeats = 8;
  return rows > kMaxHeldRows
             ? SIZE_MAX / 2
             : KeyTable::BytesToBuild(shapes, rows) +
                   rows * (kForRepeats + kIndexBytesPerValue * searched_shapes.size());
}

size_t JoinInputs::PartitionTableBytesPerRow() const {
  // A hash table has up to four slots for each row, and room for the words of two keys.
  constexpr size_t kWordBytes = sizeof(uint64_t);
  return 4 * kWordBytes + 2 * kWordBytes * KeyPacker(shapes).words() +
         kIndexBytesPerValue * searched_shapes.size();
}

void JoinInputs::Run(BuildMatcher build, Pipeline& pipeline, Consumer emit) {
  Execution& execution = pipeline.execution();
  std::optional<KeyFiltering> filtering;
  if (!left) filtering.emplace(op, 0, right, execution);
  const size_t rows = right.pages.rows();
  if (rows > 0 && !Room(execution.threads()).Fits(right.pages.bytes() + TableBytes(rows)))
    return RunSpilledJoin(*this, build, pipeline, emit);

  const std::unique_ptr<Matcher> matcher = build(
      {right.columns, Flatten(std::move(right.pages), execution.threads())}, execution.threads());
  StreamLeft(pipeline, [&](Batch& batch) {
    ProbeNotes notes;
    return matcher->Probe(batch, notes, emit);
  });
  if (kind != JoinKind::kFull) return;
  const Matcher::RightRows unmatched = matcher->UnmatchedRight();
  const NullRow nulls(op.inputs[0].live, *op.inputs[0].logical);
  pipeline.Run(std::array{unmatched.rows.size()}, [&](const Task& task, size_t /*part*/,
                                                      size_t begin, size_t count) {
    return nulls.EmitLeftOf(task, *unmatched.held, {&unmatched.rows[begin], count}, emit);
  });
}

}  // namespace qe::vectorized
