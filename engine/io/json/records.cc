#include "engine/io/json/records.h"

#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/watch.h"
#include "engine/io/json/cursor.h"

namespace qe {
namespace {

// Walks over records. `Text` is a string_view or a TextCursor. Its methods throw TextFault.
template <typename Text>
class JsonWalk {
 public:
  // No value is followed past `bound`.
  JsonWalk(Text& text, size_t at, size_t bound) : text_(text), at_(at), bound_(bound) {}

  size_t position() const { return at_; }
  bool has_one_record_a_line() const { return has_one_record_a_line_; }

  // These two pass over white space first.
  bool Sees(char c) {
    for (; at_ < text_.size() && IsSpace(text_[at_]); ++at_) is_on_new_line_ |= text_[at_] == '\n';
    return at_ < text_.size() && text_[at_] == c;
  }
  bool Accept(char c) {
    if (!Sees(c)) return false;
    ++at_;
    has_one_record_a_line_ = false;
    return true;
  }

  // Passes over the object or array that starts here.
  void SkipValue() {
    int depth = 0;
    for (size_t at = at_; at < bound_; ++at) {
      const char c = text_[at];
      if (c == '"') {
        at = ClosingQuote(at);
      } else if (c == '\n') {
        has_one_record_a_line_ = false;
      } else if (c == '{' || c == '[') {
        if (++depth > kMaxNesting) throw TextFault{at, at + 1, "values nest too deep here"};
      } else if ((c == '}' || c == ']') && --depth == 0) {
        at_ = at + 1;
        is_on_new_line_ = false;
        return;
      }
    }
    throw TextFault{at_, at_ + 1, "this object is never closed"};
  }

  // Stops at the first record that starts at or after `limit`, or else at the end of the text.
  // Returns how many it passed.
  size_t SkipRecords(size_t limit, bool is_array) {
    size_t records = 0;
    while (Sees('{')) {
      has_one_record_a_line_ &= is_on_new_line_;
      if (at_ >= limit) return records;
      SkipValue();
      ++records;
      if (!Accept(',') && is_array) break;
    }
    const size_t last = at_;
    const bool is_closed = is_array && Accept(']');
    if (Sees(0); at_ < text_.size()) {
      throw TextFault{
          at_, at_ + 1,
          is_closed ? "text follows the array" : "expected a JSON object for the next row"};
    }
    if (is_array && !is_closed) throw TextFault{last, last, "the file ends before its array does"};
    return records;
  }

 private:
  size_t ClosingQuote(size_t open) {
    for (size_t at = open + 1; at < bound_; ++at) {
      const char c = text_[at];
      if (c == '"') return at;
      if (c == '\n') break;
      if (c != '\\') continue;
      ++at;
      if (at < bound_ && text_[at] == '\n') has_one_record_a_line_ = false;
    }
    throw TextFault{open, open + 1, "this string is never closed"};
  }

  Text& text_;
  size_t at_;
  size_t bound_;
  bool is_on_new_line_ = true;
  bool has_one_record_a_line_ = true;
};

struct WalkedChunk {
  JsonStretch records;
  bool has_one_record_a_line;
};

WalkedChunk WalkChunk(TextCursor& text, size_t begin, size_t limit, size_t bound, bool is_array) {
  JsonWalk walk(text, begin, bound);
  walk.SkipRecords(limit, is_array);
  return {{begin, walk.position()}, walk.has_one_record_a_line()};
}

// Empty if the guess leads nowhere, or only further than `bound`.
std::optional<WalkedChunk> WalkOnGuess(TextCursor& text, size_t at, size_t limit, size_t bound,
                                       bool is_array) try {
  for (bool starts_line = text[at - 1] == '\n'; at < limit; ++at) {
    const char c = text[at];
    if (starts_line && c == '{') return WalkChunk(text, at, limit, bound, is_array);
    starts_line = c == '\n' || (starts_line && IsSpace(c));
  }
  return std::nullopt;
} catch (const TextFault&) {
  return std::nullopt;
}

}  // namespace

JsonChunks CutJsonRecords(const FileText& text, size_t chunk_bytes, ThreadPool& pool) {
  TextCursor cursor(text);
  JsonWalk start(cursor, 0, text.size());
  const bool is_array = start.Accept('[');
  start.Sees('{');
  const size_t first = start.position();
  const auto cut = [&](size_t i) { return std::min(first + i * chunk_bytes, text.size()); };

  std::vector<std::optional<WalkedChunk>> walked((text.size() - first) / chunk_bytes + 1);
  pool.ForEach(walked.size(), [&](size_t i, size_t /*worker*/) {
    TextCursor own(text);
    if (i > 0) {
      walked[i] = WalkOnGuess(own, cut(i), cut(i + 1), cut(i + 2), is_array);
    } else {
      walked[i] = WalkChunk(own, first, cut(1), text.size(), is_array);
    }
  });

  JsonChunks found{.has_one_record_a_line = !is_array};
  for (size_t i = 0, begin = first; begin < text.size(); ++i) {
    if (begin >= cut(i + 1)) continue;
    if (!walked[i] || walked[i]->records.begin != begin)
      walked[i] = WalkChunk(cursor, begin, cut(i + 1), text.size(), is_array);
    found.chunks.push_back(walked[i]->records);
    found.has_one_record_a_line &= walked[i]->has_one_record_a_line;
    begin = walked[i]->records.end;
  }
  return found;
}

std::optional<JsonChunks> CutJsonLines(const FileText& text, size_t chunk_bytes,
                                       size_t longest_line) {
  JsonChunks found;
  TextCursor cursor(text);
  for (size_t begin = 0; begin < text.size(); begin = found.chunks.back().end) {
    size_t end = std::min(begin + chunk_bytes, text.size());
    for (const size_t last = end + longest_line; end < text.size() && cursor[end - 1] != '\n';
         ++end) {
      if (end == last) return std::nullopt;
    }
    found.chunks.push_back({begin, end});
  }
  return found;
}

bool StartsWithArray(const FileText& text) {
  TextCursor cursor(text);
  return JsonWalk(cursor, 0, text.size()).Sees('[');
}

std::optional<JsonStretch> NextJsonRecord(std::string_view chunk, size_t at,
                                          bool has_one_record_a_line) {
  Checkpoint();
  if (!has_one_record_a_line) {
    at = chunk.find('{', at);
    if (at == std::string_view::npos) return std::nullopt;
    return JsonStretch{at, at + JsonCursor(chunk.substr(at), at).Skip().size()};
  }
  while (at < chunk.size() && IsSpace(chunk[at])) ++at;
  if (at == chunk.size()) return std::nullopt;
  return JsonStretch{at, at + Trim(chunk.substr(at, chunk.find('\n', at) - at)).size()};
}

bool IsOneJsonObject(std::string_view text) {
  return JsonWalk(text, 0, text.size()).SkipRecords(text.size(), /*is_array=*/false) == 1;
}

}  // namespace qe
