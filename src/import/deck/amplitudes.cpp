#include "amplitudes.h"

#include <fmt/format.h>

namespace stickslip {
namespace {

void read_points(Importer& importer, const Card& card, Amplitude& amplitude) {
  constexpr int per_line = 8;
  auto& points = amplitude.points;
  for (DataLines data(importer.deck, card); data.next();) {
    if (data.size() % 2 != 0) importer.leave_out(card, "a time without a value");
    if (data.size() > per_line && importer.dialect != Dialect::abaqus)
      importer.leave_out(card, "over four points in a line", "CalculiX would drop them");
    for (int field = 0; field < data.size(); field += 2) {
      const double time = data.real(field);
      if (!points.empty() && time < points.back().first)
        data.fail("the times of an amplitude must not fall. Correct them.");
      // Of several values at one time, the first and the last make the jump.
      if (points.size() > 1 && points[points.size() - 2].first == time) points.pop_back();
      points.emplace_back(time, data.real(field + 1));
    }
  }
}

std::vector<double> all_numbers(DataLines& data) {
  std::vector<double> numbers;
  while (data.next()) {
    for (int field = 0; field < data.size(); ++field) numbers.push_back(data.real(field));
  }
  return numbers;
}

void read_equally_spaced(const Deck& deck, const Card& card, Amplitude& amplitude) {
  const double interval = deck.number(card, "FIXEDINTERVAL");
  if (interval <= 0) deck.fail(card.line, "FIXED INTERVAL must be above zero. Correct it.");
  const double begin = card.has("BEGIN") ? deck.number(card, "BEGIN") : 0;
  DataLines data(deck, card);
  for (const double value : all_numbers(data))
    amplitude.points.emplace_back(begin + count(amplitude.points) * interval, value);
}

/// The first line has the number of terms, the circular frequency, the start and the mean.
void read_fourier_series(const Deck& deck, const Card& card, Amplitude& amplitude) {
  DataLines data(deck, card);
  if (!data.next()) return;
  const long terms = data.integer(0);
  amplitude.frequency = data.real(1);
  amplitude.points = {{data.real(2), data.real(3)}};
  std::vector<double> factors = all_numbers(data);
  if (factors.size() % 2 != 0) factors.push_back(0);
  if (count(factors) / 2 != terms)
    deck.fail(card.line,
              fmt::format("this amplitude needs {} pairs of factors. Correct them.", terms));
  for (int i = 0; i < count(factors); i += 2)
    amplitude.harmonics.emplace_back(factors[i], factors[i + 1]);
}

void read_amplitude(Importer& importer, const Card& card, Amplitude& amplitude) {
  constexpr int most_terms = 60;  // that an expression has room for
  const std::string definition = card.choice("DEFINITION");
  amplitude.is_smooth = definition == "SMOOTHSTEP";
  if (definition == "PERIODIC") {
    read_fourier_series(importer.deck, card, amplitude);
  } else if (definition == "EQUALLYSPACED") {
    read_equally_spaced(importer.deck, card, amplitude);
  } else {
    read_points(importer, card, amplitude);
  }
  if (amplitude.points.empty())
    importer.deck.fail(card.line, "*AMPLITUDE has no points. Add them.");
  if (count(amplitude.is_smooth ? amplitude.points : amplitude.harmonics) > most_terms)
    importer.leave_out(card, fmt::format("over {} terms", most_terms), "make it tabular");
}

}  // namespace

Amplitudes::Amplitudes(Importer& importer) {
  for (const Card& card : importer.deck.cards()) {
    if (!importer.take(card, "AMPLITUDE")) continue;
    const std::string name = importer.deck.required(card, "NAME");
    Amplitude& amplitude = definitions_[as_keyword(name)][card.line];
    amplitude = {name, card.line, card.choice("TIME") == "TOTALTIME", {}};
    if (is_understood(card)) read_amplitude(importer, card, amplitude);
  }
}

/// Of several with one name, CalculiX gives a load the first and a boundary condition the last,
/// even if that stands in a later step.
const Amplitude* Amplitudes::of(Importer& importer, const Card& card) {
  if (!card.has("AMPLITUDE")) return nullptr;
  const std::string name = importer.deck.required(card, "AMPLITUDE");
  const std::map<int, Amplitude>& all =
      named_in(importer.deck, definitions_, "amplitude", name, card.line);
  auto chosen = all.lower_bound(card.line);
  if (chosen != all.begin()) --chosen;
  if (card.keyword != "BOUNDARY") {
    if (chosen != all.begin() &&
        importer.follows_calculix(card, "an amplitude defined twice", Evidence::habit))
      chosen = all.begin();
  } else if (std::next(chosen) != all.end() && importer.dialect != Dialect::abaqus) {
    importer.leave_out(card, "an amplitude that is defined again later",
                       "CalculiX would use the later one here, so give it another name");
  }
  if (chosen->second.points.empty()) return nullptr;
  if (!card.has("TIMEDELAY")) return &chosen->second;
  Amplitude& delayed = delayed_[card.line] = chosen->second;
  delayed.line = card.line;
  for (auto& point : delayed.points) point.first += importer.deck.number(card, "TIMEDELAY");
  return &delayed;
}

}  // namespace stickslip
