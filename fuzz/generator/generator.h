// All that one seed stands for: tables, and a query down each lane.
#pragma once

#include <string>
#include <vector>

#include "fuzz/dialect.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

// Rises with every change that gives a seed another meaning.
inline constexpr int kGeneratorVersion = 9;

struct Statements {
  std::string setup;  // A script that makes what only this query reads.
  std::string text;
  // Queries whose rows together must be this one's. Both engines share the binder; this check
  // does not trust it.
  std::vector<std::string> parts;
  // If set, `setup` stands alone, and the query's rows must survive a file with this extension.
  std::string file_extension;
  bool must_succeed = false;  // Whether an error is a fault, even if every path has it.

  std::string Script() const;
};

// How far a query is checked, which depends on what that costs.
enum class Breadth : uint8_t {
  kCore,  // Its memos are small enough to run every alternative. The others' are sampled.
  kWide,
  // As kWide, but each query may leave out computing, or the other types, since an error would hide
  // every other fault.
  kVaried,
  // It reads many rows, which test the engine and not the planner. Only a few plans run.
  kLarge,
};

struct GeneratedQuery : Statements {
  std::string lane;  // With its mode, as in "subquery/in".
  Breadth breadth = Breadth::kWide;
};

struct GeneratedCase {
  std::string tables;  // A script that makes them, or the series.
  std::vector<GeneratedQuery> queries;
  Dialect dialect;
};

// `turn` picks the mode of each lane that has several.
GeneratedCase Generate(Entropy& entropy, uint64_t turn);

// Generates a case with just one query, from any lane. Its alternatives are sampled.
GeneratedCase GenerateOne(Entropy& entropy);

// Every name that a query's `lane` can be.
std::vector<std::string> LaneNames();

}  // namespace qe::fuzz
