#include "engine/io/json/reader.h"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "simdjson.h"

#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/io/json/records.h"
#include "engine/io/text/odd_lines.h"
#include "engine/io/text/plain_values.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

namespace json = simdjson::ondemand;

// Objects that each have keys of their own would make a table of the file's size squared.
constexpr size_t kFreeCells = size_t{1} << 25;
constexpr size_t kMaxCellsPerByte = 16;

// For each byte of the longest object, simdjson keeps an index entry and room to unescape it.
constexpr size_t kParserBytesPerByte = 6;

static_assert(simdjson::SIMDJSON_PADDING <= kFieldPadding);

// Each thread needs its own parser. It throws TextFault.
class ObjectParser {
 public:
  // `text` is padded.
  explicit ObjectParser(std::string_view text) : text_(text) {}

  // Keys and fields stay valid until the next call. An object's or array's is just its bracket.
  template <typename Visit>
  void ForEachMember(JsonStretch record, Visit visit) {
    const size_t size = record.end - record.begin;
    if (size * kParserBytesPerByte > buffers_.bytes()) buffers_.Resize(size * kParserBytesPerByte);
    at_ = record.begin;
    json::document document =
        Take(parser_.iterate(text_.data() + record.begin, size, size + kFieldPadding));
    for (auto member : Take(document.get_object())) {
      const std::string_view key = Take(member.unescaped_key());
      visit(key, FieldOf(Take(member.value())));
    }
  }

 private:
  template <typename T>
  T Take(simdjson::simdjson_result<T> result) const {
    if (const simdjson::error_code error = result.error(); error != simdjson::SUCCESS) {
      const bool is_string = error == simdjson::STRING_ERROR || error == simdjson::UNESCAPED_CHARS;
      throw TextFault{at_, at_ + 1,
                      is_string ? "invalid JSON: a bad escape or control character from here on"
                      : error == simdjson::CAPACITY
                          ? "this object is too large"
                          : "invalid JSON: a key, colon, comma or bracket is amiss from here on"};
    }
    return std::move(result).value_unsafe();
  }

  TextField FieldOf(json::value value) {
    const std::string_view token = Trim(value.raw_json_token());
    const size_t begin = at_ = value.raw_json_token().data() - text_.data();
    if (token.starts_with('"')) {
      // Without escapes, the string is taken from the text, where it lasts and so is not copied.
      const std::string_view string = Take(value.get_string());
      return {string.size() + 2 == token.size() ? token.substr(1, string.size()) : string, begin,
              true};
    }
    if (token == "null") return {"", begin, false};
    // The parser checks only the values that are visited, so visit the nested ones too.
    if (token == "{") {
      for (auto member : Take(value.get_object())) {
        Take(member.unescaped_key());
        FieldOf(Take(member.value()));
      }
    } else if (token == "[") {
      for (auto item : Take(value.get_array())) FieldOf(Take(item));
    } else if (token != "true" && token != "false" && (token.empty() || !ReadPlainNumber(token)) &&
               !ParseDouble(token)) {
      throw TextFault{begin, begin + token.size(), "invalid JSON: expected a value"};
    }
    return {token, begin, false};
  }

  std::string_view text_;
  json::parser parser_;
  Charge buffers_;
  size_t at_ = 0;  // Where the last value that was reached starts.
};

struct KeyHash : std::hash<std::string_view> {
  using is_transparent = void;
};

