// From text to lists of text, and back.
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/functions/string_support.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// Gives `visit` the text between the separators, or each character if the separator is empty.
void ForEachPiece(std::string_view text, std::string_view separator,
                  absl::FunctionRef<void(std::string_view)> visit) {
  while (true) {
    const size_t end = separator.empty() ? NextCharacter(text, 0) : Find(text, separator);
    visit(text.substr(0, end));
    if (end >= text.size()) return;
    text.remove_prefix(end + separator.size());
  }
}

// As in DuckDB: empty text is one empty piece.
Fault StringSplit(const Call& call, Item& result, ItemSpan args) {
  Packer pieces;
  ForEachPiece(args[0].string(), args[1].string(),
               [&](std::string_view piece) { pieces.Add(Item::Bytes(piece)); });
  return GiveNested(call, result, pieces);
}

// As in PostgreSQL: empty text has no pieces, an empty separator does not split, and a NULL one
// splits into characters. A piece that equals the third argument becomes NULL.
Fault StringToArray(const Call& call, Item& result, ItemSpan args) {
  if (args[0].is_null()) return Give(result, Item());
  const std::string text = args[0].string();
  const std::string separator = args[1].string();
  const std::string null_text = args[2].string();
  Packer pieces;
  const auto add = [&](std::string_view piece) {
    pieces.Add(!args[2].is_null() && piece == null_text ? Item() : Item::Bytes(piece));
  };
  if (!text.empty())
    separator.empty() && !args[1].is_null() ? add(text) : ForEachPiece(text, separator, add);
  return GiveNested(call, result, pieces);
}

// Joins the items of lists at any depth. A NULL item is skipped, unless there is text for it.
class ListJoiner {
 public:
  ListJoiner(const Item& separator, const Item& null_text)
      : separator_(separator.string()), null_text_(null_text.ToValue()) {}

  void Add(const Item& item, DataType type) {
    if (type.kind == TypeKind::kList) {
      for (const Item inner : Items(item)) Add(inner, type.element());
    } else if (!item.is_null() || !null_text_.is_null()) {
      if (std::exchange(has_item_, true)) text_ += separator_;
      text_ += item.is_null() ? null_text_.string() : FormatValue(item.ToValue(), type);
      RequireValueFits(text_.size());
    }
  }

  const std::string& text() const { return text_; }

 private:
  std::string separator_;
  Value null_text_;
  std::string text_;
  bool has_item_ = false;
};

Fault ArrayToString(const Call& call, Item& result, ItemSpan args) {
  if (args[0].is_null() || args[1].is_null()) return Give(result, Item());
  ListJoiner joiner(args[1], args[2]);
  joiner.Add(args[0], call.types.arguments[0]);
  return GiveBytes(call, result, joiner.text());
}

}  // namespace

std::vector<Function> SplitFunctions() {
  const DataType texts = DataType::List(kVarchar);
  return {
      Generic("string_split", {kVarchar, kVarchar}, texts, StringSplit),
      Generic("string_to_array", {kVarchar, kVarchar, kVarchar}, texts, StringToArray, NeverFails,
              Nulls::kHandled),
      Generic("array_to_string", {Shape::kAnyList, kVarchar, kVarchar}, kVarchar, ArrayToString,
              NeverFails, Nulls::kHandled),
  };
}

}  // namespace qe
