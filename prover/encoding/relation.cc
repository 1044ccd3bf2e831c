#include "prover/encoding/relation.h"

#include <map>
#include <memory>

namespace qe::prover {

Precedes InSlotOrder(z3::context& z3) {
  return [&z3](size_t a, size_t b) { return z3.bool_val(a < b); };
}

Precedes Remembered(z3::context& z3, Precedes precedes) {
  struct Memory {
    Precedes precedes;
    std::map<std::pair<size_t, size_t>, Term> known;
  };
  const auto memory = std::make_shared<Memory>(Memory{std::move(precedes)});
  return [&z3, memory](size_t a, size_t b) -> Term {
    if (a == b) return z3.bool_val(false);
    const std::pair<size_t, size_t> pair = std::minmax(a, b);
    auto found = memory->known.find(pair);
    if (found == memory->known.end())
      found = memory->known.emplace(pair, memory->precedes(pair.first, pair.second)).first;
    return a < b ? found->second : Not(found->second);
  };
}

Precedes SortedBy(z3::context& z3, std::vector<SortKey> keys, std::vector<Cells> values,
                  Precedes input) {
  if (keys.empty()) return input;
  return Remembered(z3, [&z3, keys = std::move(keys), values = std::move(values),
                         input = std::move(input)](size_t a, size_t b) {
    return If(input(a, b), Not(SortsBefore(z3, keys, values[b], values[a])),
              SortsBefore(z3, keys, values[a], values[b]));
  });
}

Terms Relation::Presences() const {
  Terms presences;
  for (const Slot& slot : slots) presences.push_back(slot.present);
  return presences;
}

Term Relation::Fails() const {
  Terms errors = {fails_first};
  for (const Slot& slot : slots) errors.push_back(slot.raises);
  return Any(z3(), errors);
}

Term Relation::PlaceOf(size_t slot) const {
  Terms earlier;
  for (size_t i = 0; i < slots.size(); ++i)
    earlier.push_back(And(slots[i].present, precedes(i, slot)));
  return Count(z3(), earlier);
}

Relation Concatenated(z3::context& z3, const std::vector<Relation>& parts, Precedes precedes) {
  struct Origin {
    size_t part;
    size_t slot;
  };
  Relation whole = Relation::Empty(z3);
  std::vector<Origin> origins;
  std::vector<Precedes> within;
  for (const Relation& part : parts) {
    for (size_t i = 0; i < part.slots.size(); ++i) {
      const Slot& slot = part.slots[i];
      if (slot.present.is_false() && slot.raises.is_false()) continue;
      whole.slots.push_back(slot);
      origins.push_back({within.size(), i});
    }
    within.push_back(part.precedes);
  }
  whole.precedes =
      Remembered(z3, [origins, within, precedes = std::move(precedes)](size_t a, size_t b) {
        const auto [part, slot] = origins[a];
        return part == origins[b].part ? within[part](slot, origins[b].slot)
                                       : precedes(part, origins[b].part);
      });
  return whole;
}

}  // namespace qe::prover
