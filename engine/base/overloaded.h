// A visitor made of lambdas. A variant alternative that none of them takes is a compile error.
#pragma once

namespace qe {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace qe
