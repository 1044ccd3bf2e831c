// The functions of BLOBs: encodings and digests. Those that read bytes take text as its UTF-8.
#include <md5.h>
#include <sha1.h>
#include <sha2.h>

#include <array>

#include "absl/strings/escaping.h"

#include "engine/base/text.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/binary_text.h"

namespace qe {
namespace {

Fault EncodeBytes(const Call& call, Item& result, ItemSpan args) {
  const std::string encoding = args[1].string();
  if (encoding == "hex") return GiveBytes(call, result, FormatHex(args[0].string()));
  if (encoding != "base64" && encoding != "base64pad") return Fault::kUnknownMethod;
  std::string text = absl::Base64Escape(args[0].string());
  if (encoding == "base64") std::erase(text, '=');
  return GiveBytes(call, result, text);
}

Fault DecodeBytes(const Call& call, Item& result, ItemSpan args) {
  const std::string encoding = args[1].string();
  std::optional<std::string> bytes = "";
  if (encoding == "hex") {
    bytes = ParseHex(args[0].string());
  } else if (encoding != "base64" && encoding != "base64pad") {
    return Fault::kUnknownMethod;
  } else if (!absl::Base64Unescape(args[0].string(), &*bytes)) {
    bytes.reset();
  }
  return bytes ? GiveBytes(call, result, *bytes) : Fault::kMalformedText;
}

Fault SameBytes(const Call&, Item& result, ItemSpan args) { return Give(result, args[0]); }

Fault BytesAsText(const Call&, Item& result, ItemSpan args) {
  result = args[0];
  return FindInvalidUtf8(args[0].string()) ? Fault::kInvalidArgument : Fault::kNone;
}

Fault CountBytes(const Call&, Item& result, ItemSpan args) {
  std::string scratch;
  return Give(result, Item::Integer(args[0].bytes(scratch).size()));
}

Fault ConcatBytes(const Call& call, Item& result, ItemSpan args) {
  return GiveBytes(call, result, args[0].string() + args[1].string());
}

Fault Digest(const Call& call, Item& result, ItemSpan args) {
  const std::string algorithm = args[1].string();
  const auto hash = algorithm == "md5"      ? MD5Data
                    : algorithm == "sha1"   ? SHA1Data
                    : algorithm == "sha256" ? SHA256Data
                    : algorithm == "sha384" ? SHA384Data
                    : algorithm == "sha512" ? SHA512Data
                                            : nullptr;
  if (hash == nullptr) return Fault::kUnknownMethod;
  const std::string bytes = args[0].string();
  std::array<char, SHA512_DIGEST_STRING_LENGTH> digits{};
  return GiveBytes(
      call, result,
      *ParseHex(hash(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), digits.data())));
}

}  // namespace

std::vector<Function> BinaryFunctions() {
  std::vector<Function> functions = {
      Generic("encode", {kVarchar}, kBlob, SameBytes),
      Generic("decode", {kBlob}, kVarchar, BytesAsText, MayFail),
      Generic("decode", {kVarchar, kVarchar}, kBlob, DecodeBytes, MayFail),
      Generic("octet_length", {kBlob}, kBigint, CountBytes),
      Generic("||", {kBlob, kBlob}, kBlob, ConcatBytes),
  };
  for (const DataType bytes : {kVarchar, kBlob}) {
    functions.push_back(Generic("encode", {bytes, kVarchar}, kVarchar, EncodeBytes, MayFail));
    functions.push_back(Generic("digest", {bytes, kVarchar}, kBlob, Digest, MayFail));
  }
  return functions;
}

}  // namespace qe
