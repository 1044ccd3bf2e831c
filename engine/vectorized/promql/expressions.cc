// The operators that evaluate expressions, which they do with SQL's kernels: a batch is a run of
// one series' steps, or for labels a run of series.
#include <algorithm>
#include <map>
#include <numeric>

#include "engine/base/simd.h"
#include "engine/plan/promql/histogram_operators.h"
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
            : evaluation_.scalars()[vectorized::IndexOfStepScalar(column)].data() + begin_;
    return {Representation::kDouble, Gathered(values, selection, arena())};
  }

  const Evaluation& evaluation_;
  const double* cells_;  // From the batch's first step on.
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

// Calls `use` with each short run of the row's steps, and the expression's values there.
template <typename Use>
void AlongSteps(const Expression& expression, const SeriesRow& row, const Evaluation& evaluation,
                size_t worker, Use use) {
  const Task task{0, worker, evaluation.execution().arenas[worker].value};
  const size_t width = evaluation.execution().settings.vector_size;
  for (size_t begin = row.steps.begin; begin < row.steps.end; begin += width) {
    const Arena::Scope scope(task.arena);
    const StepRange steps = row.steps.Within({begin, begin + width});
    StepBatch batch(task, evaluation, row.From(begin), steps);
    use(steps, expression.Evaluate(batch));
  }
}

// `expr` reads no column.
std::vector<double> AtAllSteps(const ScalarExpr& expr, const Evaluation& evaluation) {
  std::vector<double> all(evaluation.steps());
  const SeriesRow row{{}, {0, all.size()}, all.data()};
  AlongSteps(*Compiled(expr, evaluation), row, evaluation, 0, [&](StepRange steps, Vector values) {
    std::copy_n(values.as<double>(), steps.size(), row.From(steps.begin));
  });
  return all;
}

using ScalarValues = std::map<const ScalarExpr*, std::vector<double>>;

void EvaluateScalarOperands(const ScalarExpr& expr, const Evaluation& evaluation,
                            ScalarValues& scalars) {
  for (const ScalarExpr& operand : expr.args()) {
    if (ReadsColumns(operand)) {
      EvaluateScalarOperands(operand, evaluation, scalars);
    } else if (operand.type() == kDouble) {
      scalars[&operand] = AtAllSteps(operand, evaluation);
    }
  }
}

void UpdateHistograms(const ScalarExpr& expr, const Evaluation& evaluation, Matrix& matrix) {
  ScalarValues scalars;
  EvaluateScalarOperands(expr, evaluation, scalars);
  evaluation.ForEach(matrix.rows.size(), evaluation.steps(), [&](size_t index, size_t) {
    const SeriesRow& row = matrix.rows[index];
    const Site site{evaluation.byproducts(), row.labels, kNoPosition};
    for (size_t step = row.steps.begin; step < row.steps.end; ++step) {
      const auto scalar = [&](const ScalarExpr& operand) { return scalars.at(&operand)[step]; };
      if (IsHistogram(row[step])) row[step] = EvaluateOnHistogram(expr, row[step], scalar, site);
    }
  });
}

// Sets each float to what `update` makes of it and of the expression's value there.
template <typename T, typename Update>
void UpdateCells(const ScalarExpr& expr, const Evaluation& evaluation, Matrix& matrix,
                 Update update) {
  const ExpressionPtr expression = Compiled(expr, evaluation);
  const auto update_all = [&](auto update_one) {
    evaluation.ForEach(matrix.rows.size(), evaluation.steps(), [&](size_t index, size_t worker) {
      const SeriesRow& row = matrix.rows[index];
      AlongSteps(*expression, row, evaluation, worker, [&](StepRange steps, Vector values) {
        WithSimd([cells = row.From(steps.begin), computed = values.as<T>(), steps, update_one] {
          for (size_t i = 0; i < steps.size(); ++i) cells[i] = update_one(cells[i], computed[i]);
        });
      });
    });
  };
  if (!matrix.may_have_histograms || !ReadsColumns(expr)) return update_all(update);
  update_all([=](double cell, T value) { return IsHistogram(cell) ? cell : update(cell, value); });
  UpdateHistograms(expr, evaluation, matrix);
  matrix.DropEmptyRows();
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
  for (const ScalarExpr& argument : ArgumentsOf(logical()))
    arguments.push_back(AtAllSteps(argument, *this));
  return arguments;
}

void Rename(Matrix& matrix, Naming naming, const Evaluation& evaluation) {
  evaluation.ForEach(matrix.rows.size(), 0, [&](size_t index, size_t) {
    matrix.rows[index].labels = matrix.rows[index].labels.Named(naming);
  });
  matrix.Normalize(evaluation.span());
}

Matrix Run(const VectorFromScalar&, const Evaluation& evaluation) {
  Matrix matrix = evaluation.NewMatrix();
  std::ranges::copy(evaluation.Arguments()[0], matrix.AddRow({}, {0, evaluation.steps()}).cells);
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
  if (std::ranges::any_of(sort.keys, [](const SortKey& key) { return key.expr.type() == kDouble; }))
    matrix.DropHistograms();
  matrix.SortByLabels();
  std::vector<size_t> order(matrix.rows.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto key = sort.keys.rbegin(); evaluation.steps() == 1 && key != sort.keys.rend(); ++key) {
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
