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
#include "engine/types/value_text.h"

namespace qe {
namespace {

namespace json = simdjson::ondemand;

// Objects that each have keys of their own would make a table of the file's size squared.
constexpr size_t kFreeCells = size_t{1} << 25;
constexpr size_t kMaxCellsPerByte = 16;

// Each thread needs its own parser. It throws TextFault.
class ObjectParser {
 public:
  explicit ObjectParser(std::string_view text) : text_(text) {}

  // Keys and fields stay valid until the next call. An object's or array's is just its bracket.
  template <typename Visit>
  void ForEachMember(JsonRecord record, Visit visit) {
    const size_t size = record.end - record.begin;
    padded_.assign(text_, record.begin, size).append(simdjson::SIMDJSON_PADDING, ' ');
    begin_ = at_ = record.begin;
    json::document document = Take(parser_.iterate(padded_.data(), size, padded_.size()));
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
    const size_t begin = at_ = begin_ + (value.raw_json_token().data() - padded_.data());
    if (token.starts_with('"')) return {Take(value.get_string()), begin, true};
    if (token == "null") return {"", begin, false};
    // The parser checks only the values that are visited, so visit the nested ones too.
    if (token == "{") {
      for (auto member : Take(value.get_object())) {
        Take(member.unescaped_key());
        FieldOf(Take(member.value()));
      }
    } else if (token == "[") {
      for (auto item : Take(value.get_array())) FieldOf(Take(item));
    } else if (token != "true" && token != "false" && !ParseDouble(token)) {
      throw TextFault{begin, begin + token.size(), "invalid JSON: expected a value"};
    }
    return {token, begin, false};
  }

  std::string_view text_;
  json::parser parser_;
  std::string padded_;
  size_t begin_ = 0;  // Where the object starts.
  size_t at_ = 0;     // Where the last value that was reached starts.
};

struct KeyHash : std::hash<std::string_view> {
  using is_transparent = void;
};

class JsonFile final : public TextFile {
 public:
  JsonFile(FileText file, const FileOptions& options, ThreadPool& pool, size_t chunk_bytes)
      : file_(std::move(file)), skips_malformed_(options.skip_malformed == true) {
    try {
      RequireUtf8(file_.text());
      Split();
      size_t first = 0;
      for (size_t i = 0; i < records_.size(); ++i) {
        if (i + 1 < records_.size() && records_[i].end - records_[first].begin < chunk_bytes)
          continue;
        chunks_.emplace_back(records_.data() + first, i + 1 - first);
        first = i + 1;
      }
      FindKeys(pool);
    } catch (const TextFault& fault) {
      file_.Fail(fault);
    }
    layout_.chunks = chunks_.size();
  }

  const Layout& layout() const override { return layout_; }

  void Scan(ThreadPool& pool, absl::FunctionRef<void(const TextChunk&)> read) override try {
    odd_lines_.resize(chunks_.size());
    pool.ForEach(chunks_.size(), [&](size_t index, size_t) {
      const auto count_rows = [&] { return chunks_[index].size(); };
      const auto for_each_row = [&](absl::FunctionRef<void(TextRow)> visit) {
        odd_lines_[index] = ForEachRow(chunks_[index], visit);
      };
      read({index, count_rows, for_each_row});
    });
  } catch (const TextFault& fault) {
    file_.Fail(fault);
  }

  [[noreturn]] void FailAtName(size_t index, std::string message, std::string hint) override {
    const size_t at = index < begins_.size() ? begins_[index] : 0;
    file_.Fail({at, at, std::move(message), std::move(hint)});
  }

  [[noreturn]] void Fail(const TextFault& fault) override { file_.Fail(fault); }

  Note NoteAt(size_t offset, std::string message) const override {
    return {file_.name(), LineAt(offset), std::move(message)};
  }

