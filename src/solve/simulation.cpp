#include "stickslip/solve/simulation.h"

#include <algorithm>
#include <set>

#include "checkpoint.h"
#include "fingerprint.h"
#include "stepper.h"
#include "stickslip/model/stored_parts.h"
#include "stickslip/solve/report.h"
#include "stickslip/solve/validation.h"

namespace stickslip {
namespace {

std::vector<std::string> free_bodies(const RigidBodyModes& motions) {
  std::set<std::string> names;
  for (int mode = 0; mode < motions.size(); ++mode) {
    Vector amplitudes(motions.size());
    amplitudes[mode] = 1;
    for (const BodyMotion& motion : motions.describe(amplitudes)) {
      if (motion.travel() > 1e-6) names.insert(motion.name);
    }
  }
  return {names.begin(), names.end()};
}

ContactSummary summarise(const Comm& comm, const ContactInput& input, const Interface& interface) {
  ContactSummary summary{input.name, input.sides[interface.side].name};
  if (interface.empty()) return summary;
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const ContactPoint& point : interface.points) {
    summary.points += point.is_corner() ? 0 : 1;
    least = std::min(least, point.gap);
    greatest = std::max(greatest, point.gap);
  }
  comm.sum_each(summary.points);
  summary.least_gap = comm.min(least);
  summary.greatest_gap = comm.max(greatest);
  return summary;
}

Overview survey(const Analysis& analysis) {
  const Setup& setup = analysis.setup;
  System& system = analysis.committed.system();
  const Model& model = setup.model;
  Overview overview;
  overview.dimension = model.dimension;
  overview.nodes = model.total_nodes;
  overview.cells = model.total_cells;
  overview.unknowns =
      model.dimension * model.total_nodes + (setup.fluid ? setup.fluid->pressures() : 0);
  overview.groups = model.group_names;
  for (const Body& body : model.bodies) overview.bodies.push_back(body.name);
  overview.free_bodies = free_bodies(system.rigid_modes());
  for (int contact = 0; contact < count(setup.interfaces); ++contact)
    overview.contacts.push_back(
        summarise(setup.comm, setup.input.contacts[contact], setup.interfaces[contact]));
  add_inventory(setup, overview);
  overview.linear_solver = system.path().name();
  overview.expected_memory_mb = system.path().expected_memory_mb();
  overview.warnings = setup_warnings(setup);
  const std::vector<std::string>& more = analysis.loads.initial_equilibrium().warnings();
  overview.warnings.insert(overview.warnings.end(), more.begin(), more.end());
  return overview;
}

}  // namespace

struct Simulation::Parts {
  Parts(const Comm& comm, Case input, const std::function<Model(const Case&, Timings&)>& build)
      : setup(comm, std::move(input), build) {
    start(nullptr);
  }

  void start(std::unique_ptr<System> first_system) {
    validate_steps(setup);
    analysis = std::make_unique<Analysis>(setup, std::move(first_system));
    overview = survey(*analysis);
  }

  Setup setup;
  std::unique_ptr<Analysis> analysis;
  Overview overview;
};

Simulation::Simulation(const Comm& comm, Case input)
    : parts_(std::make_unique<Parts>(
          comm, std::move(input),
          [&](const Case& kept, Timings& timings) { return build_model(comm, kept, timings); })) {}

Simulation::Simulation(const Comm& comm, Case input, Mesh mesh)
    : parts_(
          std::make_unique<Parts>(comm, std::move(input), [&](const Case& kept, Timings& timings) {
            return build_model(comm, kept, std::move(mesh), timings);
          })) {}

Simulation::Simulation(const Comm& comm, Case input, const StoredParts& parts)
    : parts_(std::make_unique<Parts>(
          comm, std::move(input),
          [&](const Case& kept, Timings& timings) { return parts.read(comm, kept, timings); })) {}

Simulation::~Simulation() = default;

const Case& Simulation::input() const {
  return parts_->setup.input;
}
const Overview& Simulation::overview() const {
  return parts_->overview;
}
const Setup& setup_of(const Simulation& simulation) {
  return simulation.parts_->setup;
}
Timings& Simulation::timings() {
  return parts_->setup.timings;
}
void Simulation::reload(const Case& input) {
  std::unique_ptr<System> system = parts_->analysis->committed.release_first_system();
  parts_->setup.reload(input);
  parts_->start(std::move(system));
}
Outcome Simulation::run(Observer& observer) {
  return Stepper(*parts_->analysis).run(observer, parts_->overview.warnings);
}
Snapshot& Simulation::snapshot() {
  return parts_->analysis->recorder.snapshot();
}
const Outcome& Simulation::serialize(const Archive& archive) {
  serialize_analysis(archive, *parts_->analysis);
  return parts_->analysis->recorder.outcome();
}
std::string Simulation::mesh_fingerprint() const {
  return stickslip::mesh_fingerprint(parts_->setup);
}

}  // namespace stickslip
