// The part of QueryWriter that writes window functions.
#include "engine/base/text.h"
#include "fuzz/generator/query_writer.h"

namespace qe::fuzz {

std::string QueryWriter::WindowCall(const Scope& scope) {
  const std::string function = entropy_.Percent(40)
                                   ? entropy_.OneOf({"ROW_NUMBER()", "RANK()", "DENSE_RANK()"})
                                   : Aggregate(scope).sql;
  const auto key = [&] { return Operand(scope, KindIn(scope), 1); };
  std::vector<std::string> parts;
  if (entropy_.Percent(55))
    parts.push_back("PARTITION BY " + Repeat(entropy_.Between(1, 2), ", ", key));
  if (entropy_.Percent(65)) {
    parts.push_back("ORDER BY " +
                    Repeat(entropy_.Between(1, 2), ", ", [&] { return OrderKey(key()); }));
  }
  if (entropy_.Percent(40)) {
    parts.push_back(entropy_.OneOf({"RANGE", "ROWS"}) +
                    " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
  }
  return Cat({function, " OVER (", Joined(parts, " "), ")"});
}

}  // namespace qe::fuzz
