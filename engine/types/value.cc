#include "engine/types/value.h"

#include "engine/base/hash.h"
#include "engine/base/overloaded.h"

namespace qe {
namespace {

template <typename T>
int Ordering(T a, T b) {
  return a < b ? -1 : (b < a ? 1 : 0);
}

// Which NaN an operation returns depends on the processor, so all of them count as one.
int64_t IdentityBits(double value) {
  return std::bit_cast<int64_t>(value != value ? CanonicalDouble(value) : value);
}

}  // namespace

Value Value::Canonical() const {
  return std::holds_alternative<double>(held_) ? Double(CanonicalDouble(real())) : *this;
}

bool Value::operator==(const Value& other) const {
  if (std::holds_alternative<double>(held_) && std::holds_alternative<double>(other.held_)) {
    return IdentityBits(real()) == IdentityBits(other.real());
  }
  return held_ == other.held_;
}

uint64_t Value::Hash() const {
  return std::visit(
      Overloaded{
          [](Int128 value) { return HashCombine(HashCombine(0, value >> 64), value); },
          [](double value) { return HashCombine(1, IdentityBits(value)); },
          [](const std::string& value) { return HashBytes(value); },
          [](std::monostate) { return uint64_t{0}; },
      },
      held_);
}

int CompareValues(const Value& a, const Value& b) {
  if (a.held_.index() != b.held_.index()) return Ordering(a.held_.index(), b.held_.index());
  return std::visit(
      Overloaded{
          [&](Int128 value) { return Ordering(value, b.integer()); },
          [&](double value) { return Ordering(OrderedBits(value), OrderedBits(b.real())); },
          [&](const std::string& value) { return Ordering(value.compare(b.string()), 0); },
          [](std::monostate) { return 0; },
      },
      a.held_);
}

}  // namespace qe
