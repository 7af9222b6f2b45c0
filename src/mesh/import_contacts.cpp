#include <fmt/format.h>

#include "importer.h"
#include "text.h"

namespace stickslip {
namespace {

struct Interaction {
  std::vector<std::string> friction;  ///< in each step
  bool tied = false;
};

class ContactImport {
 public:
  explicit ContactImport(Importer& importer) : importer_(importer) {
    read_interactions(importer.model, 0);
    for (int step = 0; step < count(importer.steps); ++step)
      read_interactions(importer.steps[step].cards, step);
    for (const Card* card : importer.model) {
      if (card->keyword == "TIE" && (card->has("CYCLICSYMMETRY") || card->has("MULTISTAGE"))) {
        importer.leave_out(*card);
      } else if (importer.take(*card, "TIE", {"NAME", "TYPE"})) {
        add_pairs(*card, card->option("NAME"), {{}, true});
      } else if (importer.take(*card, "CONTACTPAIR",
                               {"INTERACTION", "TYPE", "SMALLSLIDING", "TIED", "ADJUST"})) {
        if (card->has("ADJUST"))
          importer.leave_out(*card, "ADJUST",
                             "no node moves, so a meshed overlap is an interference");
        Interaction interaction = named_in(*card);
        interaction.tied = interaction.tied || card->has("TIED");
        add_pairs(*card, "", interaction);
      }
    }
  }

 private:
  Interaction& named_in(const Card& card) {
    const std::string name = importer_.deck.required(card, "INTERACTION");
    const auto found = interactions_.find(upper_case(name));
    if (found == interactions_.end()) {
      importer_.deck.fail(card.line,
                          fmt::format("the deck has no interaction \"{}\". Define it.", name));
    }
    return found->second;
  }

  void read_interactions(const Importer::Cards& cards, int step) {
    Interaction* open = nullptr;
    for (const Card* card : cards) {
      if (importer_.take(*card, "SURFACEINTERACTION", {"NAME"})) {
        open = &interactions_[upper_case(importer_.deck.required(*card, "NAME"))];
        open->friction.assign(importer_.steps.size(), "0");
      } else if (importer_.take(*card, "CHANGEFRICTION", {"INTERACTION"})) {
        open = &named_in(*card);
      } else if (card->keyword == "CHANGESURFACEBEHAVIOR") {
        open = nullptr;
      } else if (open != nullptr && importer_.take(*card, "FRICTION")) {
        read_friction(*card, step, *open);
      } else if (open != nullptr &&
                 importer_.take(*card, "SURFACEBEHAVIOR", {"PRESSURE-OVERCLOSURE"})) {
        const std::string law = card->choice("PRESSURE-OVERCLOSURE");
        open->tied = law == "TIED";
        if (!card->data.empty()) importer_.leave_out(*card, law, "contact has no penalty");
      }
    }
  }

  void read_friction(const Card& card, int step, Interaction& interaction) {
    DataLines data(importer_.deck, card);
    if (!data.next()) return;
    std::fill(interaction.friction.begin() + step, interaction.friction.end(),
              toml_number(data.real(0)));
    if (data.size() > 1 || data.next())
      importer_.leave_out(card, "all but the coefficient", "there is no elastic slip");
  }

  void add_pairs(const Card& card, const std::string& name, const Interaction& interaction) {
    for (DataLines data(importer_.deck, card); data.next();) {
      const std::string slave = importer_.group(data.name(0));
      const std::string master = importer_.group(data.name(1));
      if (master.empty() || upper_case(master) == upper_case(slave)) {
        importer_.leave_out(card, slave, "a surface cannot touch itself");
        continue;
      }
      Draft::Table& table = importer_.draft.add("contact", name.empty() ? slave : name);
      table.fixed.emplace_back("between", toml_list({toml_string(slave), toml_string(master)}));
      if (interaction.tied) {
        table.fixed.emplace_back("tied", "true");
      } else {
        table.changing["friction"] = interaction.friction;
      }
    }
  }

  Importer& importer_;
  std::map<std::string, Interaction> interactions_;  ///< by name in upper case
};

}  // namespace

void import_contacts(Importer& importer) {
  const ContactImport contacts(importer);
}

}  // namespace stickslip
