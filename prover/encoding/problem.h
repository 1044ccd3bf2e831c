// What the solver is told about some plans, and what is held back until it needs to know.
//
// Most functions are too hard to spell out for a solver. Such a call is encoded as an unknown
// function of its arguments, which allows all that the real one does, and more. So if the solver
// finds no difference, there is none. But a model that it does find may rest on `upper('a') = 'q'`.
// Corrections() then runs the real function, and returns `upper('a') = 'A'` for the next try.
//
// The same goes for what is exact but slow to reason about, such as the product of two columns.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "prover/encoding/codec.h"

namespace qe::prover {

// Thrown for a plan that the encoding cannot express, or only at too great a size.
struct Unencodable {
  std::string reason;
};

// The result of an expression. If it fails, `cell` means nothing.
struct Computed {
  Cell cell;
  Term fails;

  Term Is(bool wanted) const {
    return And(Not(fails), Not(cell.null), wanted ? cell.value : Not(cell.value));
  }
};

class Problem {
 public:
  // A true statement about the values that a model has chosen, if there is one to make.
  using Lesson = std::function<std::optional<Term>(const z3::model&)>;

  explicit Problem(z3::context& z3) : z3_(z3), codec_(z3) {}
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  z3::context& z3() const { return z3_; }
  Codec& codec() { return codec_; }
  Term Boolean(bool value) const { return z3_.bool_val(value); }

  // A new constant, for the solver to choose.
  Term Fresh(const z3::sort& sort);
  // A call of the unknown function of that name.
  Term Unknown(const std::string& name, const Terms& arguments, const z3::sort& result) const;

  // The fact must hold on every database that the question is about.
  void Assume(const Term& fact);
  // Assumes it, and remembers it for Outside.
  void AssumeWithin(const Term& integer, Range range);
  // Holds a lesson about `subject` back, unless there is one already. `name` is for messages.
  void Defer(const Term& subject, std::string name, Lesson lesson);
  void Defer(const Term& subject, std::string name, const Term& fact);
  // Says that under this condition a relation has more rows than it has slots.
  void NoteCut(const Term& condition, std::string reason);
  // Counts about this many terms, and throws Unencodable if there are too many.
  void Spend(size_t terms);

  // Bounds that follow from the term's shape alone. They spare the solver most overflow checks.
  std::optional<Range> BoundsOf(const Term& integer);
  Term Outside(const Term& integer, Range range);

  const Terms& assumptions() const { return assumptions_; }
  const Terms& cuts() const { return cuts_; }
  const std::string& cut_reason() const { return cut_reason_; }
  // The lessons that the model contradicts. Their names are added to `names`.
  Terms Corrections(const z3::model& model, std::set<std::string>& names);
  std::set<std::string> NamesOfDeferred() const;

 private:
  struct Deferred {
    Term subject;
    std::string name;
    Lesson lesson;
  };

  std::optional<Range> DeriveBounds(const Term& integer);

  z3::context& z3_;
  Codec codec_;
  Terms assumptions_;
  std::set<unsigned> assumed_;  // The ids of the assumptions.
  std::vector<Deferred> deferred_;
  std::set<unsigned> subjects_;  // The ids of theirs.
  Terms cuts_;
  std::string cut_reason_;
  // By id. Holding the term keeps Z3 from giving its id to another.
  std::map<unsigned, std::pair<Term, std::optional<Range>>> bounds_;
  int constants_ = 0;
  size_t spent_ = 0;
};

}  // namespace qe::prover
