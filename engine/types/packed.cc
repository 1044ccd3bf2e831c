#include "engine/types/packed.h"

#include <algorithm>

#include "engine/types/interval.h"

namespace qe {
namespace {

constexpr char kEndTag = 0x00;
constexpr char kEscapeByte = 0x01;
// An integer of n bytes has this tag plus n, or minus n if it is negative.
constexpr uint8_t kZeroTag = 0x20;
constexpr uint8_t kDoubleTag = 0x40;
constexpr uint8_t kBytesTag = 0x50;
constexpr uint8_t kNestedTag = 0x60;
constexpr uint8_t kNullTag = 0xFF;

constexpr uint64_t kSignBit = uint64_t{1} << 63;

size_t IntegerSize(uint8_t tag) { return tag < kZeroTag ? kZeroTag - tag : tag - kZeroTag; }

UInt128 ReadHighestFirst(std::string_view bytes, UInt128 fill) {
  for (const char byte : bytes) fill = fill << 8 | static_cast<uint8_t>(byte);
  return fill;
}

void AppendHighestFirst(UInt128 bits, size_t size, std::string& packed) {
  while (size-- > 0) packed += static_cast<char>(bits >> 8 * size);
}

// The bytes that the first item takes.
size_t SizeOfFirstItem(std::string_view packed) {
  size_t at = 0;
  int open = 0;
  do {
    const auto tag = static_cast<uint8_t>(packed[at++]);
    if (tag == kEndTag) {
      --open;
    } else if (tag == kNestedTag) {
      ++open;
    } else if (tag == kBytesTag) {
      at = packed.find(kEndTag, at) + 1;
    } else if (tag != kNullTag) {
      at += tag == kDoubleTag ? sizeof(double) : IntegerSize(tag);
    }
  } while (open > 0);
  return at;
}

}  // namespace

Item Item::Of(const Value& value, DataType type) {
  if (value.is_null()) return {};
  switch (TraitsOf(type.kind).storage) {
    case Storage::kInteger: return Integer(value.integer());
    case Storage::kDouble: return Double(value.real());
    case Storage::kBytes: break;
  }
  return IsNested(type) ? Nested(value.string()) : Bytes(value.string());
}

std::string_view Item::bytes(std::string& scratch) const {
  if (form_ != Form::kEscapedBytes) return bytes_;
  scratch.clear();
  for (size_t at = 0; at < bytes_.size(); ++at)
    scratch += bytes_[at] == kEscapeByte ? static_cast<char>(bytes_[++at] - 1) : bytes_[at];
  return scratch;
}

std::string Item::string() const {
  std::string scratch;
  return std::string(bytes(scratch));
}

Value Item::ToValue() const {
  switch (form_) {
    case Form::kNull: return {};
    case Form::kInteger: return Value::Integer(integer());
    case Form::kDouble: return Value::Double(real());
    case Form::kBytes:
    case Form::kEscapedBytes:
    case Form::kNested: break;
  }
  return Value::String(string());
}

std::string_view Items::Skip() {
  const std::string_view item = rest_.substr(0, SizeOfFirstItem(rest_));
  rest_.remove_prefix(item.size());
  return item;
}

Item Items::Take() {
  const auto tag = static_cast<uint8_t>(rest_[0]);
  std::string_view payload = Skip().substr(1);
  if (tag == kNullTag) return {};
  if (tag == kDoubleTag) {
    const auto bits = static_cast<uint64_t>(ReadHighestFirst(payload, 0));
    return Item::Double(std::bit_cast<double>((bits & kSignBit) != 0 ? bits ^ kSignBit : ~bits));
  }
  if (tag < kDoubleTag)
    return Item::Integer(
        static_cast<Int128>(ReadHighestFirst(payload, tag < kZeroTag ? ~UInt128{0} : 0)));
  payload.remove_suffix(1);
  if (tag == kNestedTag) return Item::Nested(payload);
  const bool is_escaped = payload.find(kEscapeByte) != std::string_view::npos;
  return {is_escaped ? Item::Form::kEscapedBytes : Item::Form::kBytes, 0, payload};
}

size_t Items::Count() const {
  size_t count = 0;
  for (Items rest = *this; !rest.empty(); rest.Skip()) ++count;
  return count;
}

Item Items::At(size_t index) const {
  Items rest = *this;
  for (; index > 0 && !rest.empty(); --index) rest.Skip();
  return rest.empty() ? Item() : rest.Take();
}

std::vector<Item> Items::ToVector() const {
  std::vector<Item> items;
  for (Items rest = *this; !rest.empty();) items.push_back(rest.Take());
  return items;
}

void Packer::Open() { packed_ += static_cast<char>(kNestedTag); }
void Packer::Close() { packed_ += kEndTag; }

// A negative integer drops its leading FF bytes, as a positive one drops its zeros. It keeps at
// least one byte, so that its tag shows its sign.
void Packer::AddInteger(Int128 value) {
  size_t size = value < 0 ? 1 : 0;
  for (UInt128 rest = static_cast<UInt128>(value < 0 ? ~value : value) >> 8 * size; rest != 0;
       rest >>= 8)
    ++size;
  packed_ += static_cast<char>(value < 0 ? kZeroTag - size : kZeroTag + size);
  AppendHighestFirst(value, size, packed_);
}

void Packer::AddBytes(std::string_view bytes) {
  const auto needs_escape = [](char byte) { return byte == kEndTag || byte == kEscapeByte; };
  while (true) {
    const size_t plain = std::ranges::find_if(bytes, needs_escape) - bytes.begin();
    packed_ += bytes.substr(0, plain);
    if (plain == bytes.size()) return;
    packed_ += {kEscapeByte, static_cast<char>(bytes[plain] + 1)};
    bytes.remove_prefix(plain + 1);
  }
}

void Packer::Add(const Item& item) {
  switch (item.form_) {
    case Item::Form::kNull: packed_ += static_cast<char>(kNullTag); return;
    case Item::Form::kInteger: return AddInteger(item.integer());
    case Item::Form::kDouble: {
      // Which NaN an operation returns depends on the processor, so all of them become one.
      const double real = item.real();
      const auto bits = std::bit_cast<uint64_t>(real != real ? CanonicalDouble(real) : real);
      packed_ += static_cast<char>(kDoubleTag);
      return AppendHighestFirst((bits & kSignBit) != 0 ? ~bits : bits ^ kSignBit, sizeof bits,
                                packed_);
    }
    case Item::Form::kBytes:
      packed_ += static_cast<char>(kBytesTag);
      AddBytes(item.bytes_);
      break;
    case Item::Form::kEscapedBytes:
      packed_ += static_cast<char>(kBytesTag);
      packed_ += item.bytes_;
      break;
    case Item::Form::kNested:
      Open();
      packed_ += item.bytes_;
      break;
  }
  Close();
}

void AddCanonical(const Item& item, DataType type, Packer& packer) {
  if (item.is_null() || EqualMeansSame(type)) return packer.Add(item);
  if (type == kDouble) return packer.Add(Item::Double(CanonicalDouble(item.real())));
  if (type == kInterval)
    return packer.Add(Item::Integer(Interval::Unpack(item.integer()).Canonical().Pack()));
  packer.Open();
  size_t index = 0;
  for (const Item& child : Items(item)) AddCanonical(child, TypeOfItem(type, index++), packer);
  packer.Close();
}

std::string KeyOf(const Item& item, DataType type) {
  Packer packer;
  AddCanonical(item, type, packer);
  return std::move(packer).Take();
}

}  // namespace qe
