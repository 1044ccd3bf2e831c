// Random types of every kind, nested ones included, and random values of them as SQL.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/types/data_type.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

// Texts of values of a type that is not nested, the ordinary ones first. They lie close together,
// so that they often tie, and around the changes of the clocks in the zones that RandomType picks.
std::span<const std::string_view> SampleTexts(TypeKind kind);

DataType RandomTimeType(Entropy& entropy);
// It nests at most `depth` deep.
DataType RandomType(Entropy& entropy, int depth);

// An expression of just that type, which is now and then NULL.
std::string WriteTypedValue(Entropy& entropy, DataType type);

}  // namespace qe::fuzz
