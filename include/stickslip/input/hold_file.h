#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "stickslip/input/field.h"

namespace stickslip {

struct HoldBody {
  enum class Role { free, fixed, manipulator };
  std::string name;
  Role role = Role::free;
  double mass = 0;
  Vec3 centre{};  ///< of mass; the force acts here
  Vec3 acceleration{};
  Vec3 force{};
  Vec3 moment{};
  std::optional<double> friction{};
  int priority = 0;
};

struct HoldContact {
  enum class Model { frictionless, hard, soft };
  std::string name;
  std::array<int, 2> between{};  ///< indices of the bodies
  std::vector<Vec3> points{};
  Vec3 normal{};  ///< into the first body; unit length
  std::optional<double> friction{};
  double max_force = HUGE_VAL;      ///< of the summed normal forces
  std::optional<Vec3> direction{};  ///< of the pyramid's first edge
  Model model = Model::hard;
  double radius = 0;  ///< of a soft finger's patch
};

/// One pose of a hold file.
struct HoldProblem {
  std::string name;  ///< empty if the file has no poses
  Parameters parameters;
  int dimension = 3;
  Vec3 gravity;
  int edges = 8;
  double safety_factor = 1;
  std::vector<HoldBody> bodies;
  std::vector<HoldContact> contacts;
};

/// Parses the text of a hold file, which `file` names in messages, into a problem for each pose.
/// Each override is `NAME=VALUE`, for a parameter, a value of the top level or `TABLE_NAME.KEY`.
std::vector<HoldProblem> parse_hold(const std::string& text, const std::filesystem::path& file,
                                    const std::vector<std::string>& overrides = {});

}  // namespace stickslip
