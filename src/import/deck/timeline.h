#pragma once

#include <optional>
#include <tuple>

#include "importer.h"

namespace stickslip {

/// A factor that goes from point to point in time, and is level outside them. Or a Fourier series
/// that starts at its one point, whose value is the mean.
struct Amplitude {
  std::string name;
  int line = 0;
  bool total_time = false;  ///< else the step's
  std::vector<std::pair<double, double>> points;
  bool is_smooth = false;                              ///< else it is linear between them
  double frequency = 0;                                ///< circular
  std::vector<std::pair<double, double>> harmonics{};  ///< the factors of the cosines and the sines

  /// At a jump it has the later value, as in CalculiX.
  double at_end_of(const Importer::Step& step) const;
  bool jumps_at_end_of(const Importer::Step& step) const;
  /// It stays between these.
  std::pair<double, double> bounds() const;
};

/// In the order of the deck, so that a case does not depend on addresses.
struct ByLine {
  bool operator()(const Amplitude* a, const Amplitude* b) const { return a->line < b->line; }
};

/// What a deck prescribes in one step: a plain value, plus multiples of amplitudes.
struct Amount {
  double value = 0;
  std::map<const Amplitude*, double, ByLine> scaled;
  bool blends = false;  ///< beside `scaled`, the plain value sets out from the last step's total
  bool holds = false;   ///< keeps the displacement that the step starts with
  bool is_velocity = false;

  bool operator<(const Amount& other) const { return tied() < other.tied(); }
  bool operator==(const Amount& other) const { return tied() == other.tied(); }

 private:
  std::tuple<double, const decltype(scaled)&, bool, bool, bool> tied() const {
    return {value, scaled, blends, holds, is_velocity};
  }
};

/// The conditions of one kind through the steps. Each stays until it is replaced or cleared.
class Timeline {
 public:
  using Key = std::pair<int, int>;  ///< what it acts on, and the direction or the side
  using History = std::vector<std::optional<Amount>>;
  struct Track {
    std::string set;  ///< as which it was last given; empty if by number
    History history;
    int given_in = -1;
    bool has_plain_part = false;  ///< in that step
    const Card* card = nullptr;   ///< that gave it last
  };

  /// The card that the next conditions come from.
  void open(const Card& card) { card_ = &card; }
  /// For a boundary condition: the last one counts.
  void replace(Key key, const Amount& amount, const std::string& set);
  /// For a load: those of one step add up, and replace those of earlier steps.
  void add(Key key, double value, const Amplitude* amplitude, const std::string& set);
  /// Takes back what this step has given so far, and returns the sum of its magnitudes.
  double withdraw(Key key);
  /// For OP=NEW.
  void clear(bool also_of_this_step);
  /// For OP=NEW on loads in CalculiX, where one that follows the total time ends at once.
  void zero();
  void next_step(const Importer::Step& ended);

  bool is_given_now(Key key) const;
  bool is_carried_over(Key key) const;
  const std::map<Key, Track>& tracks() const { return tracks_; }

 private:
  Track& track_at(Key key);

  std::map<Key, Track> tracks_;
  int step_ = 0;
  const Card* card_ = nullptr;
};

}  // namespace stickslip
