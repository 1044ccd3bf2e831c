// SQL's table function promql.
#pragma once

#include <string>

#include "engine/base/note.h"
#include "engine/base/thread_pool.h"
#include "engine/catalog/catalog.h"
#include "engine/promql/options.h"
#include "engine/storage/series_storage.h"
#include "engine/storage/table.h"

namespace qe {

// Runs the query, and returns its samples with the columns of the table `samples`. A label has a
// column if the query could give it at any time, so SQL that names it also binds when the answer
// is empty. The answer's warnings become notes.
Table PromqlTable(const PromqlCall& call, const std::string& name, const SeriesStoragePtr& series,
                  promql::Options options, ThreadPool& pool, const NoteHandler& on_note);

}  // namespace qe
