#include "interactions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace stickslip {
namespace {

/// Whether a stiffness per area gives under 1 % of what a layer of the material gives.
bool is_penalty(double slope, double modulus, double depth) {
  return 0.01 * slope * depth >= modulus;
}

class LawWriter {
 public:
  LawWriter(Importer& importer, const Importer::Cards& cards, const ContactScales& scales,
            Draft::Table& table)
      : importer_(importer), cards_(cards), scales_(scales), table_(table) {}

  const Card* take(const std::string& keyword) const {
    return importer_.take_first(cards_, keyword);
  }

  /// CalculiX's further fields are a slight tension and a distance that help it to converge.
  void add_behaviour(const Card& card) {
    const std::string law = card.choice("PRESSURE-OVERCLOSURE");
    DataLines data(importer_.deck, card);
    const bool has_data = data.next();
    double slope = 0;
    if (law == "TABULAR") {
      add_curve(card);
    } else if (law == "EXPONENTIAL") {
      if (!has_data || !is_penalty(data.real(1) / data.real(0), scales_.young, scales_.depth))
        importer_.leave_out(card, "a soft EXPONENTIAL law", "make it LINEAR");
    } else if (has_data &&
               (law == "LINEAR" || law == "TIED" || (law == "HARD" && card.options.size() == 1))) {
      slope = data.real(0);  // which CalculiX reads under HARD too
      if (data.size() > 3 || data.next()) importer_.leave_out(card, "data after the slope");
    }
    if (slope > 0 &&
        !is_penalty(slope, scales_.young, law == "TIED" ? scales_.depth : scales_.width))
      add_compliance(card, "stiffness", slope, law == "TIED");
    if (card.has("NOSEPARATION")) inseparable_ = &card;
  }

  /// In the first step and in those that change it.
  void add_friction(const std::map<int, const Card*>& cards, bool is_tied) {
    std::vector<std::string> coefficients(importer_.steps.size(), "0");
    std::set<double> stick_slopes;
    double before = 0;
    for (const auto& [step, card] : cards) {
      DataLines data(importer_.deck, *card);
      const bool is_rough = card->has("ROUGH");
      if (!is_understood(*card) || (!data.next() && !is_rough)) continue;
      if (card->has("EXPONENTIALDECAY")) return add_decay(*card, data, cards.size());
      const double friction = is_rough ? 0 : data.real(0);
      if (friction > 0 || is_tied) stick_slopes.insert(soft_stick_slope(data));
      if (data[0] == "0" && data.real(1) > 0 && data[1].find_first_of(".eEdD") == std::string::npos)
        data.fail("this looks like a decimal comma. Write numbers with a decimal point.");
      if (data.next()) importer_.leave_out(*card, "a coefficient that varies");
      std::fill(coefficients.begin() + std::max(step, 0), coefficients.end(),
                is_rough ? "\"rough\"" : toml_number(friction));
      const Importer::Step& about = importer_.steps[std::max(step, 0)];
      if (step >= 0 && !is_rough && before != friction && about.ramps_loads &&
          !importer_.follows_calculix(*card, "a change, which Abaqus ramps"))
        coefficients[step] = toml_string(
            fmt::format("{1} * min(step_time / {2}, 1) + {0} * max(1 - step_time / {2}, 0)",
                        toml_number(before), toml_number(friction), toml_number(about.duration)));
      before = friction;
      importer_.has_friction = importer_.has_friction || friction > 0 || is_rough;
    }
    if (stick_slopes.size() > 1)
      importer_.leave_out(*cards.rbegin()->second, "a soft stick slope that changes");
    if (!stick_slopes.empty() && *stick_slopes.rbegin() > 0)
      add_compliance(*cards.begin()->second, "shear_stiffness", *stick_slopes.rbegin(), true);
    if (!is_tied && std::count(coefficients.begin(), coefficients.end(), "0") < count(coefficients))
      table_.changing["friction"] = coefficients;
  }

  void add_separation() {
    if (inseparable_ == nullptr) return;
    if (is_soft_) importer_.leave_out(*inseparable_, "NO SEPARATION of a soft contact");
    table_.fixed.emplace_back("separation", "false");
  }

