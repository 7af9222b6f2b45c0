#include "stickslip/nonlinear/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stickslip/contact/periodic.h"
#include "stickslip/fem/face.h"
#include "stickslip/solid/element.h"
#include "stickslip/solid/mesh_motion.h"

namespace stickslip {
namespace {

/// A tie, a bond or a gap is about the faces that lie opposite each other in the mesh. A tie with a
/// `reach` joins what that reaches, which may be nothing.
void require_something_opposite(const Case& input, int contact, const Interface& interface) {
  const ContactInput& about = input.contacts[contact];
  const bool is_about_faces = about.is_joined() ? !about.reach : input.is_ever_given(about.gap);
  if (!is_about_faces || !interface.empty() || !interface.tied_nodes.empty() ||
      input.revision == Revision::first)
    return;
  throw InputError(
      about.origin,
      fmt::format("\"{}\" and \"{}\" face away from each other or do not lie opposite each other, "
                  "so there is nothing to {}. Check the groups and the bodies' places.",
                  about.sides[0].name, about.sides[1].name,
                  about.is_joined() ? "join" : "give the gap to"));
}

/// Whether a cut has a tip or meets another. Only its fixed points have the test functions for
/// that.
bool has_junction(const Setup& setup, int contact) {
  const Model& model = setup.model;
  const std::vector<ContactInput>& contacts = setup.input.contacts;
  if (!contacts[contact].is_cut() || setup.input.revision == Revision::first) return false;
  std::set<std::array<double, 3>> places;
  for (const int node : model.contacts[contact][0].nodes) {
    if (place_in(model.contacts[contact][1], node) >= 0) return true;
    places.insert(model.nodes[node].position.entries);
  }
  for (int other = 0; other < count(contacts); ++other) {
    if (other == contact || !contacts[other].is_cut()) continue;
    for (const int node : model.contacts[other][0].nodes) {
      if (places.count(model.nodes[node].position.entries) > 0) return true;
    }
  }
  return false;
}

bool has_periodic_points(const Setup& setup, const ConstraintSet& constraints, int contact) {
  const auto is_on_cut = [&](int node) { return is_on_periodic_face(setup.model, node); };
  const auto stays_clear = [&](const Region& side) {
    return !side.nodes.empty() && std::none_of(side.nodes.begin(), side.nodes.end(), is_on_cut);
  };
  const std::array<Region, 2>& sides = setup.model.contacts[contact];
  if (std::any_of(sides.begin(), sides.end(), stays_clear)) return false;
  const Interface interface = pair_contact(setup.solid, constraints, contact, setup.interfaces);
  return setup.comm.any(std::any_of(
      interface.points.begin(), interface.points.end(),
      [&](const ContactPoint& point) { return point.is_seated && is_on_cut(point.node); }));
}

bool is_sliding(const Setup& setup, int contact) {
  return setup.input.slides(setup.input.contacts[contact]) && !setup.is_pinned(contact) &&
         !setup.keeps_pairs[contact] && !has_junction(setup, contact);
}

bool may_debond(const Setup& setup, int contact) {
  return setup.input.finite && !setup.input.contacts[contact].tied && !setup.is_pinned(contact) &&
         !setup.keeps_pairs[contact] && !is_sliding(setup, contact);
}

/// While it lasts, the nodes are where they were before any wear.
class AsMeshed {
 public:
  explicit AsMeshed(Model& model) : model_(model), worn_(model.unworn_positions) { swap(); }
  ~AsMeshed() { swap(); }
  AsMeshed(const AsMeshed&) = delete;
  AsMeshed& operator=(const AsMeshed&) = delete;

 private:
  void swap() {
    for (int node = 0; node < count(worn_); ++node)
      std::swap(model_.nodes[node].position, worn_[node]);
  }

