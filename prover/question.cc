#include "prover/question.h"

#include <array>

#include "prover/search/growth.h"
#include "prover/search/hints.h"
#include "prover/search/judge.h"
#include "prover/search/shrinking.h"
#include "prover/search/solver.h"

namespace qe::prover {
namespace {

class Search {
 public:
  Search(const Question& question, const Effort& effort)
      : question_(question),
        effort_(effort),
        judge_(question),
        generator_(question.tables, std::array{question.first, question.second},
                   HintsFor(question)),
        entropy_(effort.seed),
        growth_(question) {}

  Verdict Run() {
    std::optional<fuzz::Database> found = AmongRandomRows();
    if (!found) found = AmongOwnRows();
    if (!found) found = AmongLargeTables();
    SolverResult solved{.found = std::move(found)};
    if (!solved.found) solved = Solve(question_, effort_, generator_, judge_);
    if (solved.found) {
      Shrink(*solved.found, judge_);
      return {.kind = Verdict::Kind::kDiffer, .counterexample = judge_.Compare(*solved.found)};
    }
    if (judge_.has_seen_open_tie())
      return {.reason = "the answers differ only where both queries leave a tie open"};
    if (judge_.has_seen_only_errors())
      return {.reason = "the queries raise an error on every database tried"};
    if (solved.bound == 0) return {.reason = solved.reason};
    return {.kind = Verdict::Kind::kBounded, .bound = solved.bound};
  }

 private:
  std::optional<fuzz::Database> AmongRandomRows() {
    judge_.Renew();
    for (size_t attempt = 0; attempt < effort_.tries && !judge_.is_spent(); ++attempt) {
      fuzz::Database database = generator_.Generate(entropy_, attempt);
      if (!judge_.KeepsFacts(database)) continue;
      if (judge_.Compare(database)) return database;
      if (effort_.aimed_tries > 0)
        growth_.Consider(std::move(database), judge_.operators_with_rows());
    }
    return std::nullopt;
  }

  std::optional<fuzz::Database> AmongOwnRows() {
    constexpr uint64_t kMostRows = 100'000;
    for (const auto& [name, table] : question_.tables.by_name) {
      if (!table.has_rows() || table.rows() > kMostRows) return std::nullopt;
    }
    judge_.Renew();
    fuzz::Database database = fuzz::RowsIn(question_.tables);
    return judge_.Refutes(database) ? std::optional(std::move(database)) : std::nullopt;
  }

  std::optional<fuzz::Database> AmongLargeTables() {
    judge_.Renew();
    return growth_.Search(judge_, entropy_, effort_.aimed_tries);
  }

  const Question& question_;
  const Effort& effort_;
  Judge judge_;
  fuzz::DatabaseGenerator generator_;
  fuzz::Entropy entropy_;
  Growth growth_;
};

}  // namespace

std::string_view NameOf(Verdict::Kind kind) {
  switch (kind) {
    case Verdict::Kind::kDiffer: return "differ";
    case Verdict::Kind::kProved: return "proved";
    case Verdict::Kind::kBounded: return "bounded";
    case Verdict::Kind::kUnknown: break;
  }
  return "unknown";
}

Verdict Decide(const Question& question, const Effort& effort) {
  return Search(question, effort).Run();
}

}  // namespace qe::prover
