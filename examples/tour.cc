// A tour of the library. docs/guides/embedding.md walks through it.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "qe/qe.h"

namespace {

void Must(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << status.message() << '\n';
  std::abort();
}

template <typename T>
T Must(absl::StatusOr<T> outcome) {
  Must(outcome.status());
  return *std::move(outcome);
}

// Distinct(x)  =>  x
void DropDistinctOfOneRow(const qe::OperatorPtr& op, qe::RuleContext& context) {
  if (op->As<qe::Distinct>() == nullptr) return;
  const auto is_exact = [](const qe::Column& column) { return qe::EqualMeansSame(column.type()); };
  if (!context.Guard("one-row", op->input()->properties().max_rows <= 1)) return;
  // DISTINCT turns -0.0 into 0.0.
  if (!context.Guard("exact", std::ranges::all_of(op->columns(), is_exact))) return;
  context.Yield(op->input());
}

}  // namespace

int main() {
  qe::SessionOptions options;
  options.reads_files = false;
  options.budget.time = std::chrono::seconds(10);
  qe::Session session(options);
  Must(
      session.Execute("CREATE TABLE sales (region VARCHAR, amount BIGINT);"
                      "INSERT INTO sales VALUES ('east', 5), ('west', 20), ('east', 30)"));
  Must(session.AddFunction(
      qe::FunctionFrom("shout", [](std::string_view text) { return std::string(text) + '!'; })));
  Must(session.AddRule({{"DistinctOfOneRowRule", {"one-row", "exact"}, DropDistinctOfOneRow}}));

  qe::PreparedStatement totals = Must(session.Prepare(
      "SELECT shout(region) AS region, SUM(amount) AS total FROM sales WHERE amount > $1 "
      "GROUP BY sales.region"));
  qe::Result result = Must(totals.Bind("1", 10).Run());

  const qe::PreparedStatement count = Must(session.Prepare("SELECT DISTINCT COUNT(*) FROM sales"));
  std::cout << Must(count.Text(qe::StageView::kPhysical));

  // Any Arrow library could take this stream, or give one.
  ArrowArrayStream stream{};
  qe::ExportArrowStream(std::make_shared<qe::Result>(std::move(result)), &stream);
  Must(session.AddTable("totals", &stream));
  Must(session.Write(Must(session.Execute("SELECT * FROM totals ORDER BY total DESC")),
                     qe::ResultFormat::kCsv, [](std::string_view text) { std::cout << text; }));

  std::cout << session.Execute("SELECT * FROM 'secrets.csv'").status().message() << '\n';
}
