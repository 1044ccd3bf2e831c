// From syntax to typed plans. Names are resolved and types inferred here, and nowhere later.
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/plan/plan.h"
#include "engine/sql/ast.h"

namespace qe::sql {

struct BindOptions {
  bool allow_repeated_output_names = false;
};

Plan BindSelect(const Select& select, Catalog& catalog, const BindOptions& options = {});

TableSchema BindCreateTable(const CreateTable& create);

struct BoundInsert {
  TableSchemaPtr table;
  OperatorPtr rows;  // With the table's columns, in its order.
};

BoundInsert BindInsert(const Insert& insert, Catalog& catalog);

}  // namespace qe::sql
