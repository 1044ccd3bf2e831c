#include "engine/vectorized/join/join_inputs.h"

#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/room.h"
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

std::vector<KeyShape> SharedShapes(const Expressions& build_keys, const Expressions& probe_keys) {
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
                       std::vector<Column> right_columns, Execution& execution)
    : op(op),
      kind(op.logical->As<Join>()->kind),
      left_keys(CompileEach(keys.left, {*op.logical, execution})),
      partitioning_keys(left_keys.size()) {
  const physical::HashJoin* method = HashJoinOf(op);
  std::optional<KeyFiltering> filtering;
  if (execution.settings.Notes(FastPath::kLeftFirst, method != nullptr && method->left_first)) {
    left = CollectWithKeys(op.inputs[0], op.inputs[0].live, left_keys, execution);
    filtering.emplace(op, 1, *left, execution);
  }
  const Expressions right_keys = CompileEach(keys.right, {*op.logical, execution});
  shapes = SharedShapes(right_keys, left_keys);
  right = CollectWithKeys(op.inputs[1], std::move(right_columns), right_keys, execution);
}

void JoinInputs::StreamLeft(Pipeline& pipeline, Consumer probe) const {
  if (left) return pipeline.Run(*left, probe);
  Stream(op.inputs[0], pipeline, probe);
}

std::vector<Vector> JoinInputs::KeysOf(const HeldRows& rows) const {
  return ViewsOf(std::span(rows.data.columns).subspan(rows.columns.size(), shapes.size()));
}

// Repeated keys take 20 bytes a row for a moment. Most joins have none, and for the others there is
// the memory that an operator's room leaves over.
size_t JoinInputs::TableBytes(size_t rows) const {
  constexpr size_t kForRepeats = 8;
  return rows > kMaxHeldRows ? SIZE_MAX / 2
                             : KeyTable::BytesToBuild(shapes, rows) + rows * kForRepeats;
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
