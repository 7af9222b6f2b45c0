#include "series.h"

#include <algorithm>
#include <cmath>

namespace stickslip {

using State = Course::State;

double Course::at_end_of(const Importer::Step& step) const {
  double sum = to;
  for (const auto& [amplitude, factor] : scaled) sum += factor * amplitude->at_end_of(step);
  return sum;
}

Series series_of(Importer& importer, const Timeline::Track& track, double rest) {
  Series series;
  double before = rest;
  bool is_known = true;  // `before` is the true value
  for (const std::optional<Amount>& amount : track.history) {
    const Importer::Step& step = importer.steps[series.size()];
    Course& course = series.emplace_back(Course{State::free, before, rest, {}});
    if (amount && (amount->holds || amount->is_velocity)) {
      if (!is_known && amount->value != 0)
        importer.leave_out(*track.card, "a velocity after a step that left it free",
                           "give the displacement");
      course = {is_known ? State::given : State::held,
                before,
                before + amount->value * step.duration,
                {},
                amount->value != 0};
    } else if (amount) {
      course = {State::given, amount->scaled.empty() || amount->blends ? before : amount->value,
                amount->value, amount->scaled};
    }
    is_known = course.state == State::given;
    before = course.at_end_of(step);
  }
  return series;
}

void add(Series& sum, double factor, const Series& part) {
  for (int step = 0; step < count(part) && factor != 0; ++step) {
    Course& course = sum[step];
    course.state = std::max(course.state, part[step].state);
    course.from += factor * part[step].from;
    course.to += factor * part[step].to;
    course.is_steady = course.is_steady || part[step].is_steady;
    for (const auto& [amplitude, value] : part[step].scaled)
      course.scaled[amplitude] += factor * value;
  }
}

Series times(double factor, const Series& series) {
  Series product(series.size());
  add(product, factor, series);
  return product;
}

bool is_zero(const Series& series) {
  return bounds_of(series) == std::pair(0.0, 0.0);
}

bool is_always(const Series& series, State state) {
  return std::all_of(series.begin(), series.end(),
                     [&](const Course& course) { return course.state == state; });
}

std::pair<double, double> bounds_of(const Series& series) {
  std::pair all{HUGE_VAL, -HUGE_VAL};
  for (const Course& course : series) {
    double low = std::min(course.from, course.to);
    double high = std::max(course.from, course.to);
    for (const auto& [amplitude, factor] : course.scaled) {
      const auto [least, most] = amplitude->bounds();
      low += std::min(factor * least, factor * most);
      high += std::max(factor * least, factor * most);
    }
    all = {std::min(all.first, low), std::max(all.second, high)};
  }
  return all;
}

}  // namespace stickslip
