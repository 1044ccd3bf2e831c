// LIKE with a constant pattern of text and `%`: a prefix, a suffix, and searches between them.
#include <cstring>

#include "engine/functions/string_support.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

using Bytes [[gnu::vector_size(16)]] = char;

constexpr size_t kLongText = size_t{1} << 20;

// Where `needle` ends in `text`, or npos. Tests its first and last byte at sixteen places at once.
size_t EndOfFirst(std::string_view text, std::string_view needle) {
  if (text.size() < needle.size()) return std::string_view::npos;
  if (needle.size() > sizeof(Bytes) || text.size() > kLongText) {
    const size_t found = Find(text, needle);
    return found == std::string_view::npos ? found : found + needle.size();
  }
  const size_t places = text.size() - needle.size() + 1;
  const auto is_at = [&](size_t place) {
    return std::memcmp(text.data() + place, needle.data(), needle.size()) == 0;
  };
  if (places < sizeof(Bytes)) {
    for (size_t place = 0; place < places; ++place) {
      if (text[place] == needle.front() && is_at(place)) return place + needle.size();
    }
    return std::string_view::npos;
  }
  for (size_t next = 0; next < places; next += sizeof(Bytes)) {
    const size_t begin = std::min(next, places - sizeof(Bytes));
    Bytes firsts;
    Bytes lasts;
    std::memcpy(&firsts, text.data() + begin, sizeof firsts);
    std::memcpy(&lasts, text.data() + begin + needle.size() - 1, sizeof lasts);
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>((firsts == needle.front()) &
                                                               (lasts == needle.back()));
    if ((halves[0] | halves[1]) == 0) continue;
    for (size_t half = 0; half < halves.size(); ++half) {
      for (uint64_t hits = halves[half] & 0x0101010101010101; hits != 0; hits &= hits - 1) {
        const size_t place = begin + 8 * half + std::countr_zero(hits) / 8;
        if (is_at(place)) return place + needle.size();
      }
    }
  }
  return std::string_view::npos;
}

struct Pieces {
  bool Match(std::string_view text) const {
    if (text.size() < prefix.size() + suffix.size() || !text.starts_with(prefix) ||
        !text.ends_with(suffix))
      return false;
    text = text.substr(prefix.size(), text.size() - prefix.size() - suffix.size());
    for (const std::string& needle : between) {
      const size_t end = EndOfFirst(text, needle);
      if (end == std::string_view::npos) return false;
      text.remove_prefix(end);
    }
    return true;
  }

  std::string prefix;
  std::vector<std::string> between;  // None is empty.
  std::string suffix;
};

Pieces PiecesOf(const std::string& pattern) {
  const size_t last = pattern.rfind('%');
  Pieces pieces{pattern.substr(0, pattern.find('%')), {}, pattern.substr(last + 1)};
  for (size_t begin = pieces.prefix.size() + 1, end = 0; begin <= last; begin = end + 1) {
    end = pattern.find('%', begin);
    if (end > begin) pieces.between.push_back(pattern.substr(begin, end - begin));
  }
  return pieces;
}

}  // namespace

bool IsPlainLike(const ScalarExpr& call) {
  if (call.AsApplication()->function->name != "like") return false;
  const Value* pattern = call.arg(1).AsLiteral();
  return pattern != nullptr && !pattern->is_null() &&
         pattern->string().find('%') != std::string::npos &&
         pattern->string().find_first_of("_\\") == std::string::npos;
}

ExpressionPtr MakePlainLike(const Node& node, ExpressionPtr text) {
  return MakeExpression(
      node, [text = std::move(text),
             pieces = PiecesOf(node.expr.arg(1).AsLiteral()->string())](Batch& batch) {
        const Vector texts = text->Evaluate(batch);
        auto* matches = batch.arena().Allocate<uint8_t>(batch.rows());
        for (size_t row = 0; row < batch.rows(); ++row)
          matches[row] = !texts.IsNull(row) && pieces.Match(texts.as<StringRef>()[row].view());
        return Vector{Representation::kByte, matches, texts.nulls, texts.errors};
      });
}

}  // namespace qe::vectorized
