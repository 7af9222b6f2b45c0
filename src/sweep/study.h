#pragma once

#include <memory>

#include "stickslip/input/field.h"
#include "stickslip/input/input_file.h"
#include "stickslip/sweep/member.h"

namespace stickslip::sweep {

using Assignments = std::vector<std::string>;

/// What can be read off a file without solving it.
struct Reading {
  Parameters parameters;
  double friction = 0;  ///< the sum of all coefficients
  double safety_factor = 1;
  bool has_manipulator = false;
  std::filesystem::path mesh{};
};

/// A case or a hold file that is solved for many values. No call communicates.
class Study {
 public:
  explicit Study(InputFile file) : file_(std::move(file)) {}
  virtual ~Study() = default;

  /// Throws an InputError for values that the file does not take.
  virtual Reading read(const Assignments& values) const = 0;
  virtual Member run(const Assignments& values) = 0;
  /// Members with the same text are cheaper one after the other.
  virtual std::string structure(const Assignments& /*values*/) const { return {}; }
  /// The least that holds, whatever limits the manipulators have.
  virtual std::optional<double> manipulator_force(const Assignments& /*values*/) const {
    return {};
  }

 protected:
  InputFile with(const Assignments& values) const {
    InputFile file = file_;
    file.overrides.insert(file.overrides.end(), values.begin(), values.end());
    return file;
  }

 private:
  InputFile file_;
};

/// Runs a member, and turns an error into one that failed.
Member attempt(Study& study, const Assignments& values);

std::unique_ptr<Study> case_study(InputFile file);
std::unique_ptr<Study> hold_study(InputFile file);

}  // namespace stickslip::sweep
