#include "engine/io/json/reader.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/json/key_survey.h"
#include "engine/io/json/records.h"
#include "engine/io/text/odd_lines.h"

namespace qe {
namespace {

// Objects that each have keys of their own would make a table of the file's size squared.
constexpr size_t kFreeCells = size_t{1} << 25;
constexpr size_t kMaxCellsPerByte = 16;

JsonCursor CursorAt(std::string_view text, JsonStretch record) {
  return {text.substr(record.begin, record.end - record.begin), record.begin};
}

// A string with escapes is copied to `arena`.
TextField TakeField(JsonCursor& json, Arena& arena) {
  const bool is_string = json.Peek() == '"';
  const size_t begin = json.offset();
  if (!is_string) {
    const std::string_view text = json.Skip();
    return {text == "null" ? "" : text, begin, false};
  }
  std::string scratch;
  const std::string_view text = json.String(scratch);
  return {scratch.empty() ? text : arena.Copy(text), begin, true};
}

// What the first pass has left of one chunk.
struct SurveyedChunk {
  size_t records = 0;                              // Without the malformed ones.
  std::shared_ptr<const CachedMemberIndex> index;  // It may have none.
  CountedVector<size_t> fields;                    // For each of the index's keys.
};

// Visits each row, with the offset at which the next starts. Only the `wanted` fields are filled
// in.
template <typename Visit>
void ForEachIndexedRow(std::string_view text, const MemberIndex& index,
                       std::span<const size_t> field_of_key, std::span<const size_t> wanted,
                       Visit visit) {
  std::vector<TextField> fields(std::max(std::ranges::max(wanted), std::ranges::max(field_of_key)) +
                                1);
  std::vector<uint8_t> is_wanted(fields.size());
  for (const size_t field : wanted) is_wanted[field] = 1;
  Arena unescaped;
  const std::span<const MemberIndex::Entry> entries = index.entries();
  for (auto entry = entries.begin(); entry != entries.end();) {
    const Arena::Scope scope(unescaped);
    const size_t object = entry++->object_offset();
    for (const size_t field : wanted) fields[field] = {"", object, false};
    for (; entry != entries.end() && entry->key != MemberIndex::Entry::kObject; ++entry) {
      const size_t field = field_of_key[entry->key];
      if (is_wanted[field] == 0) continue;
      const size_t begin = object + entry->begin;
      const std::string_view value = text.substr(begin, entry->end - entry->begin);
      if (value.starts_with('"')) {
        JsonCursor json(value, begin);
        fields[field] = TakeField(json, unescaped);
      } else {
        fields[field] = {value == "null" ? "" : value, begin, false};
      }
    }
    visit(fields, entry != entries.end() ? entry->object_offset() : text.size());
  }
}

class JsonFile final : public TextFile {
 public:
  JsonFile(FileText file, const FileOptions& options, ThreadPool& pool, size_t chunk_bytes)
      : file_(std::move(file)),
        options_{.nulls = options.nulls},
        skips_malformed_(options.skip_malformed == true) {
    try {
      if (!SurveyAsLines(chunk_bytes, pool)) {
        Cut(chunk_bytes, pool);
        may_have_malformed_ = skips_malformed_;
        Survey(pool);
      }
    } catch (const TextFault& fault) {
      file_.Fail(fault);
    }
    SetLayout();
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, ReadChunk read) override try {
    CountedVector<OddLines> odd_lines(layout_.chunks);
    ForEachChunk(layout_.chunks, pool, [&](size_t index, Buffer& scratch) {
      odd_lines[index] = Read(index, scratch, read);
      NoteReading(1);
    });
    odd_lines_ = {};
    for (size_t i = 0; i < odd_lines.size(); ++i)
      odd_lines_.Append(odd_lines[i], cuts_.chunks[i].begin);
  } catch (const TextFault& fault) {
    file_.Fail(fault);
  }

  void ReadAgain(size_t chunk, ReadChunk read) const override try {
    Buffer scratch;
    Read(chunk, scratch, read);
  } catch (const TextFault& fault) {
    file_.Fail(fault);
  }

  void Sample(VisitTextRow visit) const override try {
    if (layout_.chunks == 0) return;
    Buffer scratch;
    WithText(0, scratch, [&](std::string_view text) {
      ForEachRow(text, kSampledBytes, AllFields(),
                 [&](TextRow row, size_t /*end*/) { visit(row); });
    });
  } catch (const TextFault&) {
    return;
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t at = index < keys_.keys().size() ? keys_.keys()[index].begin : 0;
    file_.Fail({at, at, std::move(message), std::move(hint)});
  }

  [[noreturn]] void Fail(const TextFault& fault) override { file_.Fail(fault); }

  Note NoteAt(size_t offset, std::string message) const override {
    return {file_.name(), file_.LineAt(offset), std::move(message)};
  }