  std::vector<Note> Notes() const override {
    OddLines all;
    for (const OddLines& of_chunk : odd_lines_) all.Append(of_chunk, 0);
    std::vector<Note> notes;
    all.AddNotes(file_.name(), [&](size_t offset) { return LineAt(offset); }, notes);
    return notes;
  }

 private:
  size_t LineAt(size_t offset) const {
    return 1 + std::ranges::count(file_.text().substr(0, offset), '\n');
  }

  // After a fault, only the line breaks tell where the next object starts, and only in JSON Lines.
  void Split() {
    const bool may_be_lines = skips_malformed_ && !Trim(file_.text()).starts_with('[');
    try {
      records_ = SplitJsonRecords(file_.text());
    } catch (const TextFault&) {
      if (!may_be_lines) throw;
      records_ = SplitJsonLines(file_.text());
      is_split_by_lines_ = true;
    }
  }

  std::string_view TextOf(JsonRecord record) const {
    return file_.text().substr(record.begin, record.end - record.begin);
  }

  // What is wrong with a record that option skip_malformed sets aside.
  std::optional<std::string> FindFault(ObjectParser& parser, JsonRecord record) const try {
    if (!skips_malformed_) return std::nullopt;
    if (is_split_by_lines_ &&
        (!TextOf(record).starts_with('{') || SplitJsonRecords(TextOf(record)).size() != 1))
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

  void FindKeys(ThreadPool& pool) {
    std::vector<std::vector<std::pair<std::string, size_t>>> found(chunks_.size());
    pool.ForEach(chunks_.size(), [&](size_t index, size_t) {
      ObjectParser parser(file_.text());
      std::unordered_set<std::string, KeyHash, std::equal_to<>> seen;
      for (const JsonRecord record : chunks_[index]) {
        Checkpoint();
        if (FindFault(parser, record)) continue;
        parser.ForEachMember(record, [&](std::string_view key, const TextField& field) {
          if (!seen.contains(key)) found[index].emplace_back(*seen.emplace(key).first, field.begin);
        });
      }
    });
    for (const auto& of_chunk : found) {
      for (const auto& [key, begin] : of_chunk) {
        if (!ordinals_.try_emplace(key, keys_.size()).second) continue;
        keys_.push_back(key);
        begins_.push_back(begin);
      }
    }
    layout_.names = DistinctNames(keys_);
    if (keys_.size() * records_.size() > kFreeCells + kMaxCellsPerByte * file_.text().size()) {
      qe::Fail(ErrorCategory::kLimit, std::nullopt,
               "the {} objects in '{}' share too few of their {} keys to be a table",
               records_.size(), file_.name(), keys_.size());
    }
  }

  OddLines ForEachRow(std::span<const JsonRecord> records,
                      absl::FunctionRef<void(TextRow)> visit) const {
    const std::string_view text = file_.text();
    ObjectParser parser(text);
    std::vector<TextField> fields;
    OddLines odd_lines;
    for (const JsonRecord record : records) {
      Checkpoint();
      if (const std::optional<std::string> fault = FindFault(parser, record)) {
        odd_lines.Add(OddLines::Reason::kMalformed, record.begin, *fault);
        continue;
      }
      fields.assign(keys_.size(), {"", record.begin, false});
      size_t next = 0;  // Objects mostly have their keys in one order.
      parser.ForEachMember(record, [&](std::string_view key, TextField field) {
        if (next == keys_.size() || keys_[next] != key) next = ordinals_.find(key)->second;
        if (fields[next].begin != record.begin) throw RepeatedKey(key, field);
        if (text[field.begin] == '{' || text[field.begin] == '[')
          field.text = text.substr(field.begin, EndOfJsonValue(text, field.begin) - field.begin);
        fields[next++] = field;
      });
      try {
        visit(fields);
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
  std::vector<OddLines> odd_lines_;  // By the last Scan, in each chunk.
  std::vector<JsonRecord> records_;
  std::vector<std::span<const JsonRecord>> chunks_;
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
