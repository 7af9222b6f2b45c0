#include <algorithm>
#include <tuple>

#include "parts.h"
#include "stickslip/solid/element.h"
#include "stickslip/solid/initial_stress.h"

namespace stickslip {
namespace {

/// Over the rock's. It determines the pressure in a contact that is closed and has no outlet.
constexpr double least_compressibility = 1e-3;

/// Entries that are summed now and then, since cells give each of them many times.
class Pile {
 public:
  void add(const Entry& entry) {
    if (entry.value == 0) return;
    entries_.push_back(entry);
    if (entries_.size() > 2 * summed_ + 1000000) sum();
  }

  const std::vector<Entry>& sum() {
    const auto before = [](const Entry& a, const Entry& b) {
      return std::tie(a.row, a.column) < std::tie(b.row, b.column);
    };
    std::sort(entries_.begin(), entries_.end(), before);
    summed_ = 0;
    for (const Entry& entry : entries_) {
      if (summed_ > 0 && !before(entries_[summed_ - 1], entry)) {
        entries_[summed_ - 1].value += entry.value;
      } else {
        entries_[summed_++] = entry;
      }
    }
    entries_.resize(summed_);
    return entries_;
  }

 private:
  std::vector<Entry> entries_;
  std::size_t summed_ = 0;
};

/// The multiple of the lumped less the consistent mass matrix that makes the storage diagonal in
/// one dimension. First-order cells whose edges do not follow the flow need twice that. The rule of
/// a tet4 has one point, which makes the difference larger already.
double lumping_factor(Shape shape) {
  if (info(shape).order == 2) return 1;
  return shape == Shape::quad4 || shape == Shape::hex8 ? 1.5 : shape == Shape::tet4 ? 2 : 3;
}

/// Each rank fills its own rows, from its own and its ghost cells and from all the channels.
class Assembler {
 public:
  explicit Assembler(const Fluid& fluid)
      : fluid_(fluid),
        solid_(fluid.solid()),
        input_(solid_.input()),
        model_(solid_.model()),
        pulls_(pulls_of(input_)),
        loaded_(loaded_cells(model_)) {
    for (Vector* vector :
         {&made_.volumes, &made_.storages, &made_.compliances, &made_.initial_pressures})
      vector->resize(fluid.own_unknowns());
    for (const Pull& pull : pulls_) made_.seepages[pull.control].resize(fluid.own_unknowns());
    tables_.resize(fluid.own_unknowns());
  }

  void add_cell(int cell) {
    const Porosity porosity(input_.material(model_.cell_materials[cell]), input_);
    const std::vector<int> unknowns = fluid_.space().cell_unknowns(cell);
    const std::vector<PressureSample> samples = cell_samples(solid_, cell);
    add_expansion(cell, unknowns, porosity.biot);
    add_storage(cell, unknowns, samples, porosity);
    add_flow(model_.cells.nodes(cell), unknowns, samples, porosity.mobility,
             [&](int load) { return loaded_[load][cell]; });
    for (int a = 0; a < count(unknowns); ++a) {
      const int row = fluid_.row_of(unknowns[a]);
      const Initials& initials = model_.cell_settings[cell].initials;
      if (row < 0 || initials.pore_pressure < 0) continue;
      const Vec3& position = model_.nodes[model_.cells.nodes(cell)[a]].position;
      const double pressure = initial_pore_pressure(input_, initials, position);
      // The mean over the cells whose tables give one.
      made_.initial_pressures[row] += (pressure - made_.initial_pressures[row]) / ++tables_[row];
    }
  }

