#include "tools/shell/completion.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/base/text.h"
#include "engine/sql/binding/binder.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::tools {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"ALTER",    "BETWEEN", "CASE",         "COPY",      "CREATE",  "DELETE", "DESCRIBE",
     "DISTINCT", "DROP",    "EXCEPT",       "EXISTS",    "EXPLAIN", "FROM",   "GROUP BY",
     "HAVING",   "INSERT",  "INTERSECT",    "JOIN",      "LEFT",    "LIMIT",  "OFFSET",
     "ORDER BY", "OVER",    "PARTITION BY", "RECURSIVE", "SELECT",  "TABLE",  "UNION",
     "UPDATE",   "VALUES",  "VIEW",         "WHERE",     "WITH"});

// A name or a string. Unlike the lexer's tokens, the last may be unfinished.
struct Word {
  size_t begin;
  size_t end;
  char quote;  // 0 if it has none.
  std::string text;
};

std::vector<Word> WordsOf(std::string_view text) {
  std::vector<Word> words;
  for (size_t at = 0; at < text.size();) {
    const char first = text[at];
    Word word{at, at, first == '"' || first == '\'' ? first : '\0'};
    if (word.quote != 0) {
      for (++at; at < text.size(); word.text += text[at++]) {
        if (text[at] != first) continue;
        ++at;  // A doubled quote stands for one.
        if (at == text.size() || text[at] != first) break;
      }
    } else {
      while (at < text.size() && IsNamePart(text[at])) word.text += text[at++];
    }
    word.end = at;
    if (word.end > word.begin) {
      words.push_back(std::move(word));
    } else {
      ++at;
    }
  }
  return words;
}

std::set<std::string> PathsFrom(const std::string& typed) {
  namespace fs = std::filesystem;
  const std::string folder = typed.substr(0, typed.rfind('/') + 1);
  std::set<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != end(entry); entry.increment(error)) {
    const std::string path = folder + entry->path().filename().string();
    if (!path.starts_with(typed) || FindInvalidUtf8(path)) continue;
    std::error_code unknown;
    std::string quoted = Quote(path, '\'');
    if (entry->is_directory(unknown)) quoted.back() = '/';
    paths.insert(std::move(quoted));
  }
  return paths;
}

// The tables that the statement names, or else all of them, spelled as FROM takes them.
std::set<std::string> TablesInView(const Session& session, const std::vector<Word>& words) {
  std::set<std::string> all;
  std::set<std::string> named;
  for (const std::string& table : session.TableNames()) {
    all.insert(Quote(table, '"'));
    if (std::ranges::any_of(words, [&](const Word& word) {
          return word.quote != '\'' && EqualsIgnoringCase(word.text, table);
        })) {
      named.insert(Quote(table, '"'));
    }
  }
  for (const Word& word : words) {
    // Reading a pipe would use it up.
    std::error_code unknown;
    if (word.quote == '\'' && std::filesystem::is_regular_file(word.text, unknown))
      named.insert(Quote(word.text, '\''));
  }
  return named.empty() ? all : named;
}

std::vector<std::string> ColumnNames(Session& session, const std::set<std::string>& tables) {
  std::vector<std::string> names;
  const WatchedWork watched = session.Watch();
  for (const std::string& table : tables) {
    const auto query = session.BindOrApply({"<completion>", "SELECT * FROM " + table});
    if (!query.ok()) continue;
    for (const Column& column : (*query)->plan.root->columns()) names.push_back(column.name());
  }
  return names;
}

bool NeedsQuotes(const std::string& name) {
  return name.empty() || !IsNameStart(name[0]) || !std::ranges::all_of(name, IsNamePart) ||
         sql::IsReserved(name);
}

std::set<std::string> NamesFrom(Session& session, const std::vector<Word>& words, const Word& typed,
                                bool after_dot) {
  const auto fits = [&](std::string_view name) {
    return EqualsIgnoringCase(name.substr(0, typed.text.size()), typed.text);
  };
  const auto before = std::ranges::find_if(
      words.rbegin(), words.rend(), [&](const Word& word) { return word.end < typed.begin; });
  const std::string keyword = before == words.rend() ? "" : Uppercase(before->text);
  const bool wants_table = !after_dot && (keyword == "FROM" || keyword == "JOIN" ||
                                          keyword == "DESCRIBE" || keyword == "INTO");
  std::vector<std::string> names;
  if (!wants_table && !keyword.empty()) names = ColumnNames(session, TablesInView(session, words));
  if (!after_dot && !keyword.empty())
    std::ranges::move(session.TableNames(), std::back_inserter(names));

  std::set<std::string> found;
  for (const std::string& name : names) {
    if (fits(name)) found.insert(typed.quote != 0 || NeedsQuotes(name) ? Quote(name, '"') : name);
  }
  if (!found.empty() || after_dot || wants_table || typed.quote != 0) return found;
  for (const std::string_view word : kKeywords) {
    if (fits(word)) found.emplace(word);
  }
  if (!found.empty()) return found;
  for (const std::string& function : sql::FunctionNames()) {
    if (fits(function)) found.insert(function + '(');
  }
  return found;
}

}  // namespace

Completions CompleteSql(Session& session, std::string_view statement, size_t cursor) {
  const std::vector<Word> so_far = WordsOf(statement.substr(0, cursor));
  const Word typed =
      !so_far.empty() && so_far.back().end == cursor ? so_far.back() : Word{cursor, cursor};
  const bool after_dot = typed.begin > 0 && statement[typed.begin - 1] == '.';
  std::vector<Word> others = WordsOf(statement);
  std::erase_if(others, [&](const Word& word) { return word.begin == typed.begin; });
  const std::set<std::string> words =
      typed.quote == '\'' ? PathsFrom(typed.text) : NamesFrom(session, others, typed, after_dot);
  return {typed.begin, {words.begin(), words.end()}};
}

}  // namespace qe::tools