  std::vector<Note> Notes() const override {
    std::vector<Note> notes;
    odd_lines_.AddNotes(file_.name(), [&](size_t offset) { return file_.LineAt(offset); }, notes);
    return notes;
  }

 private:
  // Most files have one valid object on each line, and then no pass is needed to find the objects.
  // Returns false if this is not such a file.
  bool SurveyAsLines(size_t chunk_bytes, ThreadPool& pool) try {
    std::optional<JsonChunks> lines =
        StartsWithArray(file_) ? std::nullopt : CutJsonLines(file_, chunk_bytes, kChunkBytes);
    if (!lines) return false;
    cuts_ = *std::move(lines);
    Survey(pool);
    return true;
  } catch (const TextFault&) {
    return false;
  }

  // After a fault, only the line breaks tell where the next object starts, and only in JSON Lines.
  void Cut(size_t chunk_bytes, ThreadPool& pool) {
    try {
      cuts_ = CutJsonRecords(file_, chunk_bytes, pool);
    } catch (const TextFault&) {
      if (!skips_malformed_ || StartsWithArray(file_)) throw;
      cuts_ = CutJsonLines(file_, chunk_bytes, file_.size()).value();
      is_split_by_lines_ = true;
    }
  }

  // Calls `work` with a chunk's text. The offsets of its faults come to count from the file's
  // start.
  void WithText(size_t chunk, Buffer& scratch,
                absl::FunctionRef<void(std::string_view)> work) const {
    const auto [begin, end] = cuts_.chunks[chunk];
    try {
      const std::string_view text = file_.Read(begin, end, scratch);
      RequireUtf8(text);
      work(text);
    } catch (TextFault& fault) {
      fault.begin += begin;
      fault.end += begin;
      throw;
    }
  }

  std::optional<JsonStretch> RecordFrom(std::string_view text, size_t at) const {
    return NextJsonRecord(text, at, cuts_.has_one_record_a_line);
  }

  std::vector<size_t> AllFields() const {
    std::vector<size_t> fields(keys_.keys().size());
    std::iota(fields.begin(), fields.end(), 0);
    return fields;
  }

  OddLines Read(size_t index, Buffer& scratch, ReadChunk read) const {
    OddLines odd_lines;
    const auto for_each_row = [&](VisitTextRow visit) {
      WithText(index, scratch, [&](std::string_view text) {
        odd_lines = ForEachRow(text, text.size(), AllFields(),
                               [&](TextRow row, size_t /*end*/) { visit(row); });
      });
    };
    const auto for_each_batch = [&](std::span<const size_t> fields, VisitBatch visit) {
      if (fields.empty() && !may_have_malformed_)
        return VisitBareRows(surveyed_[index].records, visit);
      WithText(index, scratch, [&](std::string_view text) {
        odd_lines = ForEachBatch(text, surveyed_[index], fields, visit);
      });
    };
    read({index, for_each_row, for_each_batch, cuts_.chunks[index].begin});
    return odd_lines;
  }

  // The survey has counted the rows, so the text is not needed.
  static void VisitBareRows(size_t rows, VisitBatch visit) {
    for (size_t done = 0; done < rows; done += FieldBatcher::kMostRows)
      visit({std::min(rows - done, FieldBatcher::kMostRows), rows, {}});
  }

  // What is wrong with a record that option skip_malformed sets aside.
  std::optional<std::string> FindFault(std::string_view text, JsonStretch record) const try {
    if (!may_have_malformed_) return std::nullopt;
    const std::string_view own = text.substr(record.begin, record.end - record.begin);
    if (is_split_by_lines_ && (!own.starts_with('{') || !IsOneJsonObject(own)))
      return "the line is not one JSON object";
    JsonCursor json = CursorAt(text, record);
    CheckJsonRecord(json);
    if (!json.AtEnd()) return "the line is not one JSON object";
    return std::nullopt;
  } catch (const TextFault& fault) {
    return fault.message;
  }

  KeySurvey SurveyOf(std::string_view text, SurveyedChunk& chunk) const {
    KeySurvey survey(options_);
    MemberIndex index(may_have_malformed_ ? 0 : text.size());
    for (auto record = RecordFrom(text, 0); record; record = RecordFrom(text, record->end)) {
      if (FindFault(text, *record)) continue;
      JsonCursor json = CursorAt(text, *record);
      survey.Add(json, index);
      if (!json.AtEnd())
        throw TextFault{json.offset(), json.offset() + 1, "text follows the object"};
    }
    chunk.records = survey.records();
    if (!survey.keys().empty() && index.Finish())
      chunk.index = CachedMemberIndex::Of(std::move(index));
    return survey;
  }

