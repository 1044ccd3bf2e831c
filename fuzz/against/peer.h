// Another engine, to ask the same questions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/emit/dialect.h"
#include "fuzz/against/sql_features.h"

namespace qe::fuzz {

struct Reply {
  enum class Kind : uint8_t {
    kRows,
    kDataError,    // Overflow, division by zero, a failed cast, a subquery's second row.
    kUnsupported,  // It says that it lacks a feature.
    kInvalid,      // It does not parse or bind.
    kBroken,       // An internal error, a crash or no end.
  };

  Kind kind = Kind::kRows;
  std::vector<std::vector<std::optional<std::string>>> rows;  // As qe's casts read them.
  std::string message;
  bool lost_tables = false;
};

class Peer {
 public:
  virtual ~Peer() = default;

  virtual SqlDialect dialect() const = 0;
  virtual const std::string& version() const = 0;
  // Whether it is sent each query's plans as SQL, besides the query's own text.
  virtual bool takes_plans() const { return true; }
  // The features that it does not want to be asked about.
  virtual LeftOut left_out() const { return {}; }
  virtual Reply Ask(const std::string& statement) = 0;
};

}  // namespace qe::fuzz
