#include "fuzz/against/peer_checker.h"

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "engine/emit/emit_sql.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/model/subplan.h"
#include "engine/session/emitted_sql.h"
#include "fuzz/against/differences.h"
#include "fuzz/against/expectation.h"
#include "fuzz/against/variations.h"

namespace qe::fuzz {
namespace {

using enum Agreement;

// A few orders find most open answers. More are tried before a disagreement is believed.
constexpr size_t kFewOrders = 6;
constexpr size_t kManyOrders = 400;

constexpr const char* kAsWritten = "the query as written";

struct Judgement {
  Agreement agreement;
  std::string detail;
};

bool IsSameSpan(std::optional<Span> a, Span b) {
  return a && a->begin == b.begin && a->end == b.end;
}

// The bound plan, the best, and the last of a few alternatives.
std::vector<std::pair<std::string, OperatorPtr>> PlansOf(const OperatorPtr& bound,
                                                         const OptimizerOptions& options) {
  constexpr size_t kAlternatives = 8;
  const Optimizer optimizer(bound, options);
  const std::vector<OperatorPtr> all =
      optimizer.AllAlternatives({kAlternatives, kAlternatives}).plans;
  return {{"the bound plan", bound},
          {"the best plan", optimizer.best()},
          {"an alternative", all.back()}};
}

}  // namespace

class PeerChecker::Run {
 public:
  Run(PeerChecker& checker, const Query& query)
      : checker_(checker),
        query_(query),
        written_(ReadWrittenOrder(query.source.text())),
        expected_(query.plan.root, query.tables, written_) {}

  PeerFinding Finding() && {
    const SqlDialect dialect = checker_.peer_.dialect();
    if (IsLeftOut("the query", *query_.plan.root, /*is_emitted=*/true)) return std::move(finding_);
    if (expected_.IsOpen(kFewOrders)) {
      Note("the query", "", {kOpenAnswer});
      return std::move(finding_);
    }
    AskAsWritten();
    if (!checker_.peer_.takes_plans()) return std::move(finding_);
    std::set<std::string> sent;
    for (const auto& [name, plan] : PlansOf(query_.plan.root, checker_.options_)) {
      if (finding_.agreement == kDisagrees) break;
      if (IsLeftOut(name, *plan, /*is_emitted=*/true)) continue;
      std::string sql;
      try {
        sql = EmitSql(*plan, dialect);
      } catch (const Error& error) {
        if (error.category() != ErrorCategory::kUnsupported) throw;
        Note(name, "", {kCannotBeWritten, error.what()});
        continue;
      }
      if (!sent.insert(sql).second) continue;
      ++finding_.plans;
      Ask(name, sql, *plan, /*is_emitted=*/true);
    }
    return std::move(finding_);
  }

 private:
  void AskAsWritten() {
    if (IsLeftOut(kAsWritten, *query_.plan.root, /*is_emitted=*/false)) return;
    if (const std::optional<std::string> sql = PortableText(query_, checker_.peer_.dialect())) {
      finding_.compared_original =
          Ask(kAsWritten, *sql, *query_.plan.root, /*is_emitted=*/false) <= kBothFail;
    } else if (!checker_.peer_.takes_plans()) {
      Note(kAsWritten, "", {kCannotBeWritten, "it may mean something else in another dialect"});
    }
  }

  Agreement Ask(const std::string& name, const std::string& sql, const Operator& plan,
                bool is_emitted) {
    const Judgement verdict = Judge(sql, plan, is_emitted);
    Note(name, sql, verdict);
    if (verdict.agreement == kDisagrees) finding_.features = FeaturesOfStatement(plan, is_emitted);
    return verdict.agreement;
  }

  SqlFeatures FeaturesOfStatement(const Operator& plan, bool is_emitted) const {
    SqlFeatures features = SqlFeaturesOf(plan);
    if (is_emitted) features.erase(kDefaultNullOrderFeature);
    if (expected_.error()) features.emplace(kErrorsFeature);
    return features;
  }

  // Whether the statement `name` has a feature that is left out. If so, that is its verdict.
  bool IsLeftOut(const std::string& name, const Operator& plan, bool is_emitted) {
    const std::optional<std::string> feature =
        checker_.left_out_.FindIn(FeaturesOfStatement(plan, is_emitted));
    if (feature) Note(name, "", {kLeftOut, *feature});
    return feature.has_value();
  }

  Judgement Judge(const std::string& sql, const Operator& plan, bool is_emitted) {
    if (const std::optional<std::string> refusal = checker_.Load(query_.tables))
      return {kPeerLacksFeature, *refusal};
    const Reply reply = checker_.peer_.Ask(sql);
    if (reply.lost_tables) checker_.loaded_.clear();
    switch (reply.kind) {
      case Reply::Kind::kDataError:
        if (expected_.error()) return {kBothFail};
        return {MayRaiseElsewhere(plan) ? kOnlyPeerFails : kDisagrees, reply.message};
      case Reply::Kind::kUnsupported: return {kPeerLacksFeature, reply.message};
      case Reply::Kind::kInvalid:
        return {is_emitted ? kDisagrees : kPeerLacksFeature, reply.message};
      case Reply::Kind::kBroken: return {kDisagrees, reply.message};
      case Reply::Kind::kRows: break;
    }
    if (!expected_.error()) return JudgeRows(expected_, reply);
    for (const int stand_in : {0, 1, 9}) {
      if (NeedsFailingValue(reply, stand_in, !is_emitted && written_.has_sum))
        return {kDisagrees,
                "only qe fails, on a value that the answer needs: " + *expected_.error()};
    }
    return {kOnlyQeFails, *expected_.error()};
  }