  // Each chunk's survey has most of the keys and shapes again, so only some are held at once.
  void Survey(ThreadPool& pool) {
    const size_t most = 32 * pool.size();
    keys_ = KeySurvey(options_);
    surveyed_.assign(cuts_.chunks.size(), {});
    for (size_t first = 0; first < cuts_.chunks.size(); first += most) {
      std::vector<std::optional<KeySurvey>> found(std::min(most, cuts_.chunks.size() - first));
      ForEachChunk(found.size(), pool, [&](size_t i, Buffer& scratch) {
        WithText(first + i, scratch,
                 [&](std::string_view text) { found[i] = SurveyOf(text, surveyed_[first + i]); });
        NoteReading(1);
      });
      for (size_t i = 0; i < found.size(); ++i)
        surveyed_[first + i].fields = keys_.Merge(found[i].value(), cuts_.chunks[first + i].begin);
    }
  }

  void SetLayout() {
    std::vector<std::string> names;
    for (const KeySurvey::Key& key : keys_.keys()) {
      names.push_back(key.name);
      layout_.shapes.push_back(key.shape);
    }
    layout_.names = DistinctNames(names);
    layout_.chunks = cuts_.chunks.size();
    if (names.size() * keys_.records() > kFreeCells + kMaxCellsPerByte * file_.size()) {
      qe::Fail(ErrorCategory::kLimit, std::nullopt,
               "the {} objects in '{}' share too few of their {} keys to be a table",
               keys_.records(), file_.name(), names.size());
    }
  }

  OddLines ForEachBatch(std::string_view text, const SurveyedChunk& chunk,
                        std::span<const size_t> fields, VisitBatch visit) const {
    FieldBatcher batch(fields, text);
    OddLines odd_lines;
    const auto add = [&](TextRow row, size_t end) {
      batch.Add(row);
      if (batch.room() == 0)
        batch.Flush(static_cast<double>(end) / static_cast<double>(text.size()), visit);
    };
    try {
      if (const auto index = chunk.index != nullptr ? chunk.index->Find() : nullptr) {
        ForEachIndexedRow(text, *index, chunk.fields, fields, add);
      } else {
        odd_lines = ForEachRow(text, text.size(), fields, add);
      }
    } catch (const TextFault&) {
      batch.Flush(1, visit);  // A value above the fault may be wrong too, and would come first.
      throw;
    }
    batch.Flush(1, visit);
    return odd_lines;
  }

  // Visits the rows that start before `limit`, each with the offset at which it ends. Only the
  // `wanted` fields are filled in, and an object is left once they have all been found.
  OddLines ForEachRow(std::string_view text, size_t limit, std::span<const size_t> wanted,
                      absl::FunctionRef<void(TextRow, size_t)> visit) const {
    std::vector<TextField> fields(keys_.keys().size());
    std::vector<uint8_t> is_wanted(fields.size());
    for (const size_t field : wanted) is_wanted[field] = 1;
    Arena unescaped;
    OddLines odd_lines;
    for (auto found = RecordFrom(text, 0); found && found->begin < limit;
         found = RecordFrom(text, found->end)) {
      const JsonStretch record = *found;
      if (const std::optional<std::string> fault = FindFault(text, record)) {
        odd_lines.Add(OddLines::Reason::kMalformed, record.begin, *fault);
        continue;
      }
      const Arena::Scope scope(unescaped);
      for (const size_t field : wanted) fields[field] = {"", record.begin, false};
      JsonCursor json = CursorAt(text, record);
      size_t next = 0;
      size_t missing = wanted.size();
      for (bool more = json.Enter('}'); more && missing > 0; more = json.Next('}')) {
        const size_t field = keys_.TakeKnownKey(json, next);
        if (field == fields.size())
          throw TextFault{record.begin, record.begin, "the file changed while it was read"};
        next = field + 1;
        if (is_wanted[field] == 0) {
          json.Skip();
          continue;
        }
        fields[field] = TakeField(json, unescaped);
        --missing;
      }
      try {
        visit(fields, record.end);
      } catch (const TextFault& fault) {
        if (!skips_malformed_ || !fault.is_of_value) throw;
        odd_lines.Add(OddLines::Reason::kMalformed, record.begin, fault.message);
      }
    }
    return odd_lines;
  }

  Layout layout_;
  FileText file_;
  FileOptions options_;  // Only `nulls`.
  bool skips_malformed_;
  bool may_have_malformed_ = false;
  bool is_split_by_lines_ = false;
  OddLines odd_lines_;  // By the last Scan.
  JsonChunks cuts_;
  KeySurvey keys_{options_};
  std::vector<SurveyedChunk> surveyed_;
};

}  // namespace

std::unique_ptr<TextFile> OpenJson(FileText text, const FileOptions& options, ThreadPool& pool,
                                   size_t chunk_bytes) {
  return std::make_unique<JsonFile>(std::move(text), options, pool, chunk_bytes);
}

}  // namespace qe
