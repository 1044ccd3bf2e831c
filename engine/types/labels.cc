#include "engine/types/labels.h"

#include <algorithm>

#include "engine/base/text.h"

namespace qe {
namespace {

// Takes the first pair off `bytes`, which has one.
Label Next(std::string_view& bytes) {
  const std::string_view name = bytes.substr(0, bytes.find('\0'));
  bytes.remove_prefix(name.size() + 1);
  const std::string_view value = bytes.substr(0, bytes.find('\0'));
  bytes.remove_prefix(value.size() + 1);
  return {name, value};
}

}  // namespace

bool IsPartOfName(std::string_view label) {
  return label == kMetricName || label == "__type__" || label == "__unit__";
}

bool FitsInLabel(std::string_view text) {
  return text.find('\0') == std::string_view::npos && !FindInvalidUtf8(text);
}

Labels::Labels(std::vector<Label> labels) {
  std::ranges::sort(labels, {}, &Label::name);
  for (const Label label : labels) Append(label);
}

Labels Labels::FromBytes(std::string_view bytes) {
  Labels labels;
  labels.bytes_ = bytes;
  return labels;
}

void Labels::Append(Label label) {
  if (label.value.empty()) return;
  bytes_.append(label.name).push_back('\0');
  bytes_.append(label.value).push_back('\0');
}

std::vector<Label> Labels::pairs() const {
  std::vector<Label> pairs;
  for (std::string_view rest = bytes_; rest.size() > 1;) pairs.push_back(Next(rest));
  return pairs;
}

std::string_view Labels::Get(std::string_view name) const {
  for (std::string_view rest = bytes_; rest.size() > 1;) {
    if (const Label label = Next(rest); label.name == name) return label.value;
  }
  return {};
}

Labels Labels::With(std::string_view name, std::string_view value) const {
  std::vector<Label> labels = pairs();
  std::erase_if(labels, [&](Label label) { return label.name == name; });
  labels.push_back({name, value});
  return Labels(std::move(labels))
      .Named(is_marked() && name != kMetricName ? Naming::kMark : Naming::kKeep);
}

Labels Labels::Where(absl::FunctionRef<bool(std::string_view)> keep) const {
  Labels kept;
  kept.bytes_.reserve(bytes_.size());
  for (std::string_view rest = bytes_; rest.size() > 1;) {
    if (const Label label = Next(rest); keep(label.name)) kept.Append(label);
  }
  return is_marked() ? kept.Named(Naming::kMark) : kept;
}

Labels Labels::Named(Naming naming) const {
  if (naming == Naming::kDrop) return Where([](auto name) { return !IsPartOfName(name); });
  Labels named = *this;
  if (naming == Naming::kMark && !is_marked() &&
      std::ranges::any_of(pairs(), IsPartOfName, &Label::name)) {
    named.bytes_ += kMark;
  }
  return named;
}

Labels Labels::Unmarked() const {
  return FromBytes(std::string_view(bytes_).substr(0, bytes_.size() - (is_marked() ? 1 : 0)));
}

bool LabelGrouping::Lists(std::string_view name) const {
  return std::ranges::find(names, name) != names.end();
}

bool LabelGrouping::Keeps(std::string_view name) const {
  return excludes ? name != kMetricName && !Lists(name) : Lists(name);
}

Labels LabelGrouping::KeyOf(const Labels& labels) const {
  const Labels key = labels.Where([this](std::string_view name) { return Keeps(name); });
  return key.is_marked() ? key.Unmarked() : key;
}

}  // namespace qe
