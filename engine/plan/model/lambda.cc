#include "engine/plan/model/lambda.h"

#include <utility>

namespace qe {

std::vector<Column> Lambda::ParametersFor(std::span<const ScalarExpr> args) {
  ColumnMint mint;
  std::vector<Column> parameters = {mint.New("", "item", args[0].type().element()),
                                    mint.New("", "position", kBigint)};
  for (size_t i = 1; i < args.size(); ++i)
    parameters.push_back(mint.New("", "arg" + std::to_string(i), args[i].type()));
  return parameters;
}

// Nothing is known of the rows of a Ref without a definition, as nothing is of a list's items.
Lambda::Lambda(const std::vector<Column>& parameters, const ScalarExpr& body) {
  Ref items;
  for (const Column& parameter : parameters) items.items.push_back({parameter, parameter});
  const Column result(static_cast<ColumnId>(parameters.size()), "", "result", body.type());
  owner_ = MakeOperator(Project{{{result, body}}},
                        {MakeOperator(std::move(items), {}, body.span())}, body.span());
}

bool expr::ForEachItem::operator==(const ForEachItem& other) const {
  return filters == other.filters && lambda->body() == other.lambda->body();
}

ScalarExpr MakeForEachItem(std::vector<ScalarExpr> args, const ScalarExpr& body, bool filters,
                           Span span) {
  const DataType type = filters ? args[0].type() : DataType::List(body.type());
  auto lambda = std::make_shared<const Lambda>(Lambda::ParametersFor(args), body);
  return {expr::ForEachItem{std::move(lambda), filters}, std::move(args), type, span};
}

}  // namespace qe
