// How qe-equiv and qe-check read their queries: after any --schema, and with the tables that a
// database for them must have.
#pragma once

#include <list>

#include "tools/shared/stage_tool.h"

namespace qe::tools {

// A statement that gives a name to a query's rows: CREATE VIEW, or CREATE TABLE with AS.
struct Definition {
  std::string name;  // In lowercase.
  Source statement;
  bool is_view;
};

struct ReadQuery {
  Source source;
  // Empty if it has an error, which has been reported. Its tables include those that they refer to.
  std::optional<Query> query;
  Session* session;
  std::vector<Definition> definitions;  // Those that the query uses, in their order.

  Place place() const { return source.PlaceOf({}); }
};

class QueryFiles {
 public:
  explicit QueryFiles(StageTool& tool);

  // Reads `file`, or else the tool's own input, in a new session that lives as long as this.
  std::vector<ReadQuery> Read(const std::optional<std::string>& file = std::nullopt);

 private:
  StageTool& tool_;
  std::vector<std::string> schemas_;
  std::list<Session> sessions_;
};

// The query and its views, as statements that read the tables of a counterexample. A plan becomes a
// comment.
std::string AsStatements(const ReadQuery& read, bool is_plan);

// The "file" and "line" members of a JSON object.
std::string PlaceAsJson(const Place& place);

}  // namespace qe::tools
