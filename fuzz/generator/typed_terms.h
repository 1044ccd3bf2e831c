// Expressions over values of every type. The other lanes ask for an expression by its kind, from
// the top down. A generic function's types follow from its arguments, so this works from the bottom
// up: it tries a function on terms that it has, and its BindRule says whether they fit and what it
// gives.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/functions/function.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

struct TypedTerm {
  std::string sql;
  DataType type;
};

// Those that SQL can call, each overload once.
std::span<const Function* const> GenericFunctions();

class TermPool {
 public:
  TermPool(Entropy& entropy, std::vector<TypedTerm> terms)
      : entropy_(entropy), terms_(std::move(terms)) {}

  // Later terms, which are the larger ones, come up more often.
  TypedTerm Any();
  // A term of the pool, or else a constant.
  TypedTerm OfType(DataType type);
  TypedTerm AnyList();
  std::string Condition();

  // Empty if no arguments that fit were found.
  std::optional<TypedTerm> Call(const Function& function);
  TypedTerm Lambda();
  // Adds so many terms, each made of earlier ones.
  void Grow(size_t count);

 private:
  std::optional<TypedTerm> NewTerm();
  TypedTerm PartOf(const TypedTerm& whole);
  TypedTerm Argument(const Function& function, size_t index, size_t count);

  Entropy& entropy_;
  std::vector<TypedTerm> terms_;
  int lambda_depth_ = 0;
};

}  // namespace qe::fuzz