class JsonFile final : public TextFile {
 public:
  JsonFile(FileText file, const FileOptions& options, ThreadPool& pool, size_t chunk_bytes)
      : file_(std::move(file)), skips_malformed_(options.skip_malformed == true) {
    try {
      Cut(chunk_bytes, pool);
      FindKeys(pool);
    } catch (const TextFault& fault) {
      file_.Fail(fault);
    }
    layout_.chunks = cuts_.chunks.size();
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
      ForEachRow(text, kSampledBytes, [&](TextRow row, size_t /*end*/) { visit(row); });
    });
  } catch (const TextFault&) {
    return;
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t at = index < begins_.size() ? begins_[index] : 0;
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
  // After a fault, only the line breaks tell where the next object starts, and only in JSON Lines.
  void Cut(size_t chunk_bytes, ThreadPool& pool) {
    try {
      cuts_ = CutJsonRecords(file_, chunk_bytes, pool);
    } catch (const TextFault&) {
      if (!skips_malformed_ || StartsWithArray(file_)) throw;
      cuts_ = CutJsonLines(file_, chunk_bytes);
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

  OddLines Read(size_t index, Buffer& scratch, ReadChunk read) const {
    OddLines odd_lines;
    WithText(index, scratch, [&](std::string_view text) {
      const auto for_each_row = [&](VisitTextRow visit) {
        odd_lines = ForEachRow(text, text.size(), [&](TextRow row, size_t /*end*/) { visit(row); });
      };
      const auto for_each_batch = [&](std::span<const size_t> fields, VisitBatch visit) {
        odd_lines = ForEachBatch(text, fields, visit);
      };
      read({index, for_each_row, for_each_batch, cuts_.chunks[index].begin});
    });
    return odd_lines;
  }

  // What is wrong with a record that option skip_malformed sets aside.
  std::optional<std::string> FindFault(ObjectParser& parser, std::string_view text,
                                       JsonStretch record) const try {
    if (!skips_malformed_) return std::nullopt;
    const std::string_view own = text.substr(record.begin, record.end - record.begin);
    if (is_split_by_lines_ && (!own.starts_with('{') || !IsOneJsonObject(own)))
      return "the line is not one JSON object";
    std::unordered_set<std::string> keys;
    parser.ForEachMember(record, [&](std::string_view key, const TextField& field) {
      if (!keys.emplace(key).second) throw RepeatedKey(key, field);
    });
    return std::nullopt;
  } catch (const TextFault& fault) {
    return fault.message;
  }

  static TextFault RepeatedKey(std::string_view key, const TextField& field) {
    return {field.begin, field.begin,
            fmt::format("this object has key {} twice", QuoteBriefly(key))};
  }

  struct KeysOfChunk {
    std::vector<std::pair<std::string, size_t>> keys;  // With where their first values start.
    Charge charge;
    size_t records = 0;
  };

  KeysOfChunk KeysIn(std::string_view text) const {
    constexpr size_t kBytesForKey = 128;
    ObjectParser parser(text);
    KeysOfChunk found;
    std::unordered_set<std::string, KeyHash, std::equal_to<>> seen;
    for (auto record = RecordFrom(text, 0); record; record = RecordFrom(text, record->end)) {
      ++found.records;
      if (FindFault(parser, text, *record)) continue;
      size_t next = 0;  // Objects mostly have their keys in one order.
      parser.ForEachMember(*record, [&](std::string_view key, const TextField& field) {
        if ((next < found.keys.size() && found.keys[next++].first == key) || seen.contains(key))
          return;
        found.charge.Add(kBytesForKey + 2 * key.size());
        found.keys.emplace_back(*seen.emplace(key).first, field.begin);
      });
    }
    return found;
  }

  void FindKeys(ThreadPool& pool) {
    std::vector<KeysOfChunk> found(cuts_.chunks.size());
    ForEachChunk(found.size(), pool, [&](size_t index, Buffer& scratch) {
      WithText(index, scratch, [&](std::string_view text) { found[index] = KeysIn(text); });
      NoteReading(1);
    });
    size_t records = 0;
    for (size_t i = 0; i < found.size(); ++i) {
      records += found[i].records;
      for (const auto& [key, begin] : found[i].keys) {
        if (!ordinals_.try_emplace(key, keys_.size()).second) continue;
        keys_.push_back(key);
        begins_.push_back(cuts_.chunks[i].begin + begin);
      }
    }
    layout_.names = DistinctNames(keys_);
    if (keys_.size() * records > kFreeCells + kMaxCellsPerByte * file_.size()) {
      qe::Fail(ErrorCategory::kLimit, std::nullopt,
               "the {} objects in '{}' share too few of their {} keys to be a table", records,
               file_.name(), keys_.size());
    }
  }

  OddLines ForEachBatch(std::string_view text, std::span<const size_t> fields,
                        VisitBatch visit) const {
    FieldBatcher batch(fields, text);
    OddLines odd_lines;
    try {
      odd_lines = ForEachRow(text, text.size(), [&](TextRow row, size_t end) {
        batch.Add(row);
        if (batch.room() == 0)
          batch.Flush(static_cast<double>(end) / static_cast<double>(text.size()), visit);
      });
    } catch (const TextFault&) {
      batch.Flush(1, visit);  // A value above the fault may be wrong too, and would come first.
      throw;
    }
    batch.Flush(1, visit);
    return odd_lines;
  }

  // Visits the rows that start before `limit`, each with the offset at which it ends.
  OddLines ForEachRow(std::string_view text, size_t limit,
                      absl::FunctionRef<void(TextRow, size_t)> visit) const {
    ObjectParser parser(text);
    std::vector<TextField> fields;
    OddLines odd_lines;
    for (auto found = RecordFrom(text, 0); found && found->begin < limit;
         found = RecordFrom(text, found->end)) {
      const JsonStretch record = *found;
      if (const std::optional<std::string> fault = FindFault(parser, text, record)) {
        odd_lines.Add(OddLines::Reason::kMalformed, record.begin, *fault);
        continue;
      }
      fields.assign(keys_.size(), {"", record.begin, false});
      size_t next = 0;  // Objects mostly have their keys in one order.
      parser.ForEachMember(record, [&](std::string_view key, TextField field) {
        if (next == keys_.size() || keys_[next] != key) {
          const auto ordinal = ordinals_.find(key);
          if (ordinal == ordinals_.end())
            throw TextFault{field.begin, field.begin, "the file changed while it was read"};
          next = ordinal->second;
        }
        if (fields[next].begin != record.begin) throw RepeatedKey(key, field);
        if (text[field.begin] == '{' || text[field.begin] == '[')
          field.text = text.substr(field.begin, EndOfJsonValue(text, field.begin) - field.begin);
        fields[next++] = field;
      });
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
  bool skips_malformed_;
  bool is_split_by_lines_ = false;
  OddLines odd_lines_;  // By the last Scan.
  JsonChunks cuts_;
  std::vector<std::string> keys_;
  std::vector<size_t> begins_;  // Where each key's first value starts.
  std::unordered_map<std::string, size_t, KeyHash, std::equal_to<>> ordinals_;
};

}  // namespace

std::unique_ptr<TextFile> OpenJson(FileText text, const FileOptions& options, ThreadPool& pool,
                                   size_t chunk_bytes) {
  return std::make_unique<JsonFile>(std::move(text), options, pool, chunk_bytes);
}

}  // namespace qe
