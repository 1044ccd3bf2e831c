#include "tools/suite/records.h"

#include <filesystem>
#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "tools/shared/command_line.h"

namespace qe::suite {
namespace {

constexpr int kMaxIncludeDepth = 16;

std::vector<std::string> WordsOf(std::string_view line) {
  std::istringstream stream{std::string(line)};
  return {std::istream_iterator<std::string>(stream), {}};
}

class Reader {
 public:
  Reader(const std::string& path, Style style, int depth)
      : path_(path),
        style_(style),
        depth_(depth),
        text_(InputFile(path).ReadAll()),
        lines_(SplitLines(text_)) {
    for (std::string_view& line : lines_) {
      if (line.ends_with('\r')) line.remove_suffix(1);
    }
  }

  std::vector<Record> Read() {
    // SQLite's files have no label for qe. This one is theirs for strict types.
    const std::string_view engine = style_ == Style::kSqlite ? "postgresql" : "DataFusion";
    bool skipped = false;
    while (next_ < lines_.size()) {
      const std::vector<std::string> words = WordsOf(lines_[next_++]);
      if (words.empty() || words[0].starts_with('#')) continue;
      if ((words[0] == "skipif" || words[0] == "onlyif") && words.size() > 1) {
        skipped |= (words[1] == engine) == (words[0] == "skipif");
        continue;
      }
      if (words[0] == "halt" && !skipped) break;
      ReadCommand(words, std::exchange(skipped, false));
    }
    return std::move(records_);
  }

 private:
  [[noreturn]] void Refuse(const std::string& message) const {
    const std::string_view line = lines_[next_ - 1];
    throw Error(ErrorCategory::kInput, message, Locate(path_, line, 0, line.size(), next_));
  }

  void ReadCommand(const std::vector<std::string>& words, bool skipped) {
    const std::string& command = words[0];
    if (command == "query" || command == "statement") {
      records_.push_back({path_, next_, command == "query", skipped});
      ReadHeader(std::span(words).subspan(1), records_.back());
      ReadBody(records_.back());
    } else if (command == "include" && words.size() == 2) {
      if (depth_ == kMaxIncludeDepth) Refuse("files include each other too deeply");
      if (skipped) return;
      const std::filesystem::path other = std::filesystem::path(path_).parent_path() / words[1];
      std::ranges::move(Reader(other.lexically_normal(), style_, depth_ + 1).Read(),
                        std::back_inserter(records_));
    } else if (command != "halt" && command != "hash-threshold" && command != "control") {
      Refuse("expected query, statement, skipif, onlyif, include or halt");
    }
  }

  void ReadHeader(std::span<const std::string> words, Record& record) const {
    record.expects_error = !words.empty() && words[0] == "error";
    if (record.expects_error) {
      record.error_message = Joined(words.subspan(1), " ");
      return;
    }
    if (!record.is_query) {
      if (words.size() == 2 && words[0] == "count")
        record.changed_rows = tools::ParseCount(words[1]);
      if (!record.changed_rows && (words.empty() || words[0] != "ok"))
        Refuse("expected ok, error or count after statement");
      return;
    }
    for (const std::string& word : words) {
      if (word == "rowsort" || word == "valuesort") {
        record.sorting = word == "rowsort" ? Sorting::kRows : Sorting::kValues;
      } else if (word != "nosort") {
        (&word == words.data() ? record.types : record.label) = word;
      }
    }
  }

  bool IsBlank(size_t line) const { return line >= lines_.size() || lines_[line].empty(); }

  void ReadBody(Record& record) {
    for (; !IsBlank(next_) && lines_[next_] != "----"; ++next_) {
      // An empty line in a comment's place keeps the line numbers of errors.
      record.sql += lines_[next_].starts_with('#') ? "" : lines_[next_];
      record.sql += '\n';
    }
    if (IsBlank(next_)) return;
    // An error's message may hold single blank lines.
    for (++next_; !IsBlank(next_) || (record.expects_error && !IsBlank(next_ + 1)); ++next_) {
      if (!IsBlank(next_)) record.expected.emplace_back(lines_[next_]);
    }
    if (record.expects_error) record.error_message += Joined(record.expected, " ");
  }

  std::string path_;
  Style style_;
  int depth_;
  std::string text_;
  std::vector<std::string_view> lines_;
  size_t next_ = 0;
  std::vector<Record> records_;
};

}  // namespace

std::vector<Record> ReadRecords(const std::string& path, Style style) {
  return Reader(path, style, 0).Read();
}

}  // namespace qe::suite
