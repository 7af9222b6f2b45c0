#include "stickslip/core/archive.h"

#include <stdexcept>

namespace stickslip {
namespace {

template <class Values>
void copy_entry(std::map<std::string, Values>& entries, const std::string& name, Values& values,
                bool restores) {
  if (!restores) {
    entries[name] = values;
  } else if (const auto entry = entries.find(name); entry != entries.end()) {
    values = entry->second;
  }
}

}  // namespace

Archive Archive::operator[](const std::string& part) const {
  Archive inner = *this;
  inner.prefix_ += part + '/';
  return inner;
}

Archive Archive::spread(const ListOrder& order) const {
  Archive by_parts = *this;
  by_parts.order_ = &order;
  return by_parts;
}

std::string Archive::next_word(std::istream& words) {
  std::string word;
  if (!(words >> word)) throw std::logic_error("a value in a checkpoint has no name.");
  return word;
}

// Up to format 3 such a list is among the numbers, so the root's run is all of it.
bool Archive::serialize_run(const std::string& name, Vector& run) const {
  const std::string key = prefix_ + name;
  if (!restores()) {
    state_->runs[key] = run;
    return true;
  }
  const auto& lists = state_->runs.count(key) > 0 ? state_->runs : state_->numbers;
  const auto found = lists.find(key);
  if (comm_.max(found != lists.end() ? 1 : 0) == 0) return false;
  run = found != lists.end() ? found->second : Vector();
  return true;
}

void Archive::serialize_list(const std::string& name, Vector& numbers, int width) const {
  if (order_ != nullptr) return order_->serialize(*this, name, numbers, width);
  if (comm_.root()) copy_entry(state_->numbers, prefix_ + name, numbers, restores());
  if (restores()) comm_.broadcast(numbers);
}

void Archive::serialize_one(const std::string& name, std::vector<std::string>& texts) const {
  if (comm_.root()) copy_entry(state_->texts, prefix_ + name, texts, restores());
  if (!restores()) return;
  std::vector<std::size_t> lengths;
  std::string joined;
  for (const std::string& text : texts) {
    lengths.push_back(text.size());
    joined += text;
  }
  comm_.broadcast(lengths);
  comm_.broadcast(joined);
  texts.clear();
  std::size_t start = 0;
  for (const std::size_t length : lengths) {
    texts.push_back(joined.substr(start, length));
    start += length;
  }
}

void Archive::serialize_one(const std::string& name, std::string& text) const {
  std::vector<std::string> texts{text};
  serialize_one(name, texts);
  text = texts.at(0);
}

}  // namespace stickslip
