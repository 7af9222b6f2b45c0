#pragma once

#include "dialect.h"
#include "groups.h"
#include "omissions.h"
#include "stickslip/import/draft.h"
#include "stickslip/mesh/deck/inp_layups.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip {

/// What the parts of import_deck share. A card that none of them takes is not imported.
class Importer {
 public:
  using Cards = std::vector<const Card*>;
  struct Placed {
    int instance;
    const Card* card;
  };
  struct Step {
    Cards cards;                    ///< from the end of the step before
    const Card* opening = nullptr;  ///< its *STEP
    double start = 0;
    double duration = 1;
    double increments = 0;  ///< 0 if automatic
    bool dynamic = false;
    bool ramps_loads = true;
    bool ramps_motions = true;  ///< which is the case's `ramp`
  };

  /// The names of the files beside the case start with `stem`.
  Importer(const Deck& whole, Omissions& omissions, const std::string& stem);

  /// Whether the card has this keyword. If so it counts as imported.
  bool take(const Card& card, const std::string& keyword);
  /// Takes the first of the cards with this keyword. Null if there is none that is understood.
  const Card* take_first(const Cards& cards, const std::string& keyword);
  /// Takes the cards of the model that have this keyword and are understood. Those of a part come
  /// once for each of its instances.
  std::vector<Placed> take_all(const std::string& keyword);
  /// Takes a card that acts on nothing, whatever it says.
  void excuse(const Card& card);
  /// Lists the card as not imported, or with `what` a part of it.
  void leave_out(const Card& card, const std::string& what = "", const std::string& note = "");
  /// Once all parts have run.
  void leave_out_the_rest();

  /// To be asked where the two programs would give different answers. If the dialect is unknown,
  /// `what` is not imported.
  bool follows_calculix(const Card& card, const std::string& what,
                        Evidence needed = Evidence::proof);
  void leave_out_as_ambiguous(const Card& card, const std::string& what);

  /// The one node that an option names.
  int node_in(const Placed& placed, const std::string& option);
  /// Refuses a name that the deck lacks.
  const ImportGroups::Surface& surface_called(int instance, const std::string& word, int line);

  bool is_axisymmetric() const { return kind == "axisymmetric"; }
  bool is_dynamic() const;
  int outside() const { return count(mesh.instances()) - 1; }
  int dimension() const { return mesh.raw().dimension(); }

  const Deck& deck;
  const Dialect dialect;
  const Dialect likely_dialect;
  DeckMesh mesh;
  ImportGroups groups;
  Cards model;              ///< the cards outside parts and instances, up to the first step
  std::vector<Step> steps;  ///< at least one
  std::string kind;         ///< of the model
  bool finite = false;
  bool has_friction = false;

  std::vector<double> moduli;               ///< Young's, by element
  std::vector<double> densities;            ///< likewise
  std::vector<bool> expands;                ///< likewise
  std::vector<bool> is_oriented;            ///< likewise: its stress is given along axes of its own
  std::set<int> layered_nodes;              ///< those of the cells that are cut into plies
  std::vector<Layup::Edges> layered_edges;  ///< of each of those cells
  Draft::Keys damping;                      ///< of dynamic steps
  Draft draft;

 private:
  Omissions& omissions_;
  std::set<const Card*> taken_;
};

/// import_deck, for a deck that is in memory.
ImportedDeck import_cards(const Deck& deck, const std::filesystem::path& case_file);

struct Conditions;
class Formulas;
class Rigids;

/// Fills `model`, `steps` and `finite`.
void read_steps(Importer& importer);
/// Fills `kind`.
void read_kind(Importer& importer);
/// The keys of [model].
std::string model_keys(Importer& importer);
/// Also turns `finite` on for rubber.
void import_materials(Importer& importer, const Conditions& conditions);
void import_contacts(Importer& importer, const Conditions& conditions, Rigids& rigids);
void import_periodic_faces(Importer& importer);
/// Abaqus ramps a prescribed displacement even in a step whose loads act at once.
void choose_ramps(Importer& importer, const Conditions& conditions);
// These take from the conditions what acts on the nodes that they stand for.
void import_equations(Importer& importer, Conditions& conditions, const Rigids& rigids,
                      Formulas& formulas);
void import_bolts(Importer& importer, Conditions& conditions, Formulas& formulas);
/// Supports and nodal forces, of all that is left.
void import_nodal_conditions(Importer& importer, Conditions& conditions, Formulas& formulas);
void import_distributed_loads(Importer& importer, const Conditions& conditions, Formulas& formulas);
void import_temperatures(Importer& importer, const Conditions& conditions, Formulas& formulas);
/// Returns whether there is any.
bool import_initial_stress(Importer& importer);
void import_initial_velocity(Importer& importer, const Conditions& conditions, const Rigids& rigids,
                             Formulas& formulas);
void import_steps(Importer& importer);

/// Refuses a name that is none of these, which are in the form of keywords.
template <class Value>
Value& named_in(const Deck& deck, std::map<std::string, Value>& all, const char* kind,
                const std::string& name, int line) {
  const auto found = all.find(as_keyword(name));
  if (found != all.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(all.size());
  for (const auto& entry : all) known.push_back(entry.first);
  deck.fail(line, std::string("the deck has no ") + kind + " \"" + name + "\"." +
                      did_you_mean(as_keyword(name), known) + " Define it.");
}

/// What a user calls a thing. Preprocessors make up names for sets, and put the user's in a
/// comment.
std::string name_for(const Card& card, const std::string& set);

}  // namespace stickslip
