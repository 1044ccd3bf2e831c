// What a table's rows happen to be like, as facts that a proof may rest on.
//
// A declared fact, such as NOT NULL, is enforced and so holds for all data. An observed fact holds
// for today's rows only. The optimizer may drop a DISTINCT because no value of `k` repeats, and
// that plan is wrong once one does. So whatever outlives its data must list the observed facts
// that it rests on, or use none.
#pragma once

#include <vector>

#include "engine/catalog/schema.h"

namespace qe {

// The facts that proofs may use: the table's `trusted` facts, or else all that its statistics show.
// A fact that follows from the column's declaration is left out.
std::vector<ObservedFact> ObservedFactsOf(const TableSchema& table);

// Whether the table's statistics show that the fact holds. If they do not, it still may.
bool StatisticsProve(const TableSchema& table, const ObservedFact& fact);

// Looser forms of a fact about a range, the loosest first. Their bounds are round numbers.
std::vector<ObservedFact> LooserForms(const TableSchema& table, const ObservedFact& fact);

// The table with each column's range widened to round numbers, so that it tells no row's value.
TableSchema WithRoundRanges(TableSchema table);

}  // namespace qe
