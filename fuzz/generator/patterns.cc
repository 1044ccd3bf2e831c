#include "fuzz/generator/patterns.h"

#include <map>

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/joins.h"
#include "fuzz/generator/subqueries.h"

namespace qe::fuzz {
namespace {

std::string Pairs(QueryWriter& writer) {
  const RowSource source = WriteFrom(writer, 1);
  const auto column = [&] { return WriteName(writer, source.scope.local, kInteger); };
  return Cat({"(SELECT ", column(), " AS a, ", column(), " AS b FROM ", source.sql, ")"});
}

std::string ValueOf(char blank, QueryWriter& writer) {
  Entropy& entropy = writer.entropy();
  const Scope left{{{"l.a", kInteger}, {"l.b", kInteger}}};
  const Scope right{{{"r.a", kInteger}, {"r.b", kInteger}}};
  switch (blank) {
    case 'T':
    case 'U': return entropy.Pick(writer.tables().plain).name;
    case 'L':
    case 'R': return Pairs(writer);
    case 'W': return entropy.Pick(writer.tables().typed).name;
    case 'A': return WriteQuantifier(writer);
    case 'P':
      return entropy.Percent(70) ? WriteEquality(writer, left.local, right.local)
                                 : WriteCondition(writer, Beside(left, right), 1);
    case 'Q': return WriteCondition(writer, left, 1);
    case 'S': return entropy.OneOf({"EXISTS", "NOT EXISTS", "a IN", "a NOT IN"});
    case 'E': return entropy.OneOf({"", "NOT"});
    case 'J': return entropy.OneOf({"JOIN", "LEFT JOIN"});
    case '$': return "$";
    case 'C': return entropy.OneOf({"=", "<>", "<", "<=", ">", ">="});
    default: return std::to_string(entropy.Below(4));
  }
}

Statements Instance(const Pattern& pattern, QueryWriter& writer) {
  std::map<char, std::string> values;
  const auto filled = [&](std::string_view text) {
    std::string sql;
    for (size_t at = 0; (at = text.find('$')) != std::string_view::npos;
         text.remove_prefix(at + 2)) {
      const char blank = text[at + 1];
      if (!values.contains(blank)) values[blank] = ValueOf(blank, writer);
      sql += Cat({text.substr(0, at), values[blank]});
    }
    return Cat({sql, text});
  };
  Statements statements{filled(pattern.setup), filled(pattern.sql)};
  for (const std::string_view part : pattern.parts) statements.parts.push_back(filled(part));
  return statements;
}

}  // namespace

void AddPatterns(const std::vector<Pattern>& patterns, Lane& lane) {
  for (const Pattern& pattern : patterns) {
    lane.modes.emplace_back(pattern.name,
                            [pattern](QueryWriter& writer) { return Instance(pattern, writer); });
  }
}

}  // namespace qe::fuzz
