#include "engine/sql/parsing/file_call.h"

#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

using Shape = FileOption::Shape;

// Each function, and the format that it reads.
constexpr auto kReaders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"read_csv", "csv"},
    {"read_csv_auto", "csv"},
    {"read_json", "json"},
    {"read_json_auto", "json"},
    {"read_ndjson", "json"},
    {"read_parquet", "parquet"},
});

std::string_view FormatOfCall(const TokenStream& tokens) {
  for (const auto& [function, format] : kReaders) {
    if (tokens.Sees(function) && tokens.Sees("(", 1)) return format;
  }
  return "";
}

Expr ParseLiteral(TokenStream& tokens) {
  const Token& token = tokens.Peek();
  if (tokens.Accept("TRUE") || tokens.Accept("FALSE"))
    return {ExprKind::kBoolean, token.span, Uppercase(token.text)};
  if (token.kind != TokenKind::kString && token.kind != TokenKind::kNumber)
    tokens.FailExpecting("a string, a number, TRUE or FALSE");
  tokens.Take();
  return {token.kind == TokenKind::kString ? ExprKind::kString : ExprKind::kNumber, token.span,
          token.text};
}

Expr ParsePathLiteral(TokenStream& tokens) {
  if (tokens.Peek().kind != TokenKind::kString)
    tokens.FailExpecting("a file's path in single quotes");
  return ParseLiteral(tokens);
}

// A column and its type. Either may be written as a string.
void ParseEntry(TokenStream& tokens, FileOption& option) {
  option.keys.push_back(tokens.Peek().kind == TokenKind::kString
                            ? tokens.Take().text
                            : tokens.ExpectNameOrKeyword("a column name").text);
  tokens.Expect(":");
  const Span first = tokens.Peek().span;
  std::string type =
      tokens.Peek().kind == TokenKind::kString ? tokens.Take().text : NameOf(tokens.ExpectType());
  option.values.push_back({ExprKind::kString, tokens.Since(first), std::move(type)});
}

FileOption ParseOption(TokenStream& tokens) {
  FileOption option{tokens.ExpectNameOrKeyword("an option's name")};
  if (!tokens.Accept("=>") && !tokens.Accept(":=")) tokens.Expect("=");
  if (tokens.Accept("[")) {
    option.shape = Shape::kList;
    if (!tokens.Sees("]"))
      option.values = tokens.CommaSeparated([&] { return ParseLiteral(tokens); });
    tokens.Expect("]");
  } else if (tokens.Accept("{")) {
    option.shape = Shape::kMap;
    do {
      ParseEntry(tokens, option);
    } while (tokens.Accept(","));
    tokens.Expect("}");
  } else {
    option.values = {ParseLiteral(tokens)};
  }
  return option;
}

std::string FormatOption(const FileOption& option) {
  std::string values;
  for (size_t i = 0; i < option.values.size(); ++i) {
    if (i > 0) values += ", ";
    if (option.shape == Shape::kMap) values += Quote(option.keys[i], '\'') + ": ";
    values += FormatExpr(option.values[i]);
  }
  if (option.shape == Shape::kList) values = '[' + values + ']';
  if (option.shape == Shape::kMap) values = '{' + values + '}';
  return fmt::format(", {} = {}", FormatName(option.name), values);
}

void BindOption(const FileOption& option, FileOptions& options) {
  if (option.values.empty()) options.Set(option.name.text, "");
  for (size_t i = 0; i < option.values.size(); ++i) {
    const std::string key = option.shape == Shape::kMap ? option.keys[i] + ':' : "";
    options.Set(option.name.text, key + option.values[i].text);
  }
}

}  // namespace

bool SeesFileCall(const TokenStream& tokens) { return !FormatOfCall(tokens).empty(); }

TableRef ParseFileCall(TokenStream& tokens) {
  TableRef table{.kind = TableKind::kFile, .reader = std::string(FormatOfCall(tokens))};
  tokens.Take();
  tokens.Expect("(");
  const bool is_list = tokens.Accept("[");
  const Expr path = ParsePathLiteral(tokens);
  table.name = {path.text, true, path.span};
  while (is_list && tokens.Accept(",")) table.args.push_back(ParsePathLiteral(tokens));
  if (is_list) tokens.Expect("]");
  while (tokens.Accept(",")) table.options.push_back(ParseOption(tokens));
  tokens.Expect(")");
  return table;
}

std::string FormatFile(const TableRef& table) {
  std::string path = Quote(table.name.text, '\'');
  if (table.reader.empty()) return path;
  for (const Expr& more : table.args) path += ", " + FormatExpr(more);
  if (!table.args.empty()) path = '[' + path + ']';
  return fmt::format("read_{}({}{})", table.reader, path, Joined(table.options, "", FormatOption));
}

FileSource BindFile(const TableRef& table) {
  FileSource source{table.name.text};
  for (const Expr& more : table.args) source.more_paths.push_back(more.text);
  if (!table.reader.empty()) source.options.Set("format", table.reader);
  for (const FileOption& option : table.options) {
    try {
      BindOption(option, source.options);
    } catch (const Error& error) {
      throw error.OrAt(option.name.span);
    }
  }
  return source;
}

}  // namespace qe::sql
