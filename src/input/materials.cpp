#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "material_keys.h"
#include "readers.h"
#include "stickslip/core/span.h"
#include "stickslip/materials/law.h"

namespace stickslip::input {
namespace {

/// For the scales of a contact, a rigid surface is so many times as stiff as any material.
constexpr double rigid_modulus = 1e6;

const MaterialKey* find_key(const MaterialLaw& law, const std::string& name) {
  const auto found = std::find_if(law.keys.begin(), law.keys.end(),
                                  [&](const MaterialKey& key) { return key.name == name; });
  return found == law.keys.end() ? nullptr : &*found;
}

/// The quoted names of the laws that have a key. Empty if none has.
std::string laws_with(const std::string& key) {
  std::vector<std::string> names;
  for (const MaterialLaw& law : material_laws()) {
    if (find_key(law, key) != nullptr) names.emplace_back(law.name);
  }
  return names.empty() ? "" : fmt::format("\"{}\"", fmt::join(names, "\" or \""));
}

Range range_of(const MaterialKey& key) {
  return {key.least, Range::unbounded, key.excludes_least};
}

class LawTable final : public MaterialTable {
 public:
  LawTable(const Table& table, const MaterialLaw& law, const Case& input)
      : table_(table), law_(law), input_(input) {}

  bool has(const std::string& key) const override { return table_.has(key); }
  bool is_list(const std::string& key) const override {
    return table_[key].value().is(Value::Kind::list);
  }
  double number(const std::string& key) const override { return checked(key, table_[key]); }
  Vector numbers(const std::string& key) const override {
    Vector values;
    for (const Entry& item : table_[key].items()) values.push_back(checked(key, item));
    return values;
  }
  std::vector<Vector> rows(const std::string& key) const override {
    std::vector<Vector> values;
    if (table_.schema().find(key)->type == Type::tables) {
      for (const Table& inner : table_.inners(key)) {
        Vector& row = values.emplace_back();
        for (const Key& column : inner.schema().keys) row.push_back(inner[column.name].number());
      }
      return values;
    }
    const Key any(key, Type::number, "");
    for (const Entry& item : table_[key].items()) {
      Vector& row = values.emplace_back();
      for (const Value& cell : item.value().items)
        row.push_back(Entry(cell, any, input_, table_.origin().subject, key).number());
    }
    return values;
  }

  std::vector<Axes::Direction> directions(const std::string& key) const override {
    return table_[key].directions();
  }

  Origin origin(const std::string& key) const override {
    return table_[key].value().about(table_.origin().subject);
  }

  [[noreturn]] void refuse_item(const std::string& key, int item,
                                const std::string& reason) const override {
    table_[key].items().at(item).fail(reason);
  }
  [[noreturn]] void refuse(const std::string& key, const std::string& reason) const override {
    table_[key].fail(reason);
  }

 private:
  /// The schema has the widest range of the laws that share a key.
  double checked(const std::string& name, const Entry& entry) const {
    const double value = entry.number();
    const MaterialKey* key = find_key(law_, name);
    if (key != nullptr && !range_of(*key).contains(value))
      entry.fail(fmt::format("must be {}, not {}.", range_of(*key).describe(), value));
    return value;
  }

