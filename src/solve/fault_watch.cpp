#include "fault_watch.h"

#include <algorithm>

#include "stickslip/checkpoint/layout.h"

namespace stickslip {
namespace {

constexpr int places_along = 160;
/// Beyond so many contours, every other is dropped.
constexpr int most_contours = 80;

SlipContours empty_contours(const Setup& setup, int contact) {
  const std::vector<int>& nodes =
      setup.model.contacts[contact][setup.interfaces[contact].side].nodes;
  SlipContours contours{contact, 0, {}, {}, {}};
  double low = 0;
  double high = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto place = [&](int node) { return setup.model.nodes[node].position[axis]; };
    const auto [first, last] = std::minmax_element(
        nodes.begin(), nodes.end(), [&](int a, int b) { return place(a) < place(b); });
    if (place(*last) - place(*first) <= high - low) continue;
    contours.axis = axis;
    low = place(*first);
    high = place(*last);
  }
  for (int k = 0; k <= places_along; ++k)
    contours.places.push_back(low + (high - low) * k / places_along);
  return contours;
}

}  // namespace

FaultWatch::FaultWatch(const Setup& setup, const CommittedState& committed, Outcome& outcome)
    : setup_(setup), committed_(committed), outcome_(outcome) {
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const ContactInput& input = setup.input.contacts[contact];
    if (!has_rate_state(setup.input, input)) continue;
    faults_.push_back({contact});
    outcome.slip_contours.push_back(empty_contours(setup, contact));
    const std::string fault = coarseness_of(setup, contact, committed.state(), committed.balance());
    if (!fault.empty()) throw InputError(input.origin, fault);
  }
}

Vector FaultWatch::slips_of(const Fault& fault) const {
  Vector slips;
  for (int point = setup_.first_points[fault.contact];
       point < setup_.first_points[fault.contact + 1]; ++point)
    slips.push_back(committed_.balance().points[point].accumulated_slip /
                    setup_.point(point).parting);
  return slips;
}

std::vector<std::string> FaultWatch::record() {
  const double time = committed_.state().loads->controls.clock.time;
  std::vector<std::string> warnings;
  for (int k = 0; k < count(faults_); ++k) {
    Fault& fault = faults_[k];
    const std::string coarseness =
        coarseness_of(setup_, fault.contact, committed_.state(), committed_.balance());
    if (!coarseness.empty() && !std::exchange(fault.has_warned, true)) {
      const Origin& origin = setup_.input.contacts[fault.contact].origin;
      if (outcome_.events.empty() &&
          committed_.state().loads->controls.clock.time <= setup_.input.steps[0].duration)
        throw InputError(origin, coarseness);
      warnings.push_back(origin.say(coarseness));
    }
    const Vector slips = slips_of(fault);
    follow_event(fault, slips, time);
    add_contour(fault, slips, outcome_.slip_contours[k]);
  }
  time_ = time;
  return warnings;
}

// It ends only at half the rate at which it starts, so that a ragged end is no second one.
void FaultWatch::follow_event(Fault& fault, const Vector& slips, double time) {
  const FaultSummary now =
      summarise_fault(setup_, fault.contact, committed_.state(), committed_.balance());
  const double before = std::exchange(fault.rate, now.rate);
  const auto crossing = [&] {
    const double part = std::log(fault.seismic_rate / before) / std::log(now.rate / before);
    return part > 0 && part < 1 ? time_ + part * (time - time_) : time;
  };
  // The share of the increment's slip that is slower than `bound`, as the rate goes exponentially
  // between its peak and the rate at one end.
  const auto share_below = [&](double bound, double at_end) {
    const double peak = std::max({before, now.rate, now.peak_rate});
    return at_end < bound && bound < peak ? (bound - at_end) / (peak - at_end) : 0;
  };
  const std::string& name = setup_.input.contacts[fault.contact].name;
  std::vector<Event>& events = outcome_.events;
  if (std::isfinite(now.seismic_rate))
    fault.seismic_rate = std::max(fault.seismic_rate, now.seismic_rate);
  if (!fault.is_seismic && fault.seismic_rate > 0 && now.peak_rate > fault.seismic_rate) {
    fault.is_seismic = true;
    events.push_back({name, crossing(), time});
    const double early = share_below(fault.seismic_rate, before);
    for (int p = 0; p < std::min(count(slips), count(fault.start_slips)); ++p)
      fault.start_slips[p] += early * (slips[p] - fault.start_slips[p]);
  }
  // A new pairing has other points.
  if (!fault.is_seismic || setup_.comm.any(fault.start_slips.size() != slips.size()))
    fault.start_slips = slips;
  if (!fault.is_seismic) return;
  const auto last = std::find_if(events.rbegin(), events.rend(),
                                 [&](const Event& event) { return event.contact == name; });
  Event& event = *last;
  if (std::max(before, now.rate) > fault.seismic_rate)
    event.end = now.rate > fault.seismic_rate ? time : crossing();
  event.max_slip_rate = std::max(event.max_slip_rate, now.peak_rate);
  double slip = 0;
  double moment = 0;
  for (int p = 0; p < count(slips); ++p) {
    const ContactPoint& point = setup_.interfaces[fault.contact].points[p];
    slip = std::max(slip, slips[p] - fault.start_slips[p]);
    moment += point.area * point.parting * point.shear_modulus * (slips[p] - fault.start_slips[p]);
  }
  const double last_rate = fault.seismic_rate / 2;
  const double share = 1 - share_below(last_rate, now.rate);
  event.max_slip += share * (setup_.comm.max(slip) - event.max_slip);
  event.seismic_moment += share * (setup_.comm.sum(moment) - event.seismic_moment);
  // While the first pressure builds up, any rate seems fast.
  if (event.max_slip_rate < fault.seismic_rate) {
    events.erase(std::next(last).base());
  } else if (now.rate >= last_rate) {
    return;
  }
  fault.is_seismic = false;
  fault.start_slips = slips;
}

