// Finds the fields that a plan reads of each struct column that it scans.
//
// A column keeps its id on its way up a plan, so its uses are collected by id, from the root down.
// If each is a chain of get_field calls, the scan needs only the fields at their ends. A Project
// that gives a new name to the column, or to a part of it, needs what is read under that name. Any
// other use, such as being in the result, needs the whole value.
#pragma once

#include "engine/physical/physical_plan.h"

namespace qe {

// Sets `fields` in each Scan.
void SelectReadFields(PhysicalOperator& root);

}  // namespace qe
