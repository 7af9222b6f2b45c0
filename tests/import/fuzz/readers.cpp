// libFuzzer's entry to the readers of .msh and .inp files and the import of decks: see
// scripts/fuzz. A reader must refuse its input with an InputError or return a sound mesh.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "importer.h"
#include "stickslip/mesh/formats/readers.h"

namespace {

using namespace stickslip;

void require(bool condition) {
  if (!condition) std::abort();
}

void require_below(const std::vector<int>& indices, int end) {
  require(std::all_of(indices.begin(), indices.end(), [&](int i) { return i >= 0 && i < end; }));
}

void check(const Mesh& mesh) {
  require(!mesh.cells.empty() && count(mesh.cell_numbers) == mesh.cells.size());
  require(mesh.node_numbers.size() == mesh.points.size());
  require_below(mesh.cells.connectivity, count(mesh.points));
  require_below(mesh.facets.connectivity, count(mesh.points));
  for (const Group& group : mesh.groups) {
    const Elements& elements = group.dimension == mesh.dimension ? mesh.cells : mesh.facets;
    require_below(group.members, elements.size());
    for (const int member : group.members)
      require(info(elements.shapes[member]).dimension == group.dimension);
  }
}

/// Form feeds part the input into the files 0.inp, 1.inp and so on. No file on disk is opened.
Deck deck_of(std::string_view input) {
  std::map<std::string, std::string_view> files;
  for (std::size_t start = 0, end = 0; start <= input.size(); start = end + 1) {
    end = std::min(input.find('\f', start), input.size());
    files.emplace(std::to_string(files.size()) + ".inp", input.substr(start, end - start));
  }
  return {"0.inp", [files](const std::filesystem::path& file, const Origin& asked_at) {
            const auto found = files.find(file.string());
            if (found == files.end()) throw InputError(asked_at, "no such file");
            return std::string(found->second);
          }};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const format = std::getenv("STICKSLIP_FUZZ_FORMAT");
  require(format != nullptr);
  const std::string input(data, data + size);
  try {
    if (std::string_view(format) == "msh") check(parse_msh(input, "a.msh"));
    if (std::string_view(format) == "inp") {
      MeshOptions options;
      options.plies = true;
      check(parse_inp(deck_of(input), options));
    }
    if (std::string_view(format) == "import")
      require(!import_cards(deck_of(input), "a.toml").case_text.empty());
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
