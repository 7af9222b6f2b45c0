#include <boost/algorithm/string/predicate.hpp>

#include "document.h"

namespace stickslip::input {
namespace {

using Kind = Value::Kind;

/// The words that a key takes besides names and expressions.
std::vector<std::string> keywords_of(const Key& key) {
  if (key.type == Type::motion || key.type == Type::rigid_motion || key.type == Type::history)
    return {"hold", "free"};
  return key.choices;
}

class Folding {
 public:
  Folding(const Value& document, SchemaOf schema_for)
      : parameters_(document.find("parameters")), schema_for_(schema_for) {}

  void fold_table(Value& table, const Schema& schema) const {
    for (Value& item : table.items) {
      const Key* key = schema.find(item.key);
      if (key == nullptr) continue;
      if (key->name == "set") {
        for (Value& target : item.items) {
          for (Value& change : target.items) fold_word(change, {"hold", "free"}, true);
        }
      } else if (key->name == "friction" && item.is(Kind::table) && schema.name == "contact") {
        fold_table(item, schema_for_("friction"));
      } else if (key->type == Type::flag && item.origin.line == 0) {
        fold_word(item, {"true", "false"}, false);
        item.flag = item.flag || item.is_word("true");
        if (item.is_word("true") || item.is_word("false")) item.kind = Kind::flag;
      } else {
        fold_word(item, keywords_of(*key), key->choices.empty());
      }
    }
  }

  void fold_document(Value& document) const {
    for (Value& entry : document.items) {
      const Key* key = schema_for_("").find(entry.key);
      if (key == nullptr || entry.key == "parameters") continue;
      if (key->type == Type::table) fold_table(entry, schema_for_(entry.key));
      if (key->type != Type::tables) continue;
      for (Value& table : entry.items) fold_table(table, schema_for_(entry.key));
    }
  }

 private:
  void fold_word(Value& value, const std::vector<std::string>& words, bool may_be_parameter) const {
    if (!value.is(Kind::text)) return;
    for (const std::string& word : words) {
      if (value.text == word || !boost::iequals(value.text, word)) continue;
      if (!may_be_parameter || parameters_ == nullptr || parameters_->find(value.text) == nullptr)
        value.text = word;
    }
  }

  const Value* parameters_;
  SchemaOf schema_for_;
};

}  // namespace

void fold_keywords(Value& document, SchemaOf schema_for) {
  Folding(document, schema_for).fold_document(document);
}

}  // namespace stickslip::input