  void add_channel(const Channel& channel, double transmissivity) {
    if (channel.faces.empty()) return;
    const Vector pulled = loads_at(solid_, channel.pressure_unknowns.begin()->first);
    for (int f = 0; f < channel.faces.size(); ++f) {
      std::vector<int> unknowns;
      for (const int node : channel.faces.nodes(f))
        unknowns.push_back(channel.pressure_unknowns.at(node).unknown);
      const std::vector<PressureSample> samples = face_samples(solid_, channel.faces, f);
      const double aperture = channel.apertures.empty() ? 0 : channel.apertures[f];
      if (aperture > 0) {
        transmissivity = std::pow(aperture, 3) / 12;
        add_compression(unknowns, samples, aperture);
      }
      add_flow(channel.faces.nodes(f), unknowns, samples, transmissivity / input_.fluid.viscosity,
               [&](int load) { return pulled[load] > 0; });
      // An interface pressure node counts as a layer of cells of the first material, in norms and
      // preconditioners.
      const Span<int> nodes = channel.faces.nodes(f);
      const double size = norm(model_.nodes[nodes[1]].position - model_.nodes[nodes[0]].position);
      for (int a = 0; a < count(unknowns); ++a) {
        const int row = fluid_.row_of(unknowns[a]);
        if (row < fluid_.space().own_unknowns()) continue;
        for (const PressureSample& sample : samples) {
          // Where the gap alone stores fluid, its pressure has no rate of its own to follow.
          if (aperture == 0 || input_.fluid.compressibility > 0)
            made_.volumes[row] += size * sample.measure * sample.values[a];
          made_.compliances[row] +=
              1e-3 * size * sample.measure * sample.values[a] / input_.materials[0].young;
        }
      }
    }
  }

  FlowMatrices finish() && {
    const Comm& comm = solid_.comm();
    const int own = fluid_.own_unknowns();
    const ContactFlow& contacts = fluid_.contacts();
    std::array<std::vector<Entry>, 2> sides;
    if (solid_.owns_border()) {
      for (int pressure_node = 0; pressure_node < count(contacts.pressure_nodes); ++pressure_node) {
        made_.initial_pressures[fluid_.space().own_unknowns() + pressure_node] =
            contacts.pressure_nodes[pressure_node].initial_pressure;
      }
      for (int link = 0; link < count(contacts.links); ++link) {
        for (const auto& [unknown, weight] : contacts.links[link].nonmortar)
          sides[0].push_back({fluid_.pressures() + link, unknown, weight});
        for (const auto& [unknown, weight] : contacts.links[link].mortar)
          sides[1].push_back({fluid_.pressures() + link, unknown, weight});
      }
    }
    made_.nonmortar_sides = {comm, own, own, sides[0]};
    made_.mortar_sides = {comm, own, own, sides[1]};
    made_.expansion = {comm, solid_.own_unknowns(), own, expansion_.sum()};
    made_.storage = {comm, own, own, storage_.sum()};
    made_.conductance = {comm, own, own, conductance_.sum()};
    made_.smoothing = smoothing_.sum();
    made_.smoothing_transits = transits_.sum();
    for (const Pull& pull : pulls_) {
      if (pull.component >= 0 && comm.max(count(lifts_[pull.control].sum())) > 0)
        made_.lifts[pull.control] = {comm, own, solid_.own_unknowns(), lifts_[pull.control].sum()};
    }
    return std::move(made_);
  }

 private:
  void add_compression(const std::vector<int>& unknowns, const std::vector<PressureSample>& samples,
                       double aperture) {
    const double storage = aperture * std::max(input_.fluid.compressibility,
                                               least_compressibility / input_.materials[0].young);
    for (int a = 0; a < count(unknowns); ++a) {
      const int row = fluid_.row_of(unknowns[a]);
      for (int q = 0; row >= 0 && q < count(samples); ++q) {
        const double part = storage * samples[q].measure * samples[q].values[a];
        storage_.add({unknowns[a], unknowns[a], part});
        made_.storages[row] += part;
      }
    }
  }

  void add_expansion(int cell, const std::vector<int>& unknowns, double biot) {
    if (biot == 0) return;
    const Span<int> nodes = model_.cells.nodes(cell);
    const int dimension = solid_.dimension();
    const Dense by_node =
        element_of(solid_, cell, false).expansion(Vector(dimension * nodes.size()));
    const auto bolts = solid_.bolt_offsets(cell);
    for (int k = 0; k < by_node.rows(); ++k) {
      Vector row(nodes.size());
      for (int i = 0; i < nodes.size(); ++i) row[i] = biot * by_node(k, i);
      row = on_corners(model_.cells.shapes[cell], row);
      for (int a = 0; a < count(row); ++a) {
        if (model_.owns(nodes[k / dimension]))
          expansion_.add(
              {solid_.unknown(nodes[k / dimension], k % dimension), unknowns[a], row[a]});
        for (const auto& [scalar, offset] : bolts) {
          if (cell < model_.owned_cells)
            expansion_.add({solid_.scalar_unknown(scalar), unknowns[a], offset[k] * row[a]});
        }
      }
    }
  }