  const Table& table_;
  const MaterialLaw& law_;
  const Case& input_;
};

const MaterialLaw& law_of(const Table& table) {
  for (const MaterialLaw& law : material_laws()) {
    for (const MaterialKey& key : law.keys) {
      if (key.implies_law && table.has(key.name) && !table.has("law")) return law;
    }
  }
  return material_laws()[table["law"].choice()];
}

Vec3 read_expansion(const Entry& entry, const Material& law, ModelKind kind) {
  const std::vector<Entry> items = entry.items();
  if (items.size() != 1 && (items.size() != 3 || law.needs_finite_kinematics()))
    entry.fail(
        "must be one number or, except for rubber, three: along the material's axes, also in 2D.");
  if (law.needs_finite_kinematics() && kind == ModelKind::plane_stress)
    entry.fail("is not available for rubber in plane stress. Use plane strain or 3D.");
  Vec3 expansion;
  for (int d = 0; d < 3; ++d) expansion[d] = items[d % items.size()].number();
  return expansion;
}

std::shared_ptr<const Material> read_law(const Table& table, Case& input) {
  const MaterialLaw& law = law_of(table);
  for (const Value& item : table.value().items) {
    const std::string homes = laws_with(item.key);
    if (homes.empty() || find_key(law, item.key) != nullptr) continue;
    for (const MaterialKey& key : law.keys) {
      if (key.implies_law && table.has(key.name) && !table.has("law"))
        table[item.key].fail(
            fmt::format("belongs to law = {}, but \"{}\" to \"{}\". Remove one of them.", homes,
                        key.name, law.name));
    }
    table[item.key].fail(fmt::format(
        "belongs to law = {}, not to \"{}\". Remove it, or change \"law\".", homes, law.name));
  }
  std::shared_ptr<const Material> material = law.make(LawTable(table, law, input));
  if (!material->needs_finite_kinematics()) return material;
  if (input.kinematics == Kinematics::small)
    table["law"].fail(fmt::format(
        "is \"{}\", which needs finite kinematics. Remove kinematics = \"small\" from [model].",
        law.name));
  input.finite = true;
  return material;
}

}  // namespace

std::vector<Key> material_law_keys() {
  std::vector<std::string> names;
  for (const MaterialLaw& law : material_laws()) names.emplace_back(law.name);
  std::vector<Key> keys{
      Key("law", Type::choice,
          "How its stress follows from its strain. The keys of plasticity imply it.")
          .one_of(names)
          .by_default("\"elastic\"")};
  // In the order of MaterialKey::Type.
  constexpr std::array types{Type::number,  Type::constants, Type::directions,
                             Type::numbers, Type::curve,     Type::tables};
  for (const MaterialLaw& law : material_laws()) {
    for (const MaterialKey& key : law.keys) {
      const auto known = std::find_if(keys.begin(), keys.end(),
                                      [&](const Key& other) { return other.name == key.name; });
      if (known == keys.end()) {
        keys.emplace_back(key.name, types.at(static_cast<int>(key.type)),
                          fmt::format("{} For the law {}.", key.doc, laws_with(key.name)));
        keys.back().within(range_of(key));
      } else if (key.least < known->range.low ||
                 (key.least == known->range.low && !key.excludes_least)) {
        known->within(range_of(key));
      }
    }
  }
  return keys;
}

void read_material(const Table& table, Case& input) {
  MaterialInput& material = input.materials.emplace_back();
  material.name = table["name"].text();
  material.origin = table.origin();
  material.on = table.selection("on");
  material.law = read_law(table, input);
  material.young = material.law->constants().young;
  material.poisson = material.law->constants().poisson;
  material.orthotropy = material.law->constants().orthotropy;
  if (table.has("expansion"))
    material.expansion = read_expansion(table["expansion"], *material.law, input.kind);
  if (table.has("density")) material.density = table["density"].number();
  if (rigid_modulus * material.young > input.backing.young) {
    input.backing.young = rigid_modulus * material.young;
    input.backing.density = 0;
    input.backing.law =
        material.law->is_plastic() ? hookean(material.law->constants()) : material.law;
  }
  material.porous = table.has("biot") || table.has("permeability");
  if (!material.porous)
    return table.refuse("storage",
                        "applies to a porous material. Give \"biot\" or \"permeability\" too.");
  if (input.kind == ModelKind::plane_stress && (material.orthotropy || !material.law->is_linear()))
    table.fail(fmt::format(
        "a material that is both porous and {} is not available in plane stress. Use plane strain "
        "or 3D.",
        material.orthotropy ? "orthotropic" : "nonlinear"));
  material.biot = table["biot"].number();
  if (table.has("permeability")) material.permeability = table["permeability"].number();
  material.storage = table["storage"].number();
}

}  // namespace stickslip::input
