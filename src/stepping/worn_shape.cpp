#include "stickslip/stepping/worn_shape.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/fem/face.h"
#include "stickslip/mesh/geometry.h"
#include "stickslip/solid/mesh_motion.h"
#include "stickslip/stepping/wear.h"
#include "wearing_procedure.h"

namespace stickslip {
namespace {

// The nodes lag behind the surface by at most this part of a cell, or of the deepest scar if that
// is more, and never by more than this part of the body's thickness.
constexpr double lag_in_cells = 0.5;
constexpr double lag_in_scars = 0.25;
constexpr double lag_in_bodies = 0.02;
/// Cells would fold at a steeper wall, as beside a flat punch. The rest of the scar stays in the
/// gap.
constexpr double steepest_wall = 0.3;
/// In strides: a lesser change of the shape is not worth a new System.
constexpr double least_move = 0.25;
/// A scar of this part of the thickness has worn through.
constexpr double through = 0.95;

Vector difference(Vector a, const Vector& b) {
  add(a, -1, b);
  return a;
}

/// Looks for the bottom of each face's scar among the cells of its body and material.
std::string worn_through(const Setup& setup, int contact, int side, const Vector& track) {
  const Model& model = setup.model;
  const Region& region = model.contacts[contact][side];
  struct Bottoms {
    std::vector<Vec3> places;
    Vector depths;
  };
  std::map<std::pair<int, int>, Bottoms> by_part;
  for (int f = 0; f < region.faces.size(); ++f) {
    const Face face(model, region.faces, f);
    const Face::Sample centre = face.at(face.reference_centre());
    double depth = 0;
    double least = HUGE_VAL;
    double receded = 0;
    for (int i = 0; i < face.size; ++i) {
      const int place = setup.tracks.place(contact, side, region.faces.nodes(f)[i]);
      least = std::min(least, track[place]);
      depth += centre.values[i] * track[place];
      if (!setup.receded.empty()) receded += centre.values[i] * setup.receded[place];
    }
    if (least <= 0 || depth <= receded) continue;
    Bottoms& bottoms =
        by_part[{model.nodes[region.faces.nodes(f)[0]].body, region.face_materials[f]}];
    bottoms.places.push_back(centre.position -
                             (depth / through - receded) * normalized(centre.normal()));
    bottoms.depths.push_back(depth);
  }
  for (const auto& [part, bottoms] : by_part) {
    const auto [body, material] = part;
    std::vector<int> cells;
    for (int cell = 0; cell < model.owned_cells; ++cell) {
      if (model.cell_materials[cell] == material &&
          model.nodes[model.cells.nodes(cell)[0]].body == body)
        cells.push_back(cell);
    }
    const FieldSampler sampler(setup.solid, cells, bottoms.places);
    for (int p = 0; p < count(bottoms.places); ++p) {
      if (sampler.has(p)) continue;
      const ContactInput& input = setup.input.contacts[contact];
      return fmt::format(
          "\"{}\" is worn through in contact \"{}\": its scar is {:.3g} deep near {}, where the "
          "material \"{}\" of body \"{}\" ends. Check the wear coefficient and its units, or run "
          "fewer cycles.",
          input.sides[side].name, input.name, bottoms.depths[p],
          point_text(bottoms.places[p], model.dimension), setup.input.material(material).name,
          model.bodies[body].name);
    }
  }
  return "";
}

double unaccounted(const Energies& energies) {
  return energies.external - energies.elastic - energies.friction - energies.numerical -
         energies.in_interfaces - energies.material;
}

}  // namespace

WornShape::WornShape(const StepContext& context) : context_(context) {
  if (context.setup.input.has_wear()) heights_ = cell_heights(context.setup.solid);
}

double WornShape::strides(const Vector& track) const {
  const Setup& setup = context_.setup;
  const Vector depths = setup.tracks.by_node(track);
  const double by_scar = lag_in_scars * largest(followed_);
  double most = 0;
  for (int node = 0; node < count(heights_); ++node) {
    const double by_body =
        lag_in_bodies * setup.model.bodies[setup.model.nodes[node].body].thickness;
    most = std::max(
        most, depths[node] / std::min(std::max(lag_in_cells * heights_[node], by_scar), by_body));
  }
  return most;
}

std::string WornShape::follow(const StepProgress& progress, int& iterations) {
  const Setup& setup = context_.setup;
  if (heights_.empty()) return "";
  const Vector track = whole_track(setup, context_.committed.balance());
  if (strides(difference(track, followed_)) < 1) return "";
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    for (int side = 0; side < 2; ++side) {
      if (!setup.input.contacts[contact].wear[side]) continue;
      if (std::string reason = worn_through(setup, contact, side, track); !reason.empty())
        return reason;
    }
  }
  followed_ = track;
  const Vector eased = setup.tracks.eased(track, steepest_wall);
  if (strides(difference(eased, setup.receded)) < least_move) return "";
  context_.committed.recede(eased, progress);
  rebalance(progress, iterations);
  return "";
}

// What the lost material had stored counts as numerical.
void WornShape::rebalance(const StepProgress& progress, int& iterations) {
  CommittedState& committed = context_.committed;
  HeldIncrement held(context_, progress, std::make_shared<LoadState>(*committed.state().loads));
  Trial trial = held.try_briefly();
  iterations += trial.attempt.iterations;
  if (trial.attempt.verdict != Verdict::converged) return;
  State state = held.settle(trial);
  EnergyBalance balance = held.account(trial, state);
  balance.energies.numerical +=
      unaccounted(balance.energies) - unaccounted(committed.balance().energies);
  committed.commit(std::move(state), std::move(balance));
  committed.forget_earlier();
}

}  // namespace stickslip