  /// Returns false for a joint that neither gives nor breaks.
  bool add_bond(const Card& cohesion) {
    DataLines data(importer_.deck, cohesion);
    Vec3 given = data.next() ? data.point(0) : Vec3{};
    if (importer_.dimension() == 2) given[2] = given[1];
    const auto [least, most] = std::minmax({given[0], given[1], given[2]});
    const bool is_rigid = most == 0 || is_penalty(least, scales_.young, scales_.width);
    if (!is_rigid && least != most)
      importer_.leave_out(cohesion, "stiffnesses that differ by direction");
    if (is_soft_) importer_.leave_out(cohesion, "beside a soft *SURFACE BEHAVIOR");
    const Card* initiation = take("DAMAGEINITIATION");
    const Card* evolution = initiation == nullptr ? nullptr : take("DAMAGEEVOLUTION");
    if (evolution != nullptr) {
      add_damage(*initiation, *evolution, least == 0 ? HUGE_VAL : least);
    } else if (is_rigid) {
      return false;
    } else {
      // It gives in tension and shear only, as a bond does that is as strong as the bodies are
      // stiff.
      add_modes("strength", scales_.young, scales_.young);
      add_modes("toughness", scales_.young * scales_.young / least,
                scales_.young * scales_.young / least);
    }
    if (!is_rigid) add("bond.stiffness", least);
    return true;
  }

 private:
  void add(const std::string& key, double value) {
    table_.fixed.emplace_back(key, toml_number(value));
  }

  void add_modes(const std::string& key, double normal, double shear) {
    add("bond.normal_" + key, normal);
    add("bond.shear_" + key, shear);
  }

  void add_compliance(const Card& card, const std::string& key, double value, bool needs_statics) {
    if (needs_statics && importer_.is_dynamic())
      return importer_.leave_out(card, "a soft tie or stick slope in a dynamic step");
    add("compliance." + key, value);
    is_soft_ = true;
  }

  /// The second field is CalculiX's stick slope. In Abaqus it is the slip rate, on which a single
  /// line cannot depend.
  double soft_stick_slope(const DataLines& data) const {
    return importer_.dialect == Dialect::abaqus ||
                   is_penalty(data.real(1), scales_.young / 2, scales_.depth)
               ? 0
               : data.real(1);
  }

  /// Pairs of a pressure and an overclosure.
  void add_curve(const Card& card) {
    std::vector<std::pair<double, double>> points;
    bool is_hard = true;
    bool starts_at_zero = true;
    for (DataLines data(importer_.deck, card); data.next();) {
      const double pressure = data.real(0);
      const double depth = data.real(1);
      if (pressure > 0) points.emplace_back(pressure, depth);
      starts_at_zero = starts_at_zero && (pressure > 0 ? depth > 0 : depth == 0);
      is_hard = is_hard && (pressure <= 0 ||
                            is_penalty(pressure / std::abs(depth), scales_.young, scales_.width));
    }
    if (is_hard) return;
    const auto [pressure, depth] = points.back();
    const double exponent = points.size() == 1
                                ? 1
                                : std::max(1.0, std::log(pressure / points[0].first) /
                                                    std::log(depth / points[0].second));
    const double stiffness = pressure / std::pow(depth, exponent);
    const auto misses = [&](const auto& point) {
      return !(std::abs(stiffness * std::pow(point.second, exponent) / point.first - 1) < 0.02);
    };
    // Two points say little of a curve.
    if (!starts_at_zero || std::any_of(points.begin(), points.end(), misses) ||
        (exponent > 1.01 && points.size() < 4))
      return importer_.leave_out(card, "a soft TABULAR law that is no power of the overclosure");
    add_compliance(card, "stiffness", stiffness, false);
    if (exponent > 1 + 1e-9) add("compliance.exponent", exponent);
  }

  void add_decay(const Card& card, const DataLines& data, std::size_t cards) {
    if (cards > 1) importer_.leave_out(card, "EXPONENTIAL DECAY with *CHANGE FRICTION");
    importer_.has_friction = true;
    add("friction.static", data.real(0));
    if (data.real(2) <= 0) return;
    add("friction.fast", data.real(1));
    add("friction.slip_rate", 1 / data.real(2));
  }

  /// The normal and the shear value. A second shear value must be the same.
  std::pair<double, double> modes_in(const Card& card, bool has_both) const {
    DataLines data(importer_.deck, card);
    if (!data.next()) importer_.deck.fail(card.line, "its values are missing. Add them.");
    const std::pair modes{data.real(0), data.real(has_both ? 1 : 0)};
    if (has_both && importer_.dimension() == 3 && data.real(2) != modes.second)
      importer_.leave_out(card, "two shear modes that differ");
    if (data.next()) importer_.leave_out(card, "values that vary");
    return modes;
  }

