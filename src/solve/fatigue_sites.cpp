#include "fatigue_sites.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/materials/material.h"
#include "stickslip/solid/free_surface.h"

namespace stickslip {
namespace {

/// That of the polar decomposition, by Newton's method.
Mat3 rotation_in(Mat3 deformation) {
  for (int iteration = 0; iteration < 8; ++iteration)
    deformation = 0.5 * (deformation + transpose(inverse(deformation)));
  return deformation;
}

}  // namespace

FatigueSites::FatigueSites(const Setup& setup, int table)
    : solid_(setup.solid),
      input_(setup.input.fatigues[table]),
      cells_(setup.model.fatigue_cells[table]),
      receded_(setup.receded) {
  check_materials();
  const Model& model = setup.model;
  std::map<std::pair<int, int>, int> places;  // by node and zone
  std::vector<std::int64_t> keys;
  for (const int cell : cells_) {
    const Span<int> nodes = model.cells.nodes(cell);
    for (int i = 0; i < nodes.size(); ++i) {
      const std::pair site(nodes[i], model.cell_settings[cell].zone);
      if (cell < model.owned_cells && places.try_emplace(site, count(sites_)).second) {
        sites_.push_back({nodes[i], cell, i});
        keys.push_back(key_in(model, cell, i));
      }
      if (const auto found = places.find(site); found != places.end())
        keys[found->second] = std::min(keys[found->second], key_in(model, cell, i));
    }
  }
  if (input_.distance > 0) go_below_surface(keys);
  order_ = std::make_unique<StableOrder>(setup.comm, keys);
}

void FatigueSites::check_materials() const {
  const auto is_other = [&](int cell) {
    const MaterialInput& material = solid_.material(cell);
    return material.orthotropy || material.law->needs_finite_kinematics();
  };
  if (input_.law.needs_strain() &&
      solid_.comm().any(std::any_of(cells_.begin(), cells_.end(), is_other)))
    throw InputError(
        input_.origin,
        "this criterion is for isotropic metals, but its bodies have rubber or an orthotropic "
        "material. Leave those out by \"on\", or take a criterion of stress.");
  const std::optional<StrainLife>& life = input_.law.strain_life;
  const auto is_softer = [&](int cell) { return solid_.material(cell).young < life->strength; };
  if (life && solid_.comm().any(std::any_of(cells_.begin(), cells_.end(), is_softer)))
    throw InputError(input_.origin,
                     fmt::format("its \"strength\" of {:g} is above Young's modulus in its bodies. "
                                 "Give both in the same units.",
                                 life->strength));
}

void FatigueSites::go_below_surface(std::vector<std::int64_t>& keys) {
  const Comm& comm = solid_.comm();
  const std::map<int, Vec3> below = places_below_surface(solid_, cells_, input_.distance);
  for (const Site& site : sites_) {
    if (below.count(site.node) > 0)
      offsets_.emplace_back(site.node,
                            below.at(site.node) - solid_.model().nodes[site.node].position);
  }
  int sample = Runs(comm, count(offsets_)).first();
  place_samples();
  for (int s = 0; s < count(sites_); ++s) {
    if (below.count(sites_[s].node) == 0 || !sampler_->has(sample++)) continue;
    sites_[samples_.size()] = sites_[s];
    keys[samples_.size()] = keys[s];
    samples_.push_back(sample - 1);
  }
  sites_.resize(samples_.size());
  keys.resize(samples_.size());
  if (comm.all(sites_.empty()))
    throw InputError(
        input_.origin,
        fmt::format(
            "no place in its bodies lies {:g} below a free surface. Give a smaller \"distance\".",
            input_.distance));
}

void FatigueSites::place_samples() {
  std::vector<Vec3> places;
  places.reserve(offsets_.size());
  for (const auto& [node, offset] : offsets_)
    places.push_back(solid_.model().nodes[node].position + offset);
  sampler_.emplace(solid_, cells_, solid_.comm().all_gather(places));
  receded_at_samples_ = receded_;
}

Vector FatigueSites::at_point(const BulkFields& fields, int point, int cell) const {
  Mat3 stress = as_matrix(fields.stresses[point]);
  if (!fields.deformations.empty()) {
    const Mat3 rotation = rotation_in(fields.deformations[point]);
    stress = transpose(rotation) * stress * rotation;
  }
  Vector values(width());
  for (int c = 0; c < 6; ++c) values[c] = stress[index_pairs[c][0]][index_pairs[c][1]];
  if (!input_.law.needs_strain()) return values;
  const MaterialInput& material = solid_.material(cell);
  const double trace = values[0] + values[1] + values[2];
  for (int c = 0; c < 6; ++c)
    values[6 + c] = ((1 + material.poisson) * values[c] - (c < 3 ? material.poisson * trace : 0)) /
                    material.young;
  for (const StateField& field : fields.state) {
    for (int c = 0; field.name == "plastic_strain" && c < 6; ++c)
      values[6 + c] += field.components[c][point];
  }
  return values;
}

Vector FatigueSites::read(const BulkFields& fields) {
  if (sampler_ && receded_ != receded_at_samples_) place_samples();
  const auto at = [&](int point, int cell) { return at_point(fields, point, cell); };
  const Vector all = sampler_ ? sampler_->read(fields, width(), at) : Vector();
  Vector values;
  for (int s = 0; s < count(sites_); ++s) {
    const auto& [node, cell, place] = sites_[s];
    const Vector own = sampler_ ? Vector(all.begin() + width() * samples_[s],
                                         all.begin() + width() * (samples_[s] + 1))
                                : at(fields.cells.nodes(cell)[place], cell);
    values.insert(values.end(), own.begin(), own.end());
  }
  return values;
}

}  // namespace stickslip
