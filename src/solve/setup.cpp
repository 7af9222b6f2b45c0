#include "stickslip/solve/setup.h"

#include <algorithm>

#include "stickslip/solve/validation.h"

namespace stickslip {
Setup::Setup(const Comm& communicator, Case case_input,
             const std::function<Model(const Case&, Timings&)>& build)
    : comm(communicator),
      input(std::move(case_input)),
      model(build(input, timings)),
      solid(comm, input, model),
      holds(holds_by_control(solid)),
      first_sites{0},
      probes(solid) {
  const Constraints first(solid, holds, prescribed_in(input, 0, {}));
  {
    const Timed timed(timings, "contact");
    for (int contact = 0; contact < count(input.contacts); ++contact) {
      const std::unique_ptr<Sliding>& sliding = slidings.emplace_back(
          input.slides(input.contacts[contact]) ? new Sliding(solid, first, contact) : nullptr);
      interfaces.push_back(sliding ? sliding->interface() : pair_contact(solid, first, contact));
      first_sites.push_back(first_sites.back() + count(interfaces.back().points));
    }
  }
  const Timed timed(timings, "assembly");
  if (input.has_porous_material() || !input.pores.empty())
    fluid = std::make_unique<Fluid>(solid, first, interfaces);
  validate_steps(*this);
}

void Setup::reload(const Case& other) {
  input.parameters = other.parameters;
  input.controls = other.controls;
  input.steps = other.steps;
  linear_log.iterations = 0;
  validate_steps(*this);
}

int Setup::contact_of(int site) const {
  return static_cast<int>(std::upper_bound(first_sites.begin(), first_sites.end(), site) -
                          first_sites.begin()) -
         1;
}

Vector Setup::by_site(const Loading& loading, int ContactInput::*control, int sites) const {
  Vector values(sites);
  for (int contact = 0; contact < count(interfaces); ++contact) {
    const Vector& own = loading.values[input.contacts[contact].*control];
    std::copy(own.begin(), own.end(), values.begin() + first_sites[contact]);
  }
  return values;
}

const ContactPoint& Setup::point(int site) const {
  const int contact = contact_of(site);
  return interfaces[contact].points[site - first_sites[contact]];
}

}  // namespace stickslip
