#include "engine/io/text/text_inference.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/io/text/column_survey.h"
#include "engine/io/text/spelling_choice.h"
#include "engine/io/text/stray_values.h"

namespace qe {
namespace {

class Inference {
 public:
  Inference(TextColumns& columns, const FileOptions& options, ThreadPool& pool)
      : columns_(columns),
        options_(options),
        pool_(pool),
        first_(columns.names.size()),
        may_be_respelled_(first_.size()),
        openings_(first_.size(), StrayValues(options)) {
    for (const MatchedFile& matched : columns.files) {
      const TextFile::Layout& layout = matched.file->layout();
      delimiters_ += layout.delimiter;
      const size_t own = layout.names.size() - layout.folder_types.size();
      for (size_t i = 0; i < layout.names.size(); ++i) {
        const size_t column = matched.ordinals[i];
        // A folder's name does not follow the file's way of writing numbers.
        if (i >= own) {
          first_[column].is_odd |= layout.folder_types[i - own] == kVarchar;
        } else if (!layout.has_plain_values || columns.declared[column] || options.decimal ||
                   options.thousands || !options.date_formats.empty()) {
          may_be_respelled_[column] = true;
        }
      }
    }
  }

  std::vector<ColumnReading> Run() {
    for (MatchedFile& matched : columns_.files) TakeFirstLook(matched);
    std::vector<ColumnReading> readings;
    for (size_t i = 0; i < first_.size(); ++i) {
      const DataType guessed = first_[i].is_odd ? kVarchar : first_[i].guess.Type();
      const DataType type = columns_.declared[i].value_or(guessed);
      const bool trims = type == kVarchar && first_[i].is_padded && options_.trim.value_or(true);
      readings.push_back({type, {.options = &options_, .trims = trims}});
    }
    if (ChooseSecondLooks()) Respell(readings);
    ExplainText(readings);
    return readings;
  }

 private:
  bool Has(char delimiter) const { return delimiters_.find(delimiter) != std::string::npos; }

  void TakeFirstLook(MatchedFile& matched) {
    const bool is_json = matched.file->layout().delimiter == 0;
    std::vector<std::vector<FirstLook>> chunks(matched.file->layout().chunks);
    matched.file->Scan(pool_, [&](const TextChunk& chunk) {
      std::vector<FirstLook> looks(matched.ordinals.size());
      const bool is_opening = chunk.index == 0 && &matched == columns_.files.data();
      chunk.for_each_row([&](TextRow fields) {
        for (size_t i = 0; i < fields.size(); ++i) looks[i].Add(fields[i], is_json, options_);
        if (is_opening) AddToOpenings(fields, matched);
      });
      chunks[chunk.index] = std::move(looks);
    });
    for (const std::vector<FirstLook>& looks : chunks) {
      for (size_t i = 0; i < looks.size(); ++i) first_[matched.ordinals[i]].Merge(looks[i]);
    }
  }

  void AddToOpenings(TextRow fields, const MatchedFile& matched) {
    constexpr size_t kOpeningValues = 24;
    for (size_t i = 0; i < fields.size(); ++i) {
      StrayValues& opening = openings_[matched.ordinals[i]];
      if (!fields[i].text.empty() && opening.count() < kOpeningValues)
        opening.Add(fields[i], matched.file->layout().delimiter == 0, 0, 0);
    }
  }

  // Looks for the value to blame, in each column that stayed text and did not start like text.
  void ExplainText(std::vector<ColumnReading>& readings) {
    std::vector<std::optional<StrayValues>> strays(readings.size());
    for (size_t i = 0; i < readings.size(); ++i) {
      if (may_be_respelled_[i] && !columns_.declared[i] && readings[i].type == kVarchar &&
          (first_[i].has_nanoseconds || openings_[i].HasMostlyValues()))
        strays[i].emplace(options_);
    }
    if (std::ranges::count(strays, true, &std::optional<StrayValues>::has_value) == 0) return;
    for (size_t file = 0; file < columns_.files.size(); ++file) AddStrays(file, strays);
    for (size_t i = 0; i < readings.size(); ++i) {
      const std::optional<StrayValues::Cause> cause =
          strays[i] ? strays[i]->FindCause() : std::nullopt;
      if (!cause) continue;
      const auto& [file, offset, text] = cause->stray;
      TextFile& source = *columns_.files[file].file;
      if (cause->has_nanoseconds) {
        source.Fail(
            {offset, offset + text.size(),
             fmt::format(
                 "{} in column '{}' has nanoseconds, and a TIMESTAMP holds only microseconds",
                 QuoteBriefly(text), columns_.names[i]),
             "set option types to keep the column as VARCHAR"});
      }
      readings[i].note =
          source.NoteAt(offset, fmt::format("column '{}' is text, since {} {}", columns_.names[i],
                                            QuoteBriefly(text), cause->problem));
    }
  }

