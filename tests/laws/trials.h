#pragma once

#include <algorithm>
#include <functional>
#include <random>

#include "stickslip/laws/composed.h"
#include "stickslip/laws/law_set.h"
#include "support/near.h"

namespace stickslip::testing {

constexpr int samples = 1000;

class Dice {
 public:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  Vec3 vector() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
  Vec3 tangent() {
    const double angle = between(0, 2 * pi);
    return {0, std::cos(angle), std::sin(angle)};
  }
  PointTrial trial() {
    const double stiffness = std::pow(10, between(-3, 3));
    return {vector() + Vec3{0.5, 0, 0}, vector() / stiffness, between(0, 2), stiffness};
  }

  /// A state that obeys Coulomb's conditions.
  PointTrial solution(ContactStatus status) {
    PointTrial state{{}, {}, between(0.1, 2), std::pow(10, between(-3, 3))};
    const Vec3 way = tangent();
    const double pressure = between(0.1, 1);
    const double use = status == ContactStatus::stick ? between(0, 0.99) : 1;
    if (status != ContactStatus::stick) state.jump = between(0.1, 1) * way;
    if (status == ContactStatus::open) {
      state.jump[0] = between(0.1, 1);
    } else {
      state.traction = pressure * (Vec3::axis(0) - use * state.friction * way);
    }
    return state;
  }

 private:
  std::mt19937 engine_{1};
};

/// A point under laws, with their state.
class LawPoint {
 public:
  /// A law goes by its table if that is its own, else by its first key. `values` are those of all
  /// keys.
  LawPoint(const std::vector<std::string>& names, const Vector& values) {
    std::vector<const InterfaceLaw*> chosen;
    for (const InterfaceLaw& law : interface_laws()) {
      if (std::count(names.begin(), names.end(), law.doc == nullptr ? law.name() : law.table) > 0)
        chosen.push_back(&law);
    }
    state_ = History(state_of(chosen), 1);
    laws_ = LawSet(chosen, state_);
    BOOST_REQUIRE(chosen.size() == names.size() && laws_.values.size() == values.size());
    laws_.values = values;
  }

  double& operator[](const std::string& variable) { return state_.at(0)[state_.offset(variable)]; }
  Response operator()(PointTrial trial) const {
    trial.laws = &laws_;
    trial.state = state_.at(0);
    return composed(trial);
  }
  /// The point once that trial is committed.
  LawPoint after(PointTrial trial) const {
    LawPoint next = *this;
    trial.next_state = next.state_.at(0);
    (*this)(trial);
    return next;
  }

 private:
  History state_;
  LawSet laws_;
};

/// Against finite differences, at seeded states of every status.
inline void check_derivatives(const std::function<Response(const PointTrial&)>& law) {
  constexpr double step = 1e-7;
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    PointTrial trial = dice.trial();
    trial.cohesion = sample % 2 * dice.between(0, 0.5);
    const Response response = law(trial);
    const Vec3 way = dice.vector();
    for (const bool by_jump : {false, true}) {
      const Vec3 change = by_jump ? way / trial.stiffness : way;
      const auto at = [&](double distance) {
        PointTrial moved = trial;
        (by_jump ? moved.jump : moved.traction) += distance * change;
        return law(moved).traction;
      };
      const Vec3 exact = (by_jump ? response.by_jump : response.by_traction) * change;
      BOOST_CHECK(is_near(norm((at(step) - at(-step)) / (2 * step) - exact), 0, 1e-7));
    }
  }
}

}  // namespace stickslip::testing
