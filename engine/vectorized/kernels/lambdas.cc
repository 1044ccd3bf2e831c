// A lambda's body runs on batches whose rows are the items of the lists, one list after the other.
#include "engine/functions/generic.h"
#include "engine/plan/model/lambda.h"
#include "engine/vectorized/item_vectors.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

// The work on one batch of lists.
class ItemLoop {
 public:
  ItemLoop(const expr::ForEachItem& each, const Expression& body, std::span<const Vector> args,
           Batch& batch)
      : each_(each),
        body_(body),
        args_(args),
        batch_(batch),
        results_(batch.rows()),
        errors_(batch.rows()) {}

  Vector Run(size_t vector_size) {
    Arena& arena = batch_.arena();
    const size_t rows = batch_.rows();
    Vector result{Representation::kString, nullptr, args_[0].nulls, args_[0].errors};
    for (const Vector& captured : args_.subspan(1)) {
      if (captured.errors != nullptr)
        InheritMarks({.nulls = FailedRows(captured, batch_), .errors = captured.errors}, rows,
                     arena, result);
    }
    for (uint32_t row = 0; row < rows; ++row) {
      if (result.IsNull(row)) continue;
      int64_t position = 0;
      for (const Item item : Items(args_[0].as<StringRef>()[row].view())) {
        owners_.push_back(row);
        items_.push_back(item);
        positions_.push_back(++position);
        if (items_.size() == vector_size) Flush();
      }
    }
    Flush();

    auto* values = arena.Allocate<StringRef>(rows);
    for (size_t row = 0; row < rows; ++row)
      values[row] = StringRef(arena.Copy(results_[row].packed()));
    result.values = values;
    MarkErrors(result);
    return result;
  }

 private:
  // An error of the body, which must outlive the arena scope that it arose in.
  struct KeptError {
    RowError error;
    std::string text;
  };

  void Flush() {
    if (items_.empty()) return;
    Arena& arena = batch_.arena();
    const Arena::Scope scope(arena);
    const std::vector<Column>& parameters = each_.lambda->parameters();
    const Selection owners{owners_.data(), owners_.size()};
    ExtendedBatch items(batch_, owners);
    items.Add(parameters[0].id(),
              VectorOfItems(items_, RepresentationOf(parameters[0].type()), arena));
    items.Add(parameters[1].id(), {Representation::kInt64, positions_.data()});
    for (size_t i = 1; i < args_.size(); ++i) {
      const Column& parameter = parameters[Lambda::kOwnParameters + i - 1];
      Vector captured = args_[i];
      captured.errors = nullptr;  // No row with one has items here.
      items.Add(parameter.id(), Converted(Gathered(captured, owners, arena),
                                          RepresentationOf(parameter.type()), owners.count, arena));
    }
    const Vector values = body_.Evaluate(items);
    for (size_t i = 0; i < items_.size(); ++i) {
      const RowError* error = values.ErrorAt(i);
      if (error != nullptr && errors_[owners_[i]] == nullptr)
        errors_[owners_[i]] =
            std::make_unique<KeptError>(KeptError{*error, std::string(error->text.view())});
      const Item value = ItemAt(values, body_.type(), i);
      Packer& result = results_[owners_[i]];
      if (!each_.filters || value.integer() != 0) result.Add(each_.filters ? items_[i] : value);
      RequireValueFits(result.packed().size());
    }
    owners_.clear();
    items_.clear();
    positions_.clear();
  }

  void MarkErrors(Vector& result) const {
    if (std::ranges::all_of(errors_, std::logical_not())) return;
    Arena& arena = batch_.arena();
    auto* failed = arena.Filled<uint8_t>(batch_.rows(), 0);
    const auto** errors = arena.Filled<const RowError*>(batch_.rows(), nullptr);
    for (size_t row = 0; row < batch_.rows(); ++row) {
      if (errors_[row] == nullptr) continue;
      RowError* error = arena.Filled(1, errors_[row]->error);
      error->text = StringRef(arena.Copy(errors_[row]->text));
      errors[row] = error;
      failed[row] = 1;
    }
    InheritMarks({.nulls = failed, .errors = errors}, batch_.rows(), arena, result);
  }

  const expr::ForEachItem& each_;
  const Expression& body_;
  std::span<const Vector> args_;
  Batch& batch_;

  // These have an entry for each row of the batch.
  std::vector<Packer> results_;
  std::vector<std::unique_ptr<KeptError>> errors_;
  // These have one for each item that waits for the body.
  std::vector<uint32_t> owners_;
  std::vector<Item> items_;
  std::vector<int64_t> positions_;
};

}  // namespace

ExpressionPtr MakeItemLoop(const Node& node, const expr::ForEachItem& each, Expressions args,
                           const Execution& execution) {
  ExpressionPtr body = Compile(each.lambda->body(), {each.lambda->owner(), execution});
  return MakeExpression(node, [each, body = std::move(body), args = std::move(args),
                               vector_size = execution.settings.vector_size](Batch& batch) {
    return ItemLoop(each, *body, EvaluateEach(args, batch), batch).Run(vector_size);
  });
}

}  // namespace qe::vectorized
