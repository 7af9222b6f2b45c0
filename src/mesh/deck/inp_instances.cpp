#include "stickslip/mesh/deck/inp_instances.h"

#include <set>

#include "stickslip/core/rotation.h"
#include "stickslip/mesh/formats/input_limits.h"

namespace stickslip {
namespace {

Vec3 direction_of(const Vec3& vector, const DataLines& data) {
  if (!std::isnormal(norm(vector)))
    data.fail("these points do not define an axis. Move them apart.");
  return normalized(vector);
}

/// The first line is a shift. The second is a turn after it: two points of the axis, and degrees.
Placement placement_of(const Deck& deck, const Card& card) {
  Placement placement;
  DataLines data(deck, card);
  if (!data.next()) return placement;
  if (data.size() <= 3) {
    placement.shift = data.point(0);
    if (!data.next()) return placement;
  }
  if (data.size() != 7) {
    data.fail(
        "an instance takes a line of 3 numbers for a shift and one of 7 for a rotation. Write "
        "numbers with a decimal point.");
  }
  const Vec3 centre = data.point(0);
  const Vec3 axis = direction_of(data.point(3) - centre, data);
  placement.rotation = rotation_by(data.real(6) * pi / 180 * axis);
  placement.shift = placement.rotation * (placement.shift - centre) + centre;
  return placement;
}

/// The cards of a part, and what each copy of it costs.
struct Part {
  std::vector<const Card*> cards;
  long bytes = 0;
  long nodes = 0;
  long elements = 0;

  void add(const Card& card) {
    cards.push_back(&card);
    bytes += sizeof card;
    for (const Card::Passage& passage : card.data) bytes += static_cast<long>(passage.text.size());
    if (card.keyword == "NODE") nodes += card.records;
    if (card.keyword == "ELEMENT") elements += card.records;
  }
};

/// Sorts the cards into parts and instances.
class Assembly {
 public:
  explicit Assembly(const Deck& deck) : deck_(deck) {
    const Card* opened = nullptr;
    Part* part = &outside_;
    for (const Card& card : deck.cards()) {
      if (card.keyword == "PART" || card.keyword == "INSTANCE") {
        if (opened != nullptr) refuse_open(*opened);
        opened = &card;
        part =
            card.keyword == "PART" ? &new_part(card) : &copies_.emplace_back(&card, Part()).second;
      } else if (opened != nullptr && card.keyword == "END" + opened->keyword) {
        opened = nullptr;
        part = &outside_;
      } else {
        part->add(card);
      }
    }
    if (opened != nullptr) refuse_open(*opened);
  }

  std::vector<Instance> instances() const {
    check_size();
    std::vector<Instance> all;
    std::set<std::string> names;
    for (const auto& [card, own] : copies_) {
      Instance& instance = all.emplace_back(Instance{
          deck_.required(*card, "NAME"), placement_of(deck_, *card), part_of(*card).cards});
      instance.cards.insert(instance.cards.end(), own.cards.begin(), own.cards.end());
      if (!names.insert(as_keyword(instance.name)).second) refuse_twice(*card);
    }
    all.push_back({"", {}, outside_.cards});
    if (copies_.empty() && !parts_.empty()) {
      // Some programs export one part and no assembly.
      if (parts_.size() > 1)
        deck_.fail(0, "the deck has several parts but no *INSTANCE. Add an assembly of them.");
      const std::vector<const Card*>& cards = parts_.begin()->second.cards;
      all.back().cards.insert(all.back().cards.begin(), cards.begin(), cards.end());
    }
    return all;
  }

 private:
  Part& new_part(const Card& card) {
    const auto [entry, is_new] = parts_.try_emplace(as_keyword(deck_.required(card, "NAME")));
    if (!is_new) refuse_twice(card);
    return entry->second;
  }

  const Part& part_of(const Card& instance) const {
    const std::string name = deck_.required(instance, "PART");
    const auto found = parts_.find(as_keyword(name));
    if (found == parts_.end())
      deck_.fail(instance.line, fmt::format("the deck has no part \"{}\". Define it.", name));
    return found->second;
  }

  /// Before anything is copied.
  void check_size() const {
    Part sum;
    const auto add = [&](const Part& part, int line) {
      const auto where = [&] { return deck_.origin(line); };
      limits::nodes.check(sum.nodes += part.nodes, where);
      limits::elements.check(sum.elements += part.elements, where);
      limits::bytes.check(sum.bytes += part.bytes, where);
    };
    add(outside_, 0);
    for (const auto& [card, own] : copies_) {
      add(part_of(*card), card->line);
      add(own, card->line);
    }
  }

  [[noreturn]] void refuse_open(const Card& card) const {
    deck_.fail(card.line, fmt::format("*{0} has no *END {0}. Add it, or if the file is cut off, "
                                      "copy it again.",
                                      card.keyword));
  }

  [[noreturn]] void refuse_twice(const Card& card) const {
    deck_.fail(card.line, fmt::format("another *{} is called \"{}\" too. Rename one.", card.keyword,
                                      card.option("NAME")));
  }

  const Deck& deck_;
  std::map<std::string, Part> parts_;
  std::vector<std::pair<const Card*, Part>> copies_;  ///< each *INSTANCE, with the cards inside it
  Part outside_;
};

}  // namespace

std::vector<Instance> instances_of(const Deck& deck) {
  return Assembly(deck).instances();
}

/// The first line has the origin and a point on the x axis, the second a point in the xy plane.
Placement local_system(const Deck& deck, const Card& card) {
  Placement placement;
  DataLines data(deck, card);
  if (!data.next()) return placement;
  placement.shift = data.point(0);
  if (data.size() <= 3) return placement;
  const Vec3 along = data.point(3) - placement.shift;
  const Vec3 z = data.next() ? direction_of(cross(along, data.point(0) - placement.shift), data)
                             : Vec3{0, 0, 1};
  const Vec3 y = direction_of(cross(z, along), data);
  placement.rotation = transpose(Mat3{cross(y, z), y, z});
  return placement;
}

}  // namespace stickslip