  Model& model_;
  std::vector<Vec3> worn_;
};

void pair(Setup& setup, const ConstraintSet& constraints, int contact) {
  std::unique_ptr<Sliding>& sliding = setup.slidings[contact];
  sliding = is_sliding(setup, contact)
                ? std::make_unique<Sliding>(setup.solid, constraints, contact, setup.interfaces)
                : nullptr;
  setup.interfaces[contact] =
      sliding ? sliding->interface()
              : pair_contact(setup.solid, constraints, contact, setup.interfaces);
  Interface& interface = setup.interfaces[contact];
  setup.debondings[contact].reset();
  if (!may_debond(setup, contact) || interface.empty()) return;
  setup.debondings[contact] =
      std::make_unique<Debonding>(setup.solid, constraints, contact, interface);
  interface = setup.debondings[contact]->interface();
}

}  // namespace

Setup::Setup(const Comm& communicator, Case case_input,
             const std::function<Model(const Case&, Timings&)>& build)
    : comm(communicator),
      input(std::move(case_input)),
      model(pair_periodic_faces(input, build(input, timings))),
      solid(comm, input, model),
      dirichlet(dirichlet_constraints(solid)),
      is_wet(wet_contacts(solid)),
      crosses_period(is_wet.size()),
      keeps_pairs(is_wet.size()),
      probes(solid),
      sections(solid) {
  validate_materials(solid);
  const ConstraintSet first(solid, dirichlet, prescribed_in(input, 0, {}));
  {
    const Timed timed(timings, "contact");
    interfaces.resize(input.contacts.size());
    slidings.resize(input.contacts.size());
    debondings.resize(input.contacts.size());
    // Ties come first, as other contacts leave their faces to them.
    for (const bool ties : {true, false}) {
      for (int contact = 0; contact < count(input.contacts); ++contact) {
        if (input.contacts[contact].tied != ties) continue;
        crosses_period[contact] = has_periodic_points(*this, first, contact);
        pair(*this, first, contact);
        require_something_opposite(input, contact, interfaces[contact]);
      }
    }
    number_points();
  }
  const Timed timed(timings, "assembly");
  if (input.has_porous_material() || !input.pores.empty() || input.has_apertures())
    fluid = std::make_unique<Fluid>(solid, first, interfaces);
}

bool Setup::may_have_fluid(int contact) const {
  const auto gives_one = [](const InitialInput& start) { return start.pore_pressure.has_value(); };
  return !input.contacts[contact].tied &&
         (is_wet[contact] || input.is_ever_given(input.contacts[contact].pore_pressure) ||
          std::any_of(input.initials.begin(), input.initials.end(), gives_one));
}

void Setup::reload(const Case& other) {
  input.parameters = other.parameters;
  input.controls = other.controls;
  input.steps = other.steps;
  linear_log.iterations = 0;
  linear_log.time_steps = 0;
  input.finite = other.finite;
  input.has_yielded = false;
  if (!receded.empty()) recede({});
  keeps_pairs.assign(keeps_pairs.size(), false);
  for (int contact = 0; contact < count(interfaces); ++contact) {
    pair_for_kinematics(contact);
    if (!interfaces[contact].shifts.empty()) pair_again(contact, {});
  }
}

void Setup::recede(Vector track) {
  receded = std::move(track);
  if (model.unworn_positions.empty()) {
    for (const Node& node : model.nodes) model.unworn_positions.push_back(node.position);
  }
  for (int node = 0; node < count(model.nodes); ++node)
    model.nodes[node].position = model.unworn_positions[node];
  if (!receded.empty()) {
    const std::vector<Vec3> shifts = receding_shifts(solid, tracks.by_node(receded));
    for (int node = 0; node < count(shifts); ++node) model.nodes[node].position += shifts[node];
  }
  temperatures.forget_loads();
  paths = path_samplers(solid);
}

bool Setup::pair_for_kinematics(int contact) {
  const AsMeshed meshed(model);
  if ((is_sliding(*this, contact) || may_debond(*this, contact)) == may_slide(contact))
    return false;
  const Timed timed(timings, "contact");
  pair(*this, ConstraintSet(solid, dirichlet, prescribed_in(input, 0, {})), contact);
  number_points();
  if (fluid) fluid->wet(interfaces);
  return true;
}

void Setup::pair_again(int contact, Shifts shifts) {
  const Timed timed(timings, "contact");
  const AsMeshed meshed(model);
  const ConstraintSet first(solid, dirichlet, prescribed_in(input, 0, {}));
  interfaces[contact] =
      stickslip::pair_again(solid, first, contact, interfaces[contact], std::move(shifts));
  number_points();
  if (fluid) fluid->wet(interfaces);
}

void Setup::number_points() {
  first_points = {0};
  std::vector<int> numbers;
  int total = 0;
  for (const Interface& interface : interfaces) {
    for (const int number : interface.owned.numbers()) numbers.push_back(total + number);
    total += interface.owned.total();
    first_points.push_back(count(numbers));
  }
  owned_points = {comm, std::move(numbers), total};
}

int Setup::contact_of(int point) const {
  return static_cast<int>(std::upper_bound(first_points.begin(), first_points.end(), point) -
                          first_points.begin()) -
         1;
}

Vector Setup::by_point(const ControlValues& controls, int ContactInput::*control,
                       int points) const {
  Vector values(points);
  for (int contact = 0; contact < count(interfaces); ++contact) {
    const Vector& own = controls.values[input.contacts[contact].*control];
    std::copy(own.begin(), own.end(), values.begin() + first_points[contact]);
  }
  return values;
}

const ContactPoint& Setup::point(int point) const {
  const int contact = contact_of(point);
  return interfaces[contact].points[point - first_points[contact]];
}

}  // namespace stickslip
