// Turns fields into one column's values.
#pragma once

#include "engine/catalog/schema.h"
#include "engine/io/csv_records.h"
#include "engine/storage/flat_column.h"

namespace qe {

class CsvColumn {
 public:
  // Both must outlive this.
  CsvColumn(const ColumnDefinition& definition, FlatColumn& values);

  // An empty field is NULL, except that "" is the empty string. Throws CsvFault.
  void Push(const CsvField& field) { push_(*this, field); }

 private:
  // The first three take a type's usual spelling, and leave every other to PushAny.
  static void PushText(CsvColumn& column, const CsvField& field);
  static void PushNumber(CsvColumn& column, const CsvField& field);
  static void PushDate(CsvColumn& column, const CsvField& field);
  static void PushAny(CsvColumn& column, const CsvField& field);

  const ColumnDefinition& definition_;
  FlatColumn& values_;
  Range range_;
  void (*push_)(CsvColumn&, const CsvField&) = PushAny;
};

}  // namespace qe