  void AddStrays(size_t file, std::vector<std::optional<StrayValues>>& strays) {
    const MatchedFile& matched = columns_.files[file];
    const bool is_json = matched.file->layout().delimiter == 0;
    using Looks = std::vector<std::pair<size_t, StrayValues>>;  // With the index of its field.
    std::vector<Looks> chunks(matched.file->layout().chunks);
    matched.file->Scan(pool_, [&](const TextChunk& chunk) {
      Looks looks;
      for (size_t i = 0; i < matched.ordinals.size(); ++i) {
        if (strays[matched.ordinals[i]]) looks.emplace_back(i, StrayValues(options_));
      }
      chunk.for_each_row([&](TextRow fields) {
        for (auto& [field, look] : looks) look.Add(fields[field], is_json, file, chunk.base);
      });
      chunks[chunk.index] = std::move(looks);
    });
    for (const Looks& looks : chunks) {
      for (const auto& [field, look] : looks) strays[matched.ordinals[field]]->Merge(look);
    }
  }

  // Returns whether any column needs one. If so, the others that have fractions are evidence.
  bool ChooseSecondLooks() {
    const bool has_formats = !options_.date_formats.empty();
    const bool has_marks = options_.decimal || options_.thousands;
    bool is_needed = false;
    second_.resize(first_.size());
    for (size_t i = 0; i < first_.size(); ++i) {
      const FirstLook& look = first_[i];
      const std::optional<DataType> type = columns_.declared[i];
      if (type ? !IsNumeric(*type) && type != kDate && type != kTimestamp : look.is_text) continue;
      if (!look.is_odd && !has_formats && look.guess.fraction_digits() == 0) continue;
      if (!may_be_respelled_[i] && !has_formats && type != kDate && type != kTimestamp) continue;
      second_[i].emplace(type, /*may_be_numbers=*/!Has(0) && may_be_respelled_[i], options_);
      is_needed |= look.is_odd || has_formats || has_marks ||
                   (Has(';') && look.guess.fraction_digits() == 3);
    }
    return is_needed;
  }

  void TakeSecondLook(MatchedFile& matched, const std::vector<std::optional<SecondLook>>& fresh) {
    using Looks = std::vector<std::pair<size_t, SecondLook>>;  // With the index of its field.
    std::vector<Looks> chunks(matched.file->layout().chunks);
    matched.file->Scan(pool_, [&](const TextChunk& chunk) {
      Looks looks;
      for (size_t i = 0; i < matched.ordinals.size(); ++i) {
        if (const auto& look = fresh[matched.ordinals[i]]) looks.emplace_back(i, *look);
      }
      chunk.for_each_row([&](TextRow fields) {
        for (auto& [field, look] : looks) look.Add(fields[field]);
      });
      chunks[chunk.index] = std::move(looks);
    });
    for (const Looks& looks : chunks) {
      for (const auto& [field, look] : looks) second_[matched.ordinals[field]]->Merge(look);
    }
  }

  void Respell(std::vector<ColumnReading>& readings) {
    const std::vector<std::optional<SecondLook>> fresh = second_;
    for (MatchedFile& matched : columns_.files) TakeSecondLook(matched, fresh);
    SpellingChooser chooser(delimiters_, options_);
    for (const std::optional<SecondLook>& look : second_) {
      if (look) chooser.Note(*look);
    }
    for (size_t i = 0; i < second_.size(); ++i) {
      if (!second_[i]) continue;
      const auto [spelling, doubt] = chooser.Choose(*second_[i], !first_[i].is_odd);
      if (doubt != Doubt::kNone) FailAtDoubt(i, doubt, chooser);
      if (!spelling || (spelling == Spelling::kDecimalPoint && !first_[i].is_odd)) continue;
      readings[i] = {columns_.declared[i].value_or(second_[i]->TypeIn(*spelling)),
                     {.options = &options_, .spelling = spelling}};
    }
  }

  [[noreturn]] void FailAtDoubt(size_t column, Doubt doubt, const SpellingChooser& chooser) {
    for (auto& [file, ordinals] : columns_.files) {
      const size_t field = std::ranges::find(ordinals, column) - ordinals.begin();
      if (field == ordinals.size()) continue;
      file->Scan(pool_, [&](const TextChunk& chunk) {
        chunk.for_each_row([&](TextRow fields) {
          chooser.FailIfDoubtful(fields[field], doubt, columns_.names[column]);
        });
      });
    }
    Fail(ErrorCategory::kInput, std::nullopt, "the values of column '{}' can be read in two ways",
         columns_.names[column]);
  }

  TextColumns& columns_;
  const FileOptions& options_;
  ThreadPool& pool_;
  std::string delimiters_;
  std::vector<FirstLook> first_;
  std::vector<bool> may_be_respelled_;
  std::vector<StrayValues> openings_;  // Each column's first few values.
  std::vector<std::optional<SecondLook>> second_;
};

}  // namespace

std::vector<ColumnReading> InferReadings(TextColumns& columns, const FileOptions& options,
                                         ThreadPool& pool) {
  return Inference(columns, options, pool).Run();
}

}  // namespace qe
