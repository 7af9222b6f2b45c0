#include "stickslip/mesh/import_deck.h"

#include <fmt/format.h>

#include <algorithm>

#include "importer.h"
#include "readers.h"
#include "stickslip/mesh/formats.h"
#include "text.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

bool is_about_the_mesh(const Card& card) {
  static const std::set<std::string> keywords{
      "HEADING", "NODE",    "SYSTEM",   "ELEMENT",     "NSET",     "ELSET",      "SURFACE",
      "PART",    "ENDPART", "INSTANCE", "ENDINSTANCE", "ASSEMBLY", "ENDASSEMBLY"};
  return keywords.count(card.keyword) > 0;
}

/// Steps that leave the state as it is have no part in the load path.
bool is_perturbation(const Importer::Step& step) {
  static const std::set<std::string> procedures{"FREQUENCY",    "COMPLEXFREQUENCY",    "BUCKLE",
                                                "MODALDYNAMIC", "STEADYSTATEDYNAMICS", "GREEN"};
  return step.cards.front()->has("PERTURBATION") ||
         std::any_of(step.cards.begin(), step.cards.end(),
                     [](const Card* card) { return procedures.count(card->keyword) > 0; });
}

/// Whether the card starts with the first increment and the step's duration.
bool is_procedure(const Card& card) {
  return card.keyword == "STATIC" || card.keyword == "DYNAMIC" || card.keyword == "VISCO" ||
         card.keyword == "HEATTRANSFER" || card.keyword == "COUPLEDTEMPERATURE-DISPLACEMENT";
}

void split_into_steps(Importer& importer) {
  std::vector<Importer::Step>& steps = importer.steps;
  bool inside = false;
  for (const Card* card : importer.mesh.instances().back().cards) {
    if (card->keyword == "STEP") steps.emplace_back();
    inside = !importer.take(*card, "ENDSTEP") && (inside || card->keyword == "STEP");
    (inside ? steps.back().cards : importer.model).push_back(card);
    if (DataLines data(importer.deck, *card); inside && is_procedure(*card) && data.next())
      steps.back().duration = data.real(1) > 0 ? data.real(1) : 1;
  }
  for (const Importer::Step& step : steps) {
    if (is_perturbation(step))
      importer.leave_out(*step.cards.front(), "", "a perturbation step is dropped whole");
  }
  steps.erase(std::remove_if(steps.begin(), steps.end(), is_perturbation), steps.end());
  if (steps.empty()) steps.emplace_back();
}

/// One such step makes the whole case finite.
bool is_nonlinear(const Importer::Step& step) {
  return !step.cards.empty() && step.cards.front()->has("NLGEOM") &&
         step.cards.front()->choice("NLGEOM") != "NO";
}

void import_step(Importer& importer, const Importer::Step& step, int number) {
  const std::string name = step.cards.empty() ? "" : step.cards.front()->option("NAME");
  Draft::Table& table =
      importer.draft.add("step", name.empty() ? fmt::format("step{}", number) : name);
  if (step.duration != 1) table.fixed.emplace_back("duration", toml_number(step.duration));
  for (const Card* card : step.cards) {
    if (importer.take(*card, "STEP", {"NAME", "AMPLITUDE", "INC", "NLGEOM"})) {
      if (card->choice("AMPLITUDE") == "STEP") table.fixed.emplace_back("ramp", "false");
    } else if (importer.take(*card, "STATIC", {"DIRECT"}) ||
               importer.take(*card, "DYNAMIC", {"DIRECT"})) {
      if (card->keyword == "DYNAMIC") table.fixed.emplace_back("kind", toml_string("dynamic"));
      DataLines data(importer.deck, *card);
      if (!card->has("DIRECT") || !data.next() || data.real(0) <= 0) continue;
      const double increments = std::ceil(step.duration / data.real(0) - 1e-6);
      table.fixed.emplace_back("increments", toml_number(std::max(increments, 1.0)));
    } else if (is_procedure(*card)) {
      importer.leave_out(*card, "", "the step is static");
    }
  }
}

/// As the folder of `from` sees it.
std::string path_from(const fs::path& from, const fs::path& file) {
  return fs::proximate(file, fs::absolute(from).parent_path()).string();
}

}  // namespace

bool Importer::take(const Card& card, const std::string& keyword,
                    const std::set<std::string>& options) {
  if (card.keyword != keyword) return false;
  if (!handled_.insert(&card).second) return true;
  for (const auto& [option, value] : card.options) {
    if (options.count(option) == 0 && option != "INPUT") leave_out(card, option);
  }
  return true;
}

void Importer::leave_out(const Card& card, const std::string& what, const std::string& note) {
  handled_.insert(&card);
  const std::string subject =
      upper_case(printable(card.written)) + (what.empty() ? "" : ", " + printable(what));
  Omission& omission =
      omissions_.try_emplace({subject, note}, Omission{card.line, 0}).first->second;
  omission.line = std::min(omission.line, card.line);
  ++omission.times;
}

std::vector<std::string> Importer::left_out() {
  for (const Card& card : deck.cards()) {
    if (handled_.count(&card) == 0 && !is_about_the_mesh(card)) leave_out(card);
  }
  std::multimap<int, std::string> by_line;
  for (const auto& [key, omission] : omissions_) {
    const auto& [subject, note] = key;
    by_line.emplace(
        omission.line,
        fmt::format("{}{}{}{}", subject,
                    omission.times > 1 ? fmt::format(" ({} times)", omission.times) : "",
                    note.empty() ? "" : ": ", note));
  }
  std::vector<std::string> lines;
  lines.reserve(by_line.size());
  for (const auto& [line, text] : by_line) lines.push_back(deck.origin(line).say(text));
  return lines;
}

ImportedDeck import_cards(const Deck& deck, const fs::path& case_file) {
  Importer importer(deck);
  split_into_steps(importer);
  std::string model = import_model(importer);
  if (std::any_of(importer.steps.begin(), importer.steps.end(), is_nonlinear))
    model += "kinematics = \"finite\"\n";
  import_materials(importer);
  import_contacts(importer);
  import_conditions(importer);
  for (int step = 0; step < count(importer.steps); ++step)
    import_step(importer, importer.steps[step], step + 1);
  std::move(importer.mesh).finish();  // for its checks

  ImportedDeck result;
  result.left_out = importer.left_out();
  if (!importer.sets.empty()) {
    result.sets_file = case_file.parent_path() / (case_file.stem().string() + "_sets.inp");
    result.sets_text = fmt::format(
        "** The deck's mesh, and groups of what the deck gives by number.\n*INCLUDE, "
        "INPUT=\"{}\"\n{}",
        path_from(case_file, deck.file()), importer.sets);
  }
  std::string& text = result.case_text;
  if (!result.left_out.empty()) text = "# Not carried over from the deck:\n";
  for (std::string line : result.left_out) {
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, '?');
    text += fmt::format("#   {}\n", line);
  }
  text += fmt::format("{}[model]\n{}\n[mesh]\nfile = {}\n{}", text.empty() ? "" : "\n", model,
                      toml_string(path_from(case_file, importer.sets.empty() ? fs::path(deck.file())
                                                                             : result.sets_file)),
                      importer.draft.text());
  return result;
}

ImportedDeck import_deck(const fs::path& deck, const fs::path& case_file) {
  if (format_of(deck) != MeshFormat::inp) {
    throw InputError({deck.string(), 0, ""},
                     "only an Abaqus or CalculiX deck can be imported. Give an .inp file.");
  }
  return import_cards(Deck(deck, file_content), case_file);
}

}  // namespace stickslip