  // The solid stores fluid as a consistent mass matrix would, or worse in first-order cells, and so
  // the pressure would oscillate in a short time step. Adding the difference from the lumped matrix
  // makes the sum diagonal in one dimension. The term is of second order in the cell size, and
  // conserves mass.
  void add_storage(int cell, const std::vector<int>& unknowns,
                   const std::vector<PressureSample>& samples, const Porosity& porosity) {
    const double lumping = lumping_factor(model_.cells.shapes[cell]) * porosity.compliance;
    const Span<int> nodes = model_.cells.nodes(cell);
    for (int a = 0; a < count(unknowns); ++a) {
      const int row = fluid_.row_of(unknowns[a]);
      if (row < 0) continue;
      double volume = 0;
      for (int b = 0; b < count(unknowns); ++b) {
        double mass = 0;
        for (const PressureSample& sample : samples)
          mass += sample.measure * sample.values[a] * sample.values[b];
        storage_.add({unknowns[a], unknowns[b], -lumping * mass});
        volume += mass;
        if (a == b || lumping == 0 || !is_dynamic_) continue;
        const double distance =
            norm(model_.nodes[nodes[a]].position - model_.nodes[nodes[b]].position);
        const double slowness =
            std::sqrt(solid_.material(cell).density.value_or(0) * porosity.compliance) /
            porosity.biot;
        smoothing_.add({unknowns[a], unknowns[b], -lumping * mass});
        transits_.add(
            {unknowns[a], unknowns[b], -lumping * mass * std::pow(distance * slowness, 2)});
      }
      storage_.add({unknowns[a], unknowns[a], (lumping + porosity.storage) * volume});
      made_.volumes[row] += volume;
      made_.storages[row] += porosity.storage * volume;
      made_.compliances[row] += porosity.compliance * volume;
    }
  }

  void add_flow(Span<int> nodes, const std::vector<int>& unknowns,
                const std::vector<PressureSample>& samples, double mobility,
                const std::function<bool(int load)>& is_loaded) {
    for (int a = 0; mobility > 0 && a < count(unknowns); ++a) {
      const int row = fluid_.row_of(unknowns[a]);
      if (row < 0) continue;
      for (int b = 0; b < count(unknowns); ++b) {
        double sum = 0;
        for (const PressureSample& sample : samples)
          sum += sample.measure * dot(sample.gradients[a], sample.gradients[b]);
        conductance_.add({unknowns[a], unknowns[b], mobility * sum});
        for (const Pull& pull : pulls_) {
          if (!is_loaded(pull.load)) continue;
          made_.seepages[pull.control][row] +=
              mobility * sum * still_pressure(input_, pull, model_.nodes[nodes[b]].position);
          if (pull.component < 0 || input_.kinematics == Kinematics::small) continue;
          lifts_[pull.control].add({unknowns[a], solid_.unknown(nodes[b], pull.component),
                                    mobility * sum * input_.fluid.density});
        }
      }
    }
  }

  const Fluid& fluid_;
  const Solid& solid_;
  const Case& input_;
  const Model& model_;
  bool is_dynamic_ = input_.is_dynamic();
  std::vector<Pull> pulls_;
  std::vector<std::vector<bool>> loaded_;
  std::vector<int> tables_;
  Pile expansion_;
  Pile storage_;
  Pile conductance_;
  Pile smoothing_;
  Pile transits_;
  std::map<int, Pile> lifts_;
  FlowMatrices made_;
};

}  // namespace

Vector loads_at(const Solid& solid, int node) {
  const Model& model = solid.model();
  Vector acts(model.load_cells.size());
  for (int load = 0; load < count(acts); ++load) {
    for (const int cell : model.load_cells[load]) {
      const Span<int> nodes = model.cells.nodes(cell);
      if (std::find(nodes.begin(), nodes.end(), node) != nodes.end()) acts[load] = 1;
    }
  }
  solid.comm().sum(acts);
  return acts;
}

FlowMatrices assemble_flow(const Fluid& fluid) {
  const Solid& solid = fluid.solid();
  Assembler assembler(fluid);
  solid.comm().agree([&] {
    for (int cell = 0; cell < solid.model().cells.size(); ++cell) {
      if (solid.model().cell_settings[cell].compartment >= 0) assembler.add_cell(cell);
    }
  });
  for (int contact = 0; contact < count(solid.input().contacts); ++contact) {
    assembler.add_channel(fluid.contacts().channels[contact],
                          solid.input().contacts[contact].transmissivity);
  }
  return std::move(assembler).finish();
}

}  // namespace stickslip
