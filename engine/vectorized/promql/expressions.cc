// The operators that evaluate expressions, which they do with SQL's kernels: a batch is a run of
// one series' steps, or for labels a run of series.
#include <algorithm>
#include <numeric>

#include "engine/base/simd.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using vectorized::Expression;
using vectorized::ExpressionPtr;
using vectorized::Task;
using vectorized::Vector;

class StepBatch final : public vectorized::Batch {
 public:
  StepBatch(const Task& task, const Evaluation& evaluation, const double* cells, StepRange steps)
      : Batch(task, steps.size()), evaluation_(evaluation), cells_(cells), begin_(steps.begin) {}

 private:
  Vector Load(ColumnId column, Selection selection) const override {
    const double* values =
        column == ValueColumn().id()
            ? cells_
            : evaluation_.scalars()[vectorized::IndexOfStepScalar(column)].data();
    return {Representation::kDouble, Gathered(values + begin_, selection, arena())};
  }

  const Evaluation& evaluation_;
  const double* cells_;
  size_t begin_;
};

class LabelBatch final : public vectorized::Batch {
 public:
  LabelBatch(const Task& task, std::span<const SeriesRow> rows)
      : Batch(task, rows.size()), series_(rows) {}

 private:
  Vector Load(ColumnId /*column*/, Selection selection) const override {
    auto* labels = arena().Allocate<StringRef>(selection.count);
    for (size_t i = 0; i < selection.count; ++i)
      labels[i] = StringRef(series_[selection[i]].labels.bytes());
    return {Representation::kString, labels};
  }

  std::span<const SeriesRow> series_;
};

ExpressionPtr Compiled(const ScalarExpr& expr, const Evaluation& evaluation) {
  return vectorized::Compile(expr, {evaluation.logical(), evaluation.execution()});
}

// Calls `use` with the expression's values for each run of steps, its first step and its size.
template <typename Use>
void AlongSteps(const Expression& expression, const double* cells, const Evaluation& evaluation,
                size_t worker, Use use) {
  const Task task{0, worker, evaluation.execution().arenas[worker].value};
  const size_t width = evaluation.execution().settings.vector_size;
  for (size_t begin = 0; begin < evaluation.steps(); begin += width) {
    const Arena::Scope scope(task.arena);
    StepBatch batch(task, evaluation, cells, {begin, std::min(begin + width, evaluation.steps())});
    use(expression.Evaluate(batch), begin, batch.rows());
  }
}

// Sets each cell to what `update` makes of it and of the expression's value there.
template <typename T, typename Update>
void UpdateCells(const ScalarExpr& expr, const Evaluation& evaluation, Matrix& matrix,
                 Update update) {
  const ExpressionPtr expression = Compiled(expr, evaluation);
  evaluation.ForEach(matrix.rows.size(), matrix.steps(), [&](size_t index, size_t worker) {
    double* const row = matrix.rows[index].cells;
    AlongSteps(*expression, row, evaluation, worker,
               [&](Vector values, size_t begin, size_t count) {
                 WithSimd([cells = row + begin, computed = values.as<T>(), count, update] {
                   for (size_t i = 0; i < count; ++i) cells[i] = update(cells[i], computed[i]);
                 });
               });
  });
}

// Evaluates `expr` to one text for each series.
std::vector<std::string> TextsOf(const ScalarExpr& expr, const Matrix& matrix,
                                 const Evaluation& evaluation) {
  constexpr size_t kMostSeries = 256;
  const ExpressionPtr expression = Compiled(expr, evaluation);
  const size_t width = std::min(evaluation.execution().settings.vector_size, kMostSeries);
  std::vector<std::string> texts(matrix.rows.size());
  const auto compute = [&](size_t index, size_t worker) {
    const Task task{index, worker, evaluation.execution().arenas[worker].value};
    const Arena::Scope scope(task.arena);
    const size_t begin = index * width;
    LabelBatch batch(task,
                     std::span(matrix.rows).subspan(begin, std::min(width, texts.size() - begin)));
    const Vector values = expression->Evaluate(batch);
    for (size_t i = 0; i < batch.rows(); ++i) {
      if (const vectorized::RowError* error = values.ErrorAt(i)) error->Raise();
      texts[begin + i] = values.as<StringRef>()[i].view();
    }
  };
  evaluation.execution().pool.ForEach((texts.size() + width - 1) / width, compute);
  return texts;
}

}  // namespace

std::vector<std::vector<double>> Evaluation::Arguments() const {
  std::vector<std::vector<double>> arguments;
  for (const ScalarExpr& argument : ArgumentsOf(logical())) {
    std::vector<double>& all = arguments.emplace_back(steps());
    AlongSteps(*Compiled(argument, *this), nullptr, *this, 0,
               [&](Vector values, size_t begin, size_t count) {
                 std::copy_n(values.as<double>(), count, all.data() + begin);
               });
  }
  return arguments;
}

Matrix Run(const VectorFromScalar&, const Evaluation& evaluation) {
  Matrix matrix = evaluation.NewBlock();
  std::ranges::copy(evaluation.Arguments()[0], matrix.AddRow({}));
  matrix.DropEmptyRows();
  return matrix;
}

Matrix Run(const Project& project, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input();
  if (const ProjectItem& value = project.items[2]; !value.passes_through()) {
    UpdateCells<double>(value.expr, evaluation, matrix,
                        [](double cell, double result) { return IsPresent(cell) ? result : cell; });
  }
  if (project.items[0].passes_through()) return matrix;
  const std::vector<std::string> labels = TextsOf(project.items[0].expr, matrix, evaluation);
  for (size_t i = 0; i < labels.size(); ++i) matrix.rows[i].labels = Labels::FromBytes(labels[i]);
  matrix.Normalize(evaluation.span());
  return matrix;
}

Matrix Run(const Filter& filter, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input();
  for (const ScalarExpr& conjunct : filter.predicate.conjuncts) {
    UpdateCells<uint8_t>(conjunct, evaluation, matrix,
                         [](double cell, uint8_t holds) { return holds != 0 ? cell : NoSample(); });
    matrix.DropEmptyRows();
  }
  return matrix;
}

Matrix Run(const Sort& sort, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input();
  matrix.SortByLabels();
  std::vector<size_t> order(matrix.rows.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto key = sort.keys.rbegin(); matrix.steps() == 1 && key != sort.keys.rend(); ++key) {
    const bool by_value = key->expr.type() == kDouble;
    const auto texts =
        by_value ? std::vector<std::string>() : TextsOf(key->expr, matrix, evaluation);
    std::ranges::stable_sort(order, [&](size_t a, size_t b) {
      if (by_value)
        return SortsBefore(*matrix.rows[a].cells, *matrix.rows[b].cells, key->descending);
      return key->descending ? texts[a] > texts[b] : texts[a] < texts[b];
    });
  }
  std::vector<SeriesRow> sorted;
  sorted.reserve(order.size());
  for (const size_t index : order) sorted.push_back(std::move(matrix.rows[index]));
  matrix.rows = std::move(sorted);
  return matrix;
}

}  // namespace qe::promql::matrices
