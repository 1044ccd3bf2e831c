// How each dialect of SQL spells names, types and constants.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/base/source.h"
#include "engine/types/packed.h"

namespace qe {

enum class SqlDialect : uint8_t { kQe, kPostgres, kDuckdb, kDatafusion, kSpark };

inline constexpr auto kDialectNames =
    std::to_array<std::string_view>({"qe", "postgres", "duckdb", "datafusion", "spark"});

constexpr std::string_view NameOf(SqlDialect dialect) {
  return kDialectNames[static_cast<size_t>(dialect)];
}

namespace emit {

// Line feeds in quoted text are hidden while SQL is written, so that indenting cannot change the
// text. This puts them back.
std::string Finished(std::string sql);

// Whether it is a TIMESTAMPTZ that is read in UTC. Every call treats one as it treats the TIMESTAMP
// that holds the time in UTC, so it needs no forms of its own.
bool IsInstantInUtc(DataType type);

// Each method throws an `unsupported` error for what the dialect cannot say.
class Speller {
 public:
  explicit Speller(SqlDialect dialect) : dialect_(dialect) {}

  SqlDialect dialect() const { return dialect_; }
  bool Is(std::same_as<SqlDialect> auto... dialects) const {
    return ((dialect_ == dialects) || ...);
  }
  [[noreturn]] void Refuse(std::string_view what, Span span = {}) const;

  std::string Name(std::string_view name) const;
  std::string String(std::string_view text) const;
  std::string Type(DataType type) const;
  std::string Cast(std::string_view operand, DataType type) const;
  // Spells a constant of exactly this type. The result needs no parentheses.
  std::string Literal(const Value& value, DataType type) const;
  // The same value, as the dialect reads it where it is only compared.
  std::string LooseLiteral(const Value& value, DataType type) const;
  std::string FrameOffset(const Value& value, DataType type) const;
  // These two take the parts as SQL, and the type of the whole.
  std::string List(std::span<const std::string> items, DataType type) const;
  std::string Struct(std::span<const std::string> values, DataType type) const;

  // From an instant to its time in UTC, or back. Spark is given instants as such times already.
  std::string AcrossUtc(const std::string& operand) const;
  // `operand` as something to test for equality, or to order.
  std::string Comparable(std::string operand, DataType type, bool orders) const;
  // The one value that stands for a group of equal ones: 0.0, and never -0.0.
  std::string Canonical(const std::string& operand, DataType type) const;

 private:
  bool HasType(DataType type) const;
  std::string NestedLiteral(const Item& value, DataType type) const;
  std::string IntervalLiteral(Int128 packed) const;

  SqlDialect dialect_;
};

}  // namespace emit
}  // namespace qe
