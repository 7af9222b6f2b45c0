#pragma once

#include <map>
#include <string>
#include <vector>

namespace stickslip {

/// A keyword of a deck that the mesh reader or the import understands. Names are in upper case and
/// without spaces.
struct Keyword {
  enum class Role {
    mesh,
    physics,
    output_or_control,  ///< has no bearing on the converged answer
  };
  struct Option {
    bool is_flag = false;              ///< may stand without a value
    std::vector<std::string> choices;  ///< empty if any value will do
  };

  Role role = Role::physics;
  bool has_data = false;
  bool takes_any_option = false;
  std::map<std::string, Option> options;

  /// Abaqus lets names and choices be cut short. These return the word itself unless it starts
  /// exactly one.
  std::string full_option(const std::string& word) const;
  std::string full_choice(const std::string& option, const std::string& word) const;

  bool accepts(const std::string& option, const std::string& choice) const;
};

/// Null for a keyword that is not understood.
const Keyword* find_keyword(const std::string& name);

/// The keywords that start with the same letter and are about as long, of which it may be a slip.
std::vector<std::string> keywords_like(const std::string& word);

/// The name of the keyword that this word is short for, else the word.
std::string full_keyword(const std::string& word);

}  // namespace stickslip
