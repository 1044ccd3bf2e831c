// Turns values into terms, and a model's terms back into values.
//
//   BOOLEAN                        a Bool
//   all else held as an integer    that integer
//   DOUBLE                         its exact value as a Real. The infinities, NaN and -0.0 are four
//                                  numbers beyond the largest double.
//   text, and all held as bytes    a Real that sorts as the bytes do
//
// Bytes get their Real when they are first met: halfway between those of their neighbours. So the
// solver knows all about comparing text, and nothing about what is in it. If it picks a number
// between those of 'a' and 'b', decoding makes up a text that sorts there, such as 'aa'.
#pragma once

#include <map>
#include <string>

#include "prover/encoding/terms.h"

#include "engine/types/value.h"

namespace qe::prover {

// A value that may be NULL. If it is, `value` means nothing.
struct Cell {
  Term null;
  Term value;
};

using Cells = std::vector<Cell>;

class Codec {
 public:
  explicit Codec(z3::context& z3) : z3_(z3) {}

  z3::sort SortOf(DataType type) const;
  Cell Encode(const Value& value, DataType type);
  // Holds for every term that stands for a value of the type, and for some others.
  Term CouldBe(const Term& value, DataType type);
  // What a comparison sees of the value: 0.0 in place of -0.0.
  Term Comparable(const Term& value, DataType type);

  // Empty if no value of the type fits the model's choice.
  std::optional<Value> Decode(const z3::model& model, const Cell& cell, DataType type);

 private:
  struct Place {
    Term number;
    std::vector<DataType> types;  // Those that the bytes are known to be a value of.
  };
  using Places = std::map<std::string, Place>;

  Term EncodeDouble(double value);
  Term EncodeBytes(const std::string& bytes, DataType type);
  std::optional<Value> DecodeBytes(const Term& number, DataType type);
  Places& PlacesOf(DataType type);

  z3::context& z3_;
  std::map<TypeKind, Places> places_;
  std::map<unsigned, std::pair<Term, double>> doubles_;  // By the term's id.
};

}  // namespace qe::prover
