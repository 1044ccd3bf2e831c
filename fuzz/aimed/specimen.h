// A query with its data, in a form that is cheap to change and to bind again.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/session/session.h"
#include "fuzz/dialect.h"
#include "fuzz/generator/databases.h"

namespace qe::fuzz {

struct Specimen {
  // A session that holds some series, and the script that loaded them.
  struct Series {
    Series(const Dialect& dialect, std::string loads);

    std::string script;
    Session session;
  };
  struct Bound {
    OperatorPtr plan;
    Tables tables;
  };

  // Takes the data that `query` reads.
  static Specimen Of(const Query& query, const Dialect& dialect);

  // Empty if the text is no valid query over the data.
  std::optional<Bound> Bind() const;
  // It stands alone.
  std::string Script() const;

  Dialect dialect;
  std::string text;
  Database database;               // For SQL.
  std::shared_ptr<Series> series;  // For PromQL.
  // Whether no other rule runs. Another may take away the shape that the rule would get wrong.
  bool runs_rule_alone = false;
};

}  // namespace qe::fuzz
