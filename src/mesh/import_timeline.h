#pragma once

#include <optional>
#include <tuple>

#include "inp_deck.h"

namespace stickslip {

/// A factor that is linear in time between its points, and level outside them.
struct Amplitude {
  bool total_time = false;  ///< else the step's
  std::vector<std::pair<double, double>> points;

  double at(double time) const;
  std::string expression() const;
};

/// What a deck prescribes in one step.
struct Amount {
  double value = 0;
  const Amplitude* amplitude = nullptr;
  bool holds = false;  ///< keeps the displacement that the step starts with

  /// A number or an expression, for `copies` times as much.
  std::string toml(double copies = 1) const;
  bool operator<(const Amount& other) const {
    return std::tie(value, amplitude, holds) < std::tie(other.value, other.amplitude, other.holds);
  }
  bool operator==(const Amount& other) const { return !(*this < other || other < *this); }
};

/// The conditions of one kind through the steps. Each stays until it is replaced or cleared.
class Timeline {
 public:
  using Key = std::pair<int, int>;  ///< what it acts on, and the direction or the face
  using History = std::vector<std::optional<Amount>>;
  struct Track {
    std::string set;  ///< as which it was last given; empty if by number
    History history;
    int given_in = -1;
  };

  /// What is given before the first step counts for it. Loads given twice in a step add up.
  void give(Key key, Amount amount, const std::string& set, bool adds);
  /// For OP=NEW: ends those of earlier steps.
  void clear();
  /// `last_duration` is that of the step before, if there is one.
  void begin_step(double last_duration);

  const std::map<Key, Track>& tracks() const { return tracks_; }

 private:
  std::map<Key, Track> tracks_;
  int step_ = -1;
};

}  // namespace stickslip
