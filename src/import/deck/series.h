#pragma once

#include "timeline.h"

namespace stickslip {

/// What a quantity does in one step. Unlike a deck's amounts, courses can be scaled and added.
struct Course {
  enum class State { free, held, given };

  State state = State::free;
  double from = 0;  ///< the plain part, at the step's start
  double to = 0;
  std::map<const Amplitude*, double, ByLine> scaled;
  bool is_steady = false;  ///< the plain part ramps, however the step's loads change

  double at_end_of(const Importer::Step& step) const;
  bool operator==(const Course& other) const { return !(*this < other) && !(other < *this); }
  bool operator<(const Course& other) const {
    return std::tie(state, from, to, scaled, is_steady) <
           std::tie(other.state, other.from, other.to, other.scaled, other.is_steady);
  }
};

/// A course for each step.
using Series = std::vector<Course>;

/// `rest` is the value before the first step, and in steps that give none.
Series series_of(Importer& importer, const Timeline::Track& track, double rest = 0);

/// The sum is free where all its parts are.
void add(Series& sum, double factor, const Series& part);
Series times(double factor, const Series& series);

bool is_zero(const Series& series);
bool is_always(const Series& series, Course::State state);
/// It stays between these.
std::pair<double, double> bounds_of(const Series& series);

}  // namespace stickslip
