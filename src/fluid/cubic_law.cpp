#include "stickslip/fluid/cubic_law.h"

#include "parts.h"

namespace stickslip {

CubicLaw::CubicLaw(const Fluid& fluid) : fluid_(fluid) {
  const Solid& solid = fluid.solid();
  const Case& input = solid.input();
  for (int contact = 0; contact < count(input.contacts); ++contact) {
    const Channel& channel = fluid.contacts().channels[contact];
    if (channel.apertures.empty()) continue;
    const Vector pulled = loads_at(solid, channel.pressure_unknowns.begin()->first);
    for (int f = 0; f < channel.faces.size(); ++f) {
      const Span<int> nodes = channel.faces.nodes(f);
      Patch& patch = patches_.emplace_back(Patch{
          contact, f, channel.apertures[f], 0, count(unknowns_), {nodes.size(), nodes.size()}});
      for (const PressureSample& sample : face_samples(solid, channel.faces, f)) {
        patch.area += sample.measure;
        for (int k = 0; k < nodes.size() * nodes.size(); ++k) {
          patch.conductance.data()[k] +=
              sample.measure / (12 * input.fluid.viscosity) *
              dot(sample.gradients[k / nodes.size()], sample.gradients[k % nodes.size()]);
        }
      }
      for (const int node : nodes) {
        unknowns_.push_back(channel.pressure_unknowns.at(node).unknown);
        for (const Pull& pull : pulls_of(input)) {
          const double still = still_pressure(input, pull, solid.model().nodes[node].position);
          still_pressures_[pull.control].push_back(pulled[pull.load] > 0 ? still : 0);
        }
      }
    }
  }
  to_corners_ = Matrix::picking(solid.comm(), fluid.own_unknowns(), unknowns_);
}

Vector CubicLaw::areas() const {
  Vector areas;
  for (const Patch& patch : patches_) areas.push_back(patch.area);
  return areas;
}

Vector CubicLaw::apertures() const {
  Vector apertures;
  for (const Patch& patch : patches_) apertures.push_back(patch.aperture);
  return apertures;
}

Vector CubicLaw::widths(const std::vector<Interface>& interfaces,
                        const std::function<double(int, int)>& gap_at) const {
  Vector widths;
  Vector gaps;
  for (const Patch& patch : patches_) {
    const Interface& interface = interfaces[patch.contact];
    if (patch.face == 0)
      gaps = interface.owned.all_values([&](int point) { return gap_at(patch.contact, point); });
    const Span<int> vertices = interface.faces.nodes(patch.face);
    double& width = widths.emplace_back(patch.aperture);
    for (const int vertex : vertices)
      width += gaps[interface.vertex_points[vertex]] / vertices.size();
  }
  return bounded(std::move(widths));
}

Vector CubicLaw::bounded(Vector widths) const {
  for (int f = 0; f < count(widths); ++f)
    widths[f] = std::max(widths[f], least_width * patches_[f].aperture);
  return widths;
}

Matrix CubicLaw::conductance(const Vector& widths) const {
  std::vector<Entry> entries;
  for (int f = 0; f < count(patches_); ++f) {
    const Patch& patch = patches_[f];
    const double gain = std::pow(widths[f], 3) - std::pow(patch.aperture, 3);
    const int* unknowns = &unknowns_[patch.first_corner];
    for (int a = 0; a < patch.conductance.rows(); ++a) {
      for (int b = 0; fluid_.row_of(unknowns[a]) >= 0 && b < patch.conductance.rows(); ++b)
        entries.push_back({unknowns[a], unknowns[b], gain * patch.conductance(a, b)});
    }
  }
  return {fluid_.solid().comm(), fluid_.own_unknowns(), fluid_.own_unknowns(), entries};
}

Vector CubicLaw::heads(const Vector& pressures, const Vector& nominal) const {
  Vector heads = to_corners_ * pressures;
  for (const Pull& pull : pulls_of(fluid_.solid().input())) {
    if (!heads.empty()) add(heads, -strength(pull, nominal), still_pressures_.at(pull.control));
  }
  return heads;
}

// Differences keep the digits of a flow under a great pressure.
Vector CubicLaw::unit_outflows(const Patch& patch, const Vector& heads) {
  Vector drops(patch.conductance.rows());
  for (int a = 0; a < count(drops); ++a)
    drops[a] = heads[patch.first_corner + a] - heads[patch.first_corner];
  return patch.conductance * drops;
}

Vector CubicLaw::outflows(const Vector& widths, const Vector& pressures,
                          const Vector& nominal) const {
  const Vector all = heads(pressures, nominal);
  Vector sums(fluid_.own_unknowns());
  for (int f = 0; f < count(patches_); ++f) {
    const Patch& patch = patches_[f];
    const Vector flows = unit_outflows(patch, all);
    for (int a = 0; a < count(flows); ++a) {
      if (const int row = fluid_.row_of(unknowns_[patch.first_corner + a]); row >= 0)
        sums[row] += (std::pow(widths[f], 3) - std::pow(patch.aperture, 3)) * flows[a];
    }
  }
  return sums;
}

Vector CubicLaw::unit_powers(const Vector& pressures, const Vector& nominal) const {
  const Vector all = heads(pressures, nominal);
  Vector powers;
  for (const Patch& patch : patches_) {
    const Vector flows = unit_outflows(patch, all);
    double& power = powers.emplace_back();
    for (int a = 0; a < count(flows); ++a)
      power += flows[a] * (all[patch.first_corner + a] - all[patch.first_corner]);
  }
  return powers;
}

}  // namespace stickslip
