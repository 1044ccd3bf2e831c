#include "engine/io/text/chunk_loader.h"

#include <utility>

namespace qe {
namespace {

// The columns that are being filled, and a loader for each that the file has.
struct OpenColumns {
  OpenColumns(const MatchedFile& file, std::span<const ColumnToLoad> columns) {
    std::vector<size_t> numbers;
    for (const ColumnToLoad& column : columns) {
      numbers.push_back(column.column);
      loaded.values.emplace_back(RepresentationOf(column.definition.type));
    }
    found = file.FieldsOf(numbers);
    loaders.reserve(found.indexes.size());
    for (const size_t i : found.indexes) {
      FieldRules rules = columns[i].rules;
      rules.is_json = file.file->layout().delimiter == 0;
      loaders.emplace_back(columns[i].definition, *loaded.values[i], rules);
    }
  }

  void BeginBatch(const FieldBatch& batch) {
    if (loaded.rows == 0) {
      for (const size_t i : found.indexes) loaded.values[i]->Reserve(batch.expected_rows);
    }
    loaded.rows += batch.rows;
  }

  LoadedChunk Finish() && {
    for (std::optional<FlatColumn>& values : loaded.values) {
      while (values && values->size() < loaded.rows) values->PushNull();
    }
    return std::move(loaded);
  }

  LoadedChunk loaded;
  FoundFields found;
  std::vector<FieldLoader> loaders;
};

}  // namespace

void ForEachLoadedRow(const MatchedFile& file, const TextChunk& chunk,
                      std::span<const ColumnToLoad> vetted, VisitTextRow visit) {
  // A row is tried out first, so that it is loaded whole or not at all.
  OpenColumns trial(file, vetted);
  chunk.for_each_row([&](TextRow row) {
    for (size_t i = 0; i < trial.loaders.size(); ++i)
      trial.loaders[i].Push(row[trial.found.fields[i]]);
    visit(row);
  });
}

LoadedChunk LoadChunk(const MatchedFile& file, const TextChunk& chunk,
                      std::span<const ColumnToLoad> columns, std::span<const ColumnToLoad> vetted) {
  OpenColumns open(file, columns);
  if (!vetted.empty()) {
    ForEachLoadedRow(file, chunk, vetted, [&](TextRow row) {
      for (size_t i = 0; i < open.loaders.size(); ++i)
        open.loaders[i].Push(row[open.found.fields[i]]);
      ++open.loaded.rows;
    });
    return std::move(open).Finish();
  }
  chunk.for_each_batch(open.found.fields, [&](const FieldBatch& batch) {
    open.BeginBatch(batch);
    std::optional<TextFault> first;
    for (size_t i = 0; i < open.loaders.size(); ++i) {
      try {
        open.loaders[i].PushAll(batch.column(i));
      } catch (TextFault& fault) {
        if (!first || fault.begin < first->begin) first = std::move(fault);
      }
    }
    if (first) throw TextFault(*first);
  });
  return std::move(open).Finish();
}

LoadedChunk TryChunk(const MatchedFile& file, const TextChunk& chunk,
                     std::span<const ColumnToLoad> columns) {
  const bool is_json = file.file->layout().delimiter == 0;
  OpenColumns open(file, columns);
  open.loaded.looks.resize(columns.size());
  chunk.for_each_batch(open.found.fields, [&](const FieldBatch& batch) {
    open.BeginBatch(batch);
    for (size_t i = 0; i < open.loaders.size(); ++i) {
      const size_t index = open.found.indexes[i];
      std::optional<FlatColumn>& values = open.loaded.values[index];
      FirstLook& look = open.loaded.looks[index];
      if (values && open.loaders[i].TryAll(batch.column(i), is_json, look)) continue;
      values.reset();
      for (const TextField& field : batch.column(i))
        look.Add(field, is_json, *columns[index].rules.options);
    }
  });
  return std::move(open).Finish();
}

}  // namespace qe
