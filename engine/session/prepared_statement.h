// A statement to run again and again, with new values for its parameters.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "engine/session/session.h"
#include "engine/session/stage_text.h"

namespace qe {

// It is planned anew each time, since a plan's proofs rest on its values and on its tables'
// statistics. It must not outlive its session.
class PreparedStatement {
 public:
  // Fails unless `text` is one statement that parses.
  static absl::StatusOr<PreparedStatement> Of(Session& session, std::string_view text);

  // `name` is a parameter's number or name, without the $. A value is never read as SQL.
  PreparedStatement& Bind(const std::string& name, TypedValue value);
  PreparedStatement& Bind(const std::string& name, std::string_view text);
  PreparedStatement& Bind(const std::string& name, std::nullopt_t /*null*/);
  PreparedStatement& Bind(const std::string& name, std::floating_point auto number) {
    return Bind(name, {Value::Double(number), kDouble});
  }
  template <std::integral Integer>
  PreparedStatement& Bind(const std::string& name, Integer number) {
    const DataType type = std::same_as<Integer, bool>    ? kBoolean
                          : kInt64Range.Contains(number) ? kBigint
                                                         : DataType::Decimal(kMaxPrecision, 0);
    return Bind(name, {Value::Integer(number), type});
  }

  // A statement that is no query gives no columns.
  absl::StatusOr<Result> Run(const RunOptions& options = {}) const;

  const std::string& SyntaxTree() const { return syntax_tree_; }
  // For the functions in planning.h and reports.h. Fails unless the statement is a query.
  absl::StatusOr<Query> BoundQuery() const;
  // Prints the plan at one stage. Fails unless the statement is a query.
  absl::StatusOr<std::string> Text(StageView view, const OptimizerOptions& options = {}) const;

 private:
  PreparedStatement(Session& session, Source source)
      : session_(&session), source_(std::move(source)) {}

  Session* session_;
  Source source_;
  std::string syntax_tree_;
  bool is_query_ = false;
  Parameters parameters_;
  absl::Status failure_;  // Set if a Bind ran out of memory. Run and Text then return it.
};

}  // namespace qe
