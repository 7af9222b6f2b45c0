#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/files.h"

namespace stickslip::testing {

struct Reply {
  int code = 0;
  std::string out;
  std::string errors;
};

Reply execute(std::vector<std::string> words);

/// Runs the real program, under mpiexec if there is more than one rank.
Reply invoke(const std::vector<std::string>& arguments, int ranks = 1);

/// Checks for exit code 2 and one line with the phrase.
void expect_refusal(const Reply& reply, const std::string& phrase);

/// With the first `from` replaced.
std::string replaced(std::string text, const std::string& from, const std::string& to);

using Contents = std::map<std::filesystem::path, std::string>;
Contents contents(const std::filesystem::path& folder);

/// A 2 by 1 by 0.5 block of 4 by 2 by 2 hexahedra, with the groups "block" and "top".
std::string block_mesh(bool with_tangled_cell = false);

/// That block, with E = 1000 and Poisson's ratio 0.25, pressed by `p` = 2 on a rigid floor with
/// friction `mu` = 0.
std::string block_case();

/// A scratch folder with block.msh in it.
struct Workspace {
  Scratch scratch;
  std::filesystem::path mesh = scratch.write("block.msh", block_mesh());
  std::filesystem::path results = scratch.path() / "block.out";

  std::string write_case(const std::string& text) const {
    return scratch.write("block.toml", text);
  }
};

}  // namespace stickslip::testing