  static Judgement JudgeRows(Expectation& expected, const Reply& reply) {
    const std::optional<std::string> breach = expected.FindBreach(reply);
    if (!breach) return {kSameRows};
    if (expected.IsOpen(kManyOrders)) return {kOpenAnswer};
    return {expected.DependsOnRounding() ? kRoundsOtherwise : kDisagrees, "wrong rows: " + *breach};
  }

  // Whether the peer's rows are wrong once `stand_in` is the value of whatever fails in qe. Had
  // the peer skipped that work, they would be right for any value. So it computed one, which only a
  // wider type can excuse.
  bool NeedsFailingValue(const Reply& reply, int stand_in, bool has_wide_sums) const {
    constexpr size_t kMostFailures = 8;
    OperatorPtr plan = query_.plan.root;
    std::optional<Span> span = expected_.error_span();
    bool is_of_subquery = expected_.error()->starts_with("scalar subquery");
    for (size_t failures = 0; span && failures < kMostFailures; ++failures) {
      bool found = false;
      const auto is_failing = [&](const ScalarExpr& expr) {
        const auto* subquery = expr.As<expr::Subquery>();
        const bool matches =
            IsSameSpan(span, subquery != nullptr ? subquery->plan->span : expr.span()) &&
            (subquery != nullptr) == is_of_subquery &&
            FailsAlike(expr, checker_.peer_.dialect(), has_wide_sums);
        found |= matches;
        return matches;
      };
      plan = WithFailureReplaced(plan, is_failing, stand_in);
      if (!found) return false;
      Expectation replaced(plan, query_.tables, written_);
      if (replaced.IsOpen(kFewOrders)) return false;
      if (!replaced.error()) return JudgeRows(replaced, reply).agreement == kDisagrees;
      if (IsSameSpan(replaced.error_span(), *span)) return false;
      span = replaced.error_span();
      is_of_subquery = replaced.error()->starts_with("scalar subquery");
    }
    return false;
  }

  void Note(const std::string& name, const std::string& sql, const Judgement& verdict) {
    const std::string detail = Printable(verdict.detail.substr(0, verdict.detail.find('\n')));
    finding_.summary +=
        fmt::format("{}: {}{}\n", name, kAgreementNames[static_cast<size_t>(verdict.agreement)],
                    detail.empty() ? "" : ": " + detail);
    if (!sql.empty()) finding_.statements.push_back(verdict.agreement);
    if (verdict.agreement != kDisagrees) {
      finding_.agreement = std::min(finding_.agreement, verdict.agreement);
      return;
    }
    finding_.agreement = kDisagrees;
    finding_.mismatch =
        fmt::format("{}, on {}: {}\n{}", name, checker_.peer_.version(), detail, Indented(sql));
    // Only the message's start tells its kind. The rest may hold names and values.
    constexpr size_t kTellingBytes = 30;
    std::string telling = detail;
    std::erase_if(telling, IsDigit);
    finding_.kind = (name == kAsWritten ? "written " : "emitted ") +
                    (detail.starts_with("wrong rows") ? "" : telling.substr(0, kTellingBytes));
  }

  PeerChecker& checker_;
  const Query& query_;
  WrittenOrder written_;
  Expectation expected_;
  PeerFinding finding_;
};

PeerChecker::PeerChecker(Peer& peer, OptimizerOptions options, const LeftOut& left_out)
    : peer_(peer), options_(std::move(options)), left_out_(peer.left_out()) {
  for (const std::string& name : left_out.names()) left_out_.Add(name);
}

std::optional<std::string> PeerChecker::Load(const Tables& tables) {
  for (const auto& [name, table] : tables.by_name) {
    std::vector<std::string> statements;
    try {
      statements = SqlOf(table, peer_.dialect());
    } catch (const Error& error) {
      if (error.category() != ErrorCategory::kUnsupported) throw;
      return error.what();
    }
    if (loaded_[name] == statements) continue;
    loaded_.erase(name);
    const std::string drop = "DROP TABLE IF EXISTS " + emit::Speller(peer_.dialect()).Name(name);
    if (const Reply reply = peer_.Ask(emit::Finished(drop)); reply.lost_tables) {
      Fail(ErrorCategory::kInput, std::nullopt, "{} cannot drop table '{}': {}", peer_.version(),
           name, reply.message);
    }
    for (const std::string& statement : statements) {
      const Reply reply = peer_.Ask(statement);
      if (reply.kind == Reply::Kind::kUnsupported) return reply.message;
      if (reply.kind != Reply::Kind::kRows) {
        Fail(ErrorCategory::kInput, std::nullopt, "{} cannot load table '{}': {}", peer_.version(),
             name, reply.message);
      }
    }
    loaded_[name] = std::move(statements);
  }
  return std::nullopt;
}

PeerFinding PeerChecker::Check(const Query& query) {
  if (query.plan.root->As<Explain>() != nullptr)
    return {.agreement = kCannotBeWritten, .summary = "EXPLAIN: cannot be written\n"};
  return Run(*this, query).Finding();
}

}  // namespace qe::fuzz
