#include "stickslip/mesh/import_deck.h"

#include <fmt/format.h>

#include <algorithm>

#include "rigids.h"
#include "stickslip/mesh/formats.h"
#include "stickslip/mesh/formats/readers.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// As the folder of `from` sees it.
std::string path_from(const fs::path& from, const fs::path& file) {
  return fs::proximate(file, fs::absolute(from).parent_path()).string();
}

/// A case raises first-order simplices to second order unless it says otherwise, which it can only
/// do for all bodies at once.
std::string order_of(const DeckMesh& mesh) {
  bool has_simplices = false;
  for (int element = 0; element < mesh.raw().elements().size(); ++element) {
    const Shape shape = mesh.raw().elements().shapes[element];
    if (!mesh.is_cell(element)) continue;
    if (info(shape).order == 2) return "";
    has_simplices = has_simplices || shape == Shape::tri3 || shape == Shape::tet4;
  }
  return has_simplices ? "order = 1  # as in the deck; delete this line to cure their locking\n"
                       : "";
}

ImportedDeck translate(const Deck& deck, Omissions& omissions, const fs::path& case_file) {
  Importer importer(deck, omissions, case_file.stem().string());
  read_steps(importer);
  read_kind(importer);
  Conditions conditions = read_conditions(importer);
  import_materials(importer, conditions);
  Rigids rigids(importer, conditions);
  import_contacts(importer, conditions, rigids);
  import_periodic_faces(importer);
  choose_ramps(importer, conditions);
  Formulas formulas(importer, import_initial_stress(importer));
  import_equations(importer, conditions, rigids, formulas);
  import_initial_velocity(importer, conditions, rigids, formulas);
  rigids.write(formulas);
  import_bolts(importer, conditions, formulas);
  import_nodal_conditions(importer, conditions, formulas);
  import_distributed_loads(importer, conditions, formulas);
  import_temperatures(importer, conditions, formulas);
  import_steps(importer);
  const std::string model = model_keys(importer);
  importer.leave_out_the_rest();

  ImportedDeck result;
  for (const auto& [name, text] : importer.draft.files())
    result.data_files[case_file.parent_path() / name] = text;
  if (const std::string cards = importer.groups.cards(); !cards.empty()) {
    result.sets_file = case_file.parent_path() / (case_file.stem().string() + "_sets.inp");
    result.sets_text = fmt::format(
        "** The deck's mesh, and the groups that the case needs beside the deck's.\n*INCLUDE, "
        "INPUT=\"{}\"\n{}",
        path_from(case_file, deck.file()), cards);
  }
  const fs::path mesh = result.sets_file.empty() ? fs::path(deck.file()) : result.sets_file;
  result.case_text = fmt::format(
      "[model]\n{}\n[mesh]\nfile = {}\n{}{}", model, toml_string(path_from(case_file, mesh)),
      order_of(importer.mesh) + (importer.layered_nodes.empty() ? "" : "plies = true\n"),
      importer.draft.text());
  std::move(importer.mesh).finish();  // for its checks
  return result;
}

}  // namespace

ImportedDeck import_cards(const Deck& deck, const fs::path& case_file) {
  Omissions omissions(deck);
  ImportedDeck result;
  try {
    result = translate(deck, omissions, case_file);
    result.left_out = omissions.lines();
  } catch (const InputError& error) {
    // It may well follow from what is not understood, so the user should see both.
    result.left_out = omissions.lines();
    if (result.left_out.empty()) throw;
    std::string message = error.what();
    std::replace_if(
        message.begin(), message.end(), [](unsigned char c) { return c >= 128; }, '?');
    result.left_out.push_back(message + " Nothing else was imported");
    result.case_text =
        fmt::format("[mesh]\nfile = {}\n", toml_string(path_from(case_file, deck.file())));
  }
  if (result.left_out.empty()) return result;
  std::string head =
      "# The case lacks these parts of the deck. It runs once this list is deleted.\n";
  head += "not_imported = [\n";
  for (const std::string& line : result.left_out) head += fmt::format("  {},\n", toml_string(line));
  result.case_text = head + "]\n\n" + result.case_text;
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
