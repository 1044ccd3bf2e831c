#include "engine/sql/parsing/sample_parser.h"

#include <utility>

#include "engine/base/error.h"

namespace qe::sql {
namespace {

enum class SampleMethod : uint8_t { kUnstated, kReservoir, kEachRow };
enum class SampleUnit : uint8_t { kUnstated, kRows, kPercent };

SampleMethod SampleMethodAt(const TokenStream& tokens, size_t ahead) {
  if (tokens.Sees("RESERVOIR", ahead)) return SampleMethod::kReservoir;
  return tokens.Sees("BERNOULLI", ahead) || tokens.Sees("SYSTEM", ahead) ? SampleMethod::kEachRow
                                                                         : SampleMethod::kUnstated;
}

bool SeesSampleNumber(const TokenStream& tokens, size_t ahead) {
  const TokenKind kind = tokens.Peek(ahead).kind;
  return kind == TokenKind::kNumber || kind == TokenKind::kParameter;
}

// No whole expression, in which a percent sign would be an operator.
Expr ParseSampleNumber(TokenStream& tokens, std::string_view what) {
  if (!SeesSampleNumber(tokens, 0)) tokens.FailExpecting(what);
  const Token& token = tokens.Take();
  return {token.kind == TokenKind::kNumber ? ExprKind::kNumber : ExprKind::kParameter, token.span,
          token.text};
}

SampleUnit ParseSampleUnit(TokenStream& tokens) {
  if (tokens.Accept("%") || tokens.Accept("PERCENT")) return SampleUnit::kPercent;
  return tokens.Accept("ROWS") ? SampleUnit::kRows : SampleUnit::kUnstated;
}

// `size`, `size (method [, seed])` or `[method] (size)`, and then any REPEATABLE (seed).
std::shared_ptr<const Sample> ParseSample(TokenStream& tokens) {
  SampleMethod method = SampleMethodAt(tokens, 0);
  if (method != SampleMethod::kUnstated) tokens.Take();
  const bool is_enclosed = method != SampleMethod::kUnstated || tokens.Sees("(");
  if (is_enclosed) tokens.Expect("(");
  Sample sample{.size = ParseSampleNumber(tokens, "a sample's size, such as 10 ROWS or 10%")};
  const SampleUnit unit = ParseSampleUnit(tokens);
  if (is_enclosed) {
    tokens.Expect(")");
  } else if (tokens.Accept("(")) {
    method = SampleMethodAt(tokens, 0);
    if (method == SampleMethod::kUnstated) tokens.FailExpecting("RESERVOIR, BERNOULLI or SYSTEM");
    tokens.Take();
    if (tokens.Accept(",")) sample.seed = ParseSampleNumber(tokens, "a seed");
    tokens.Expect(")");
  }
  if (!sample.seed && tokens.Accept("REPEATABLE (")) {
    sample.seed = ParseSampleNumber(tokens, "a seed");
    tokens.Expect(")");
  }

  if (method == SampleMethod::kEachRow) {
    if (unit == SampleUnit::kRows) {
      throw Error(ErrorCategory::kParse, "BERNOULLI and SYSTEM take a percentage", sample.size.span,
                  "RESERVOIR takes a number of rows");
    }
    sample.kind = SampleKind::kChance;
  } else if (unit == SampleUnit::kPercent) {
    sample.kind = method == SampleMethod::kReservoir ? SampleKind::kShare : SampleKind::kChance;
  } else {
    sample.kind = SampleKind::kRows;
  }
  return std::make_shared<const Sample>(std::move(sample));
}

}  // namespace

bool SeesTableSample(const TokenStream& tokens) {
  return tokens.Sees("TABLESAMPLE") && (SampleMethodAt(tokens, 1) != SampleMethod::kUnstated ||
                                        SeesSampleNumber(tokens, tokens.Sees("(", 1) ? 2 : 1));
}

std::shared_ptr<const Sample> ParseTableSample(TokenStream& tokens) {
  return tokens.Accept("TABLESAMPLE") ? ParseSample(tokens) : nullptr;
}

std::shared_ptr<const Sample> ParseUsingSample(TokenStream& tokens) {
  return tokens.Accept("USING SAMPLE") ? ParseSample(tokens) : nullptr;
}

}  // namespace qe::sql
