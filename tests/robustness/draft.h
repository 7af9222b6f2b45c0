#pragma once

#include <random>

#include "robustness/sample.h"
#include "stickslip/mesh/blocks.h"

namespace stickslip::robustness {

/// The standard's distributions differ between libraries, so only its engine is used.
class Dice {
 public:
  explicit Dice(int seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53);
  }
  double log_between(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  int whole(int low, int high) { return static_cast<int>(between(low, high + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  template <class T>
  T one_of(const std::vector<T>& options) {
    return options[whole(0, count(options) - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

enum class Steering {
  motion,
  mixed,  ///< pressed by a force, and moved sideways
  force,
};

/// The value of a vector at the end of each step.
using LoadPath = std::vector<Vec3>;

/// A sample in the making. Its vectors are (along, across, up), in a model of size one; in 2D
/// `across` is dropped. A block's faces are left, right, front, back, bottom and top.
class Draft {
 public:
  Draft(int seed, const Variant& variant, bool may_be_axisymmetric);

  Dice dice;

  bool solid() const { return dimension_ == 3; }
  bool axisymmetric() const { return sample_.axisymmetric; }
  double motion() const { return strain_; }
  double force() const { return strain_ * softest; }
  double draw_friction();
  Steering draw_steering();

  /// These come before all the rest. With `keep_axes`, the sample may not be turned.
  void keep_axes() { sample_.can_turn = false; }
  void tilt_at_random();
  void go_finite(double strain, bool is_rubber);
  /// Draws the steps of a history of pressing, shearing, reversing and unloading. Each entry has a
  /// sideways part within the unit disc, and then a degree of pressing up to one.
  LoadPath draw_history(bool may_lift);
  void set_steps(int steps);
  void go_dynamic(int step, double duration, int increments);
  /// In the softest body.
  static double wave_speed() { return std::sqrt(softest); }

  /// `cells` is the most node spacings along the block; the mesh ratios reach 5 within it.
  void block(const std::string& name, const BlockMap& map, int cells);
  void contact(const std::string& a, const std::string& face_a, const std::string& b,
               const std::string& face_b, double friction, std::optional<double> gap = {});
  void clamp(const std::string& body, const std::string& face);
  /// Prescribes one global component of a face's displacement.
  void guide(const std::string& body, const std::string& face, int axis,
             const std::vector<double>& motions = {});
  void plane(const std::string& name, const Vec3& at, const Vec3& normal);
  /// These three start a rigid table, which `steer` completes.
  void platen(const std::string& name, const Vec3& at, const Vec3& normal);
  void grip(const std::string& body);
  void indenter(const std::string& name, const Vec3& centre, double radius);
  void steer(Steering steering, const LoadPath& motions, const LoadPath& forces, bool free_to_turn);
  void push(const std::string& body, const std::string& face, const LoadPath& forces);
  void gravity(double acceleration, const std::vector<std::pair<std::string, double>>& volumes);

  void set_initial_velocity(const std::string& body, const Vec3& velocity);

  void allow_many_solutions() { sample_.determinate = false; }
  void expect(KnownLimit limit) { sample_.limit = std::move(limit); }
  void note(const std::string& words) { sample_.description += ", " + words; }
  Sample finish(const std::string& family);

 private:
  static constexpr double softest = 1000;

  struct Step {
    int increments = 0;
    bool wavers = false;  ///< goes there, back and there again, by an expression of time
    std::string changes;
  };

  Vec3 direction(const Vec3& local) const;
  Vec3 position(const Vec3& local) const;
  double force_unit() const;
  std::string list(const Vec3& global) const;
  std::string group(const std::string& body, const std::string& face) const;
  std::string value_in(int step, double from, double to) const;
  std::string draw_plasticity(double young);
  void schedule(const std::string& table, const std::string& key,
                const std::vector<double>& values);

  Sample sample_;
  int dimension_;
  double strain_;
  double stiffness_ratio_;
  bool soft_first_;
  bool mixes_shapes_;
  Shape shape_;
  Mat3 turn_;
  bool is_rubber_ = false;
  bool is_moved_ = false;  ///< only motions steer it, so it needs no hardening
  int blocks_ = 0;
  std::string rigid_;  ///< the table that `steer` completes
  std::vector<Step> steps_;
};

Sample stack(Draft draft, int bodies, const std::string& family);
Sample overloaded_stack(Draft draft);
Sample indentation(Draft draft);
Sample shrink_fit(Draft draft);
Sample corner(Draft draft);
Sample leaves(Draft draft);
Sample wall(Draft draft);

/// Sideways by up to `reach`, and down by `gap` and up to `depth` more.
LoadPath motions_of(const LoadPath& history, double reach, double depth, double gap);
/// Down by up to `force`, and sideways by up to `lean` times that.
LoadPath forces_of(const LoadPath& history, double force, double lean);

}  // namespace stickslip::robustness