void FaultWatch::add_contour(Fault& fault, const Vector& slips, SlipContours& contours) const {
  const Vector& places = contours.places;
  Vector contour(places.size(), -1);
  for (int p = 0; p < count(slips); ++p) {
    const double place =
        setup_.model.nodes[setup_.interfaces[fault.contact].points[p].node].position[contours.axis];
    double& slip = contour[std::clamp<long>(
        std::lround((place - places[0]) / (places[1] - places[0])), 0, places_along)];
    slip = std::max(slip, slips[p]);
  }
  setup_.comm.max(contour);
  double growth = 0;
  for (int k = 0; k < count(places); ++k) {
    const double last = contours.slips.empty() ? 0 : contours.slips.end()[k - count(places)];
    growth = std::max(growth, contour[k] - last);
  }
  if (fault.spacing == 0) fault.spacing = growth;
  if (growth < fault.spacing || growth == 0) return;
  contours.slips.insert(contours.slips.end(), contour.begin(), contour.end());
  contours.is_seismic.push_back(fault.is_seismic);
  if (count(contours.is_seismic) <= most_contours) return;

  // Those are dropped that lie within the new spacing of the last that stays.
  fault.spacing = std::max(1.5 * fault.spacing, largest(contours.slips) / most_contours);
  const SlipContours all =
      std::exchange(contours, {contours.contact, contours.axis, places, {}, {}});
  for (int time = 0; time < count(all.is_seismic); ++time) {
    const auto first = all.slips.begin() + time * count(all.places);
    bool stays = false;
    for (int k = 0; k < count(all.places); ++k)
      stays =
          stays ||
          first[k] - (contours.slips.empty() ? 0 : contours.slips.end()[k - count(all.places)]) >=
              fault.spacing;
    if (!stays) continue;
    contours.slips.insert(contours.slips.end(), first, first + count(all.places));
    contours.is_seismic.push_back(all.is_seismic[time]);
  }
}

void FaultWatch::serialize(const Archive& archive) {
  if (faults_.empty()) return;
  archive.serialize("time", time_);
  for (int k = 0; k < count(faults_); ++k) {
    Fault& fault = faults_[k];
    const Archive own = archive[std::to_string(fault.contact)];
    own.serialize("rate is_in_event seismic_rate spacing has_warned slips is_seismic", fault.rate,
                  fault.is_seismic, fault.seismic_rate, fault.spacing, fault.has_warned,
                  outcome_.slip_contours[k].slips, outcome_.slip_contours[k].is_seismic);
    StableOrder(setup_.comm, setup_.interfaces[fault.contact].owned)
        .serialize(own, "start_slips", fault.start_slips);
  }
  archive["events"].serialize_columns(
      "contact start end max_slip_rate max_slip seismic_moment", outcome_.events, [](Event& event) {
        return std::tie(event.contact, event.start, event.end, event.max_slip_rate, event.max_slip,
                        event.seismic_moment);
      });
}

}  // namespace stickslip
