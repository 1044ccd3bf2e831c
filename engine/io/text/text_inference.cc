#include "engine/io/text/text_inference.h"

#include <algorithm>
#include <numeric>

#include "engine/base/error.h"
#include "engine/io/text/text_scan.h"

namespace qe {
namespace {

using Fields = std::span<const TextField>;

std::string DelimitersOf(const TextColumns& columns) {
  std::string delimiters;
  for (const MatchedFile& matched : columns.files) {
    const char delimiter = matched.file->layout().delimiter;
    if (delimiters.find(delimiter) == std::string::npos) delimiters += delimiter;
  }
  return delimiters;
}

std::vector<size_t> Those(std::span<const size_t> columns, absl::FunctionRef<bool(size_t)> test) {
  std::vector<size_t> those;
  std::ranges::copy_if(columns, std::back_inserter(those), test);
  return those;
}

// One pass, which returns a Look at each of `columns`. `fresh` makes a column's empty Look, and
// add(look, fields, file, base) shows it some fields.
template <typename Fresh, typename Add, typename Look = std::invoke_result_t<Fresh, size_t>>
CountedVector<Look> LookAt(const TextColumns& table, std::span<const size_t> columns,
                           ThreadPool& pool, Fresh fresh, Add add) {
  CountedVector<Look> all;
  if (columns.empty()) return all;
  for (const size_t column : columns) all.push_back(fresh(column));
  std::vector<CountedVector<Look>> chunks(table.chunks);
  ScanFiles(table, pool, [&](size_t file, size_t number, const TextChunk& chunk) {
    CountedVector<Look> looks = all;
    ForEachColumnBatch(table.files[file], chunk, columns,
                       [&](size_t i, Fields fields) { add(looks[i], fields, file, chunk.base); });
    chunks[number] = std::move(looks);
  });
  for (const CountedVector<Look>& looks : chunks) {
    for (size_t i = 0; i < looks.size(); ++i) all[i].Merge(looks[i]);
  }
  return all;
}

}  // namespace

TextInference::TextInference(const TextColumns& columns, const FileOptions& options)
    : columns_(columns),
      options_(options),
      delimiters_(DelimitersOf(columns)),
      all_(columns.names.size()),
      states_(all_.size()),
      chooser_(delimiters_, options) {
  std::iota(all_.begin(), all_.end(), 0);
  for (const size_t column : all_) {
    if (columns.nested[column]) SetFirstLook(column, {.is_odd = true, .is_text = true});
  }
  for (const MatchedFile& matched : columns.files) {
    const TextFile::Layout& layout = matched.file->layout();
    const size_t own = layout.names.size() - layout.folder_types.size();
    for (size_t i = 0; i < layout.names.size(); ++i) {
      const size_t column = matched.ordinals[i];
      // A folder's name does not follow the file's way of writing numbers.
      if (i >= own) {
        states_[column].first.is_odd |= layout.folder_types[i - own] == kVarchar;
      } else if (!layout.has_plain_values || columns.declared[column] || options.decimal ||
                 options.thousands || !options.date_formats.empty()) {
        states_[column].may_be_respelled = true;
      }
    }
  }
}

const std::vector<DataType>& TextInference::Guesses() {
  if (!guesses_.empty()) return guesses_;
  constexpr size_t kEnoughRows = 200;
  constexpr size_t kMostFiles = 16;
  constexpr size_t kValuesForSpelling = 16;
  std::vector<FirstLook> first(all_.size());
  std::vector<std::vector<std::string>> values(all_.size());  // The first few, from an odd one on.
  std::vector<std::optional<DataType>> given = columns_.declared;
  for (const size_t i : all_) given[i] = given[i] ? given[i] : columns_.nested[i];
  size_t rows = 0;
  for (size_t file = 0; file < std::min(columns_.files.size(), kMostFiles) && rows < kEnoughRows;
       ++file) {
    const MatchedFile& matched = columns_.files[file];
    const std::vector<DataType>& folder_types = matched.file->layout().folder_types;
    const size_t own = matched.ordinals.size() - folder_types.size();
    for (size_t i = own; i < matched.ordinals.size(); ++i)
      given[matched.ordinals[i]] = given[matched.ordinals[i]].value_or(folder_types[i - own]);
    matched.file->Sample([&](TextRow fields) {
      ++rows;
      for (size_t i = 0; i < own; ++i) {
        const size_t column = matched.ordinals[i];
        first[column].Add(fields[i], IsJson(file), options_);
        if (first[column].is_odd && !first[column].is_text &&
            values[column].size() < kValuesForSpelling)
          values[column].emplace_back(fields[i].text);
      }
    });
  }
  std::vector<DataType> guesses;
  guesses.reserve(all_.size());
  for (const size_t i : all_)
    guesses.push_back(given[i] ? *given[i] : GuessFrom(i, first[i], values[i]));
  return guesses_ = std::move(guesses);
}

DataType TextInference::GuessFrom(size_t column, const FirstLook& first,
                                  std::span<const std::string> odd_values) const {
  if (!first.is_odd) return first.guess.Type();
  if (!MayHaveSpelling(column, first)) return kVarchar;
  SecondLook second = NewSecondLook(column);
  for (const std::string& value : odd_values) second.Add({value, 0, false});
  for (size_t i = 0; i < kSpellings; ++i) {
    if (const auto spelling = static_cast<Spelling>(i); second.Fits(spelling))
      return second.TypeIn(spelling);
  }
  return kVarchar;
}

void TextInference::SetFirstLook(size_t column, const FirstLook& look) {
  states_[column].first.Merge(look);
  states_[column].has_first_look = true;
}

ColumnReadings TextInference::Read(Columns columns, ThreadPool& pool) {
  Choose(columns, pool);
  for (const size_t column : columns) {
    if (states_[column].choice->doubt != Doubt::kNone) FailAtDoubt(column, pool);
  }
  Explain(columns, pool);
  ColumnReadings readings;
  for (const size_t column : columns) {
    const State& state = states_[column];
    const DataType type = TypeOf(column);
    readings[column] = {type, state.choice->spelling,
                        type == kVarchar && state.first.is_padded && options_.trim.value_or(true),
                        state.note};
  }
  if (std::ranges::none_of(columns, [&](size_t i) { return states_[i].rests_on_others; }))
    return readings;
  const std::vector<size_t> witnesses =
      Those(all_, [&](size_t i) { return MayHaveSpelling(i, states_[i].first); });
  Choose(witnesses, pool);
  for (const size_t column : witnesses) {
    const SpellingChoice& choice = *states_[column].choice;
    if (choice.doubt == Doubt::kNone && TypeOf(column) != kVarchar)
      readings.try_emplace(column, ColumnReading{TypeOf(column), choice.spelling});
  }
  return readings;
}

std::set<size_t> TextInference::ClearColumns(ThreadPool& pool) {
  Choose(all_, pool);
  const std::vector<size_t> clear =
      Those(all_, [&](size_t i) { return states_[i].choice->doubt == Doubt::kNone; });
  return {clear.begin(), clear.end()};
}

SecondLook TextInference::NewSecondLook(size_t column) const {
  return {columns_.declared[column],
          /*may_be_numbers=*/!Has(0) && states_[column].may_be_respelled, options_};
}

bool TextInference::MayHaveSpelling(size_t column, const FirstLook& look) const {
  const bool has_formats = !options_.date_formats.empty();
  const std::optional<DataType> type = columns_.declared[column];
  const bool is_of_time = type && (*type == kDate || IsTimestamp(*type));
  if (type ? !IsNumeric(*type) && !is_of_time : look.is_text) return false;
  if (!look.is_odd && !has_formats && look.guess.fraction_digits() == 0) return false;
  return states_[column].may_be_respelled || has_formats || is_of_time;
}

bool TextInference::NeedsSecondLook(size_t column) const {
  const FirstLook& look = states_[column].first;
  return MayHaveSpelling(column, look) &&
         (look.is_odd || !options_.date_formats.empty() || options_.decimal || options_.thousands ||
          (Has(';') && look.guess.fraction_digits() == 3));
}

void TextInference::TakeFirstLooks(Columns columns, ThreadPool& pool) {
  const std::vector<size_t> unseen = Those(columns, [&](size_t i) { return !HasFirstLook(i); });
  const CountedVector<FirstLook> looks = LookAt(
      columns_, unseen, pool, [](size_t) { return FirstLook(); },
      [&](FirstLook& look, Fields fields, size_t file, size_t /*base*/) {
        const bool is_json = IsJson(file);
        for (const TextField& field : fields) look.Add(field, is_json, options_);
      });
  for (size_t i = 0; i < unseen.size(); ++i) SetFirstLook(unseen[i], looks[i]);
}

void TextInference::TakeSecondLooks(Columns columns, ThreadPool& pool) {
  const std::vector<size_t> unseen = Those(columns, [&](size_t i) { return !states_[i].second; });
  const CountedVector<SecondLook> looks = LookAt(
      columns_, unseen, pool, [&](size_t column) { return NewSecondLook(column); },
      [&](SecondLook& look, Fields fields, size_t /*file*/, size_t /*base*/) {
        for (const TextField& field : fields) look.Add(field);
      });
  for (size_t i = 0; i < unseen.size(); ++i) states_[unseen[i]].second = looks[i];
}

bool TextInference::GatherEvidence(ThreadPool& pool) {
  if (has_evidence_) return *has_evidence_;
  TakeFirstLooks(all_, pool);
  const bool is_needed = std::ranges::any_of(all_, [&](size_t i) { return NeedsSecondLook(i); });
  const std::vector<size_t> witnesses =
      Those(all_, [&](size_t i) { return is_needed && MayHaveSpelling(i, states_[i].first); });
  TakeSecondLooks(witnesses, pool);
  for (const size_t column : witnesses) chooser_.Note(*states_[column].second);
  return *(has_evidence_ = is_needed);
}

void TextInference::Choose(Columns columns, ThreadPool& pool) {
  TakeFirstLooks(columns, pool);
  const std::vector<size_t> open = Those(columns, [&](size_t i) { return !states_[i].choice; });
  TakeSecondLooks(Those(open, [&](size_t i) { return NeedsSecondLook(i); }), pool);
  for (const size_t column : open) {
    State& state = states_[column];
    // A plain 1.234 is a fraction, unless other columns show that the table has decimal commas.
    const bool may_depend = NeedsSecondLook(column)
                                ? chooser_.HeedsOthers(*state.second, !state.first.is_odd)
                                : MayHaveSpelling(column, state.first) &&
                                      state.first.guess.fraction_digits() == 3 &&
                                      !state.first.guess.has_sure_point();
    state.rests_on_others = may_depend && GatherEvidence(pool);
    state.choice =
        NeedsSecondLook(column) || state.rests_on_others ? ChoiceFor(column) : SpellingChoice();
  }
}

SpellingChoice TextInference::ChoiceFor(size_t column) const {
  const State& state = states_[column];
  const bool is_plain = !state.first.is_odd;
  SpellingChoice choice = chooser_.Choose(*state.second, is_plain);
  if (choice.spelling == Spelling::kDecimalPoint && is_plain) choice.spelling.reset();
  // Plain numbers are read as such where the given decimal comma does not fit them. But 1.234 must
  // not be 1234 in one file, and 1.234 in the next because that also has 1.5.
  const bool parts_thousands_by_points =
      options_.thousands ? options_.thousands == '.' : options_.decimal == ',';
  if (!choice.spelling && choice.doubt == Doubt::kNone && is_plain && parts_thousands_by_points &&
      state.may_be_respelled && !Has(0) && state.first.guess.has_point_like_thousands() &&
      IsNumeric(columns_.declared[column].value_or(state.first.guess.Type())))
    choice.doubt = Doubt::kGivenMark;
  return choice;
}

DataType TextInference::TypeOf(size_t column) const {
  const State& state = states_[column];
  if (columns_.declared[column]) return *columns_.declared[column];
  if (state.choice->spelling) return state.second->TypeIn(*state.choice->spelling);
  return state.first.is_odd ? kVarchar : state.first.guess.Type();
}

void TextInference::Explain(Columns columns, ThreadPool& pool) {
  const std::vector<size_t> text = Those(columns, [&](size_t i) {
    return !states_[i].is_explained && states_[i].may_be_respelled && !columns_.declared[i] &&
           TypeOf(i) == kVarchar;
  });
  const std::vector<size_t> suspects = Suspects(text);
  const CountedVector<StrayValues> strays = LookAt(
      columns_, suspects, pool, [&](size_t) { return StrayValues(options_); },
      [&](StrayValues& look, Fields fields, size_t file, size_t base) {
        const bool is_json = IsJson(file);
        for (const TextField& field : fields) look.Add(field, is_json, file, base);
      });
  for (size_t i = 0; i < suspects.size(); ++i) {
    State& state = states_[suspects[i]];
    const std::optional<StrayValues::Cause> cause = strays[i].FindCause();
    if (!cause) continue;
    const auto& [file, offset, value] = cause->stray;
    state.note = columns_.files[file].file->NoteAt(
        offset, fmt::format("column '{}' is text, since {} {}", columns_.names[suspects[i]],
                            QuoteBriefly(value), cause->problem));
  }
  for (const size_t column : text) states_[column].is_explained = true;
}

std::vector<size_t> TextInference::Suspects(Columns text) const {
  constexpr size_t kOpeningValues = 24;
  std::vector<StrayValues> openings(text.size(), StrayValues(options_));
  const MatchedFile& first = columns_.files[0];
  if (!text.empty() && first.file->layout().chunks > 0) {
    first.file->ReadAgain(0, [&](const TextChunk& chunk) {
      ForEachColumnBatch(first, chunk, text, [&](size_t i, Fields fields) {
        for (size_t row = 0; row < fields.size() && openings[i].count() < kOpeningValues; ++row)
          openings[i].Add(fields[row], IsJson(0), 0, 0);
      });
    });
  }
  std::vector<size_t> suspects;
  for (size_t i = 0; i < text.size(); ++i) {
    if (openings[i].HasMostlyValues()) suspects.push_back(text[i]);
  }
  return suspects;
}

void TextInference::FailAtDoubt(size_t column, ThreadPool& pool) const {
  const std::string& name = columns_.names[column];
  ScanFiles(columns_, pool, [&](size_t file, size_t /*number*/, const TextChunk& chunk) {
    ForEachColumnBatch(columns_.files[file], chunk, {&column, 1}, [&](size_t, Fields fields) {
      for (const TextField& field : fields)
        chooser_.FailIfDoubtful(field, states_[column].choice->doubt, name);
    });
  });
  Fail(ErrorCategory::kInput, std::nullopt, "the values of column '{}' can be read in two ways",
       name);
}

}  // namespace qe
