// Writes the generated files below the folder that it is given. It does not start MPI, which a
// cluster's login node may forbid.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "generated.h"

int main(int argc, char** argv) try {
  using namespace stickslip;
  if (argc != 2) throw std::invalid_argument("name the folder to write into");
  for (const auto& [name, text] : {std::pair{"stickslip/case.schema.json", case_schema_json()},
                                   {"stickslip/hold.schema.json", hold_schema_json()},
                                   {"man/man1/stickslip.1", manual_page()},
                                   {"bash-completion/completions/stickslip", bash_completion()},
                                   {"zsh/site-functions/_stickslip", zsh_completion()}}) {
    const std::filesystem::path file = std::filesystem::path(argv[1]) / name;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file) << text << std::flush))
      throw std::runtime_error("cannot write " + file.string());
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "generate: " << error.what() << '\n';
  return 1;
}