  void add_damage(const Card& initiation, const Card& evolution, double stiffness) {
    const auto [normal, shear] = modes_in(initiation, true);
    const std::string mix = evolution.choice("MIXEDMODEBEHAVIOR");
    auto [first, second] = modes_in(evolution, !mix.empty());
    if (evolution.choice("TYPE") == "DISPLACEMENT") {
      first = normal * (first + normal / stiffness) / 2;
      second = shear * (second + shear / stiffness) / 2;
    }
    if (mix == "POWERLAW" && (first != second || importer_.deck.number(evolution, "POWER") != 1))
      importer_.leave_out(evolution, "MIXED MODE BEHAVIOR=POWER LAW", "a bond follows BK");
    add_modes("strength", normal, shear);
    add_modes("toughness", first, second);
    if (mix == "BK") add("bond.mix_exponent", importer_.deck.number(evolution, "POWER"));
  }

  Importer& importer_;
  const Importer::Cards& cards_;
  const ContactScales& scales_;
  Draft::Table& table_;
  bool is_soft_ = false;
  const Card* inseparable_ = nullptr;
};

}  // namespace

Interactions::Interactions(Importer& importer) : importer_(importer) {
  static const std::set<std::string> own{"FRICTION", "SURFACEBEHAVIOR", "COHESIVEBEHAVIOR",
                                         "CONTACTDAMPING"};
  Interaction* open = nullptr;
  bool is_in_material = false;  // which has cards of damage too
  for (const Card* card : importer.model) {
    if (importer.take(*card, "SURFACEINTERACTION")) {
      const std::string name = importer.deck.required(*card, "NAME");
      const auto [entry, is_new] = all_.try_emplace(as_keyword(name));
      if (!is_new) importer.leave_out(*card, "a second one called " + name);
      open = &entry->second;
      // It may have a thickness, which only scales the pressures that Abaqus prints.
      if (DataLines data(importer.deck, *card); data.next() && (data.size() > 1 || data.next()))
        importer.leave_out(*card, "data after the thickness");
    }
    is_in_material =
        card->keyword == "MATERIAL" || (is_in_material && card->keyword != "SURFACEINTERACTION");
    if (open != nullptr && (own.count(card->keyword) > 0 ||
                            (!is_in_material && card->keyword.rfind("DAMAGE", 0) == 0)))
      open->cards.push_back(card);
  }
  for (int step = 0; step < count(importer.steps); ++step) {
    open = nullptr;
    for (const Card* card : importer.steps[step].cards) {
      if (importer.take(*card, "CHANGEFRICTION"))
        open = &named_in(importer.deck, all_, "interaction",
                         importer.deck.required(*card, "INTERACTION"), card->line);
      if (open != nullptr && importer.take(*card, "FRICTION")) open->changes[step] = card;
    }
  }
}

Interactions::Joint Interactions::apply(const std::string& name, int line,
                                        const ContactScales& scales, Draft::Table& table) {
  Interaction& interaction = named_in(importer_.deck, all_, "interaction", name, line);
  interaction.is_used = true;
  LawWriter writer(importer_, interaction.cards, scales, table);
  const Card* behaviour = writer.take("SURFACEBEHAVIOR");
  if (behaviour != nullptr) writer.add_behaviour(*behaviour);
  const Card* cohesion = writer.take("COHESIVEBEHAVIOR");
  const bool is_tied =
      cohesion != nullptr
          ? !writer.add_bond(*cohesion)
          : behaviour != nullptr && behaviour->choice("PRESSURE-OVERCLOSURE") == "TIED";
  std::map<int, const Card*> frictions = interaction.changes;
  if (const Card* first = writer.take("FRICTION")) frictions[-1] = first;
  writer.add_friction(frictions, is_tied);
  if (is_tied) table.fixed.emplace_back("tied", "true");
  if (cohesion != nullptr) return Joint::cohesive;
  if (!is_tied) writer.add_separation();
  return is_tied ? Joint::tied : Joint::none;
}

void Interactions::excuse_unused() {
  for (const auto& [name, interaction] : all_) {
    for (const Card* card : interaction.cards) {
      if (!interaction.is_used) importer_.excuse(*card);
    }
  }
}

}  // namespace stickslip
