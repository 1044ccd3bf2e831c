// Columns have an identity. Nothing after the binder finds one by name or position.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "engine/types/data_type.h"

namespace qe {

// Unique in a query. No decision may depend on an id's number: plan text does not keep it.
enum class ColumnId : uint32_t {};

class Column {
 public:
  Column(ColumnId id, std::string binding, std::string name, DataType type)
      : id_(id),
        type_(type),
        names_(std::make_shared<const Names>(Names{std::move(binding), std::move(name)})) {}

  ColumnId id() const { return id_; }
  DataType type() const { return type_; }
  // The table name or alias that qualifies it, if any.
  const std::string& binding() const { return names_->binding; }
  const std::string& name() const { return names_->name; }
  // The name, after its binding if it has one.
  std::string QualifiedName() const {
    return binding().empty() ? name() : binding() + '.' + name();
  }

  bool operator==(const Column& other) const { return id_ == other.id_; }

 private:
  struct Names {
    std::string binding;
    std::string name;
  };

  ColumnId id_;
  DataType type_;
  std::shared_ptr<const Names> names_;
};

// A rule's copy of a column. Its id follows from the original's, so that a rule that fires twice
// makes the same expression twice, and lies beyond those that a mint hands out.
inline Column DerivedColumn(const Column& original, std::string name) {
  constexpr uint32_t kDerived = uint32_t{1} << 31;
  return {ColumnId{static_cast<uint32_t>(original.id()) | kDerived}, "", std::move(name),
          original.type()};
}

// Hands out one query's ids.
class ColumnMint {
 public:
  // A mint whose ids lie beyond those of the binder and of the plan reader.
  static ColumnMint ForRules() {
    ColumnMint mint;
    mint.next_ = uint32_t{1} << 30;
    return mint;
  }

  Column Like(const Column& column) { return New(column.binding(), column.name(), column.type()); }
  Column New(std::string binding, std::string name, DataType type) {
    return {ColumnId{next_++}, std::move(binding), std::move(name), type};
  }

 private:
  uint32_t next_ = 0;
};

}  // namespace qe
