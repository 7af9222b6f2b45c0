// The motions and loads of reference nodes, as the keys of a [[rigid]].
#include <algorithm>

#include "rigids.h"
#include "stickslip/core/dense.h"

namespace stickslip {
namespace {

using State = Course::State;
using Six = std::array<Series, 6>;

constexpr std::array motion_keys{"x", "y", "z", "rx", "ry", "rz"};
constexpr std::array load_keys{"fx", "fy", "fz", "mx", "my", "mz"};

class ControlWriter {
 public:
  ControlWriter(Importer& importer, NodalControls& nodal, const DeckRigid& body)
      : importer_(importer), nodal_(nodal), body_(body) {
    motions_.fill(Series(importer.steps.size()));
    loads_ = motions_;
    if (body.turn_axis >= 0) {
      motions_[3 + body.turn_axis] = nodal.take_motion({body.reference, 0}).series;
      loads_[3 + body.turn_axis] = nodal.take_force({body.reference, 0}).series;
      return;
    }
    // A mesh node keeps its own supports and loads.
    const bool is_plain_node = body.is_flexible && body.nodes.count(body.reference) > 0;
    if (body.reference >= 0 && !is_plain_node) {
      take(body.reference, 0, 0);
      if (body.turns) take(body.reference, 3, 3);
    }
    if (body.rotation_node >= 0) take(body.rotation_node, 0, 3);
    for (const int node : body.carried) {
      if (node != body.reference && node != body.rotation_node) carry(node);
    }
    if (!body.is_flexible) follow_held_nodes();
    for (int dof = 3; dof < 6 && is_plain_node; ++dof)
      motions_[dof].assign(importer.steps.size(), {State::given, 0, 0, {}});
  }

  void write(Formulas& formulas, Draft::Table& table) const {
    if (body_.mass > 0) table.fixed.emplace_back("mass", toml_number(body_.mass));
    if (norm(body_.inertia) > 0 && !importer_.is_axisymmetric())
      table.fixed.emplace_back("inertia", importer_.dimension() == 3
                                              ? toml_vector(body_.inertia, 3)
                                              : toml_number(body_.inertia[2]));
    for (int dof = 0; dof < 6; ++dof) {
      if (exists(dof)) {
        write(dof, formulas, table);
      } else if (!is_zero(motions_[dof]) || !is_zero(loads_[dof]) ||
                 (dof == 0 && body_.springs[dof] > 0)) {
        importer_.leave_out(*body_.card, std::string("a motion or a load in ") + motion_keys[dof],
                            "a rigid of this kind of model has none");
      }
    }
  }

 private:
  /// Three degrees of freedom of a node from `first` on, as the body's from `target` on.
  void take(int node, int first, int target) {
    const Mat3 axes = nodal_.axes_of(node);
    const std::array<Series, 3> forces = nodal_.take_forces(node, first);
    std::array<Series, 3> local;
    for (int l = 0; l < 3; ++l) local[l] = nodal_.take_motion({node, first + l}).series;
    for (int d = 0; d < 3; ++d) {
      add(loads_[target + d], 1, forces[d]);
      Series motion(importer_.steps.size());
      for (int l = 0; l < 3; ++l) add(motion, axes[l][d], local[l]);
      for (int step = 0; step < count(motion); ++step) {
        for (int l = 0; l < 3; ++l) {
          if (axes[l][d] != 0 && local[l][step].state != motion[step].state)
            importer_.leave_out(*body_.card,
                                "a reference node that is held in only some oblique directions");
        }
        if (motion[step].state != State::free) motions_[target + d][step] = motion[step];
      }
    }
  }

  void carry(int node) {
    const Vec3 arm = importer_.groups.position(node) - body_.at;
    if (norm(arm) == 0) {
      take(node, 0, 0);
      return take(node, 3, 3);
    }

    const std::array<Series, 3> forces = nodal_.take_forces(node, 0);
    const std::array<Series, 3> moments = nodal_.take_forces(node, 3);
    for (int d = 0; d < 3; ++d) {
      if (importer_.finite && !is_zero(forces[d]))
        importer_.leave_out(*body_.card, "with NLGEOM, a force on a second node",
                            "put it on the reference node");
      add(loads_[d], 1, forces[d]);
      add(loads_[3 + d], 1, moments[d]);
      for (int k = 0; k < 3; ++k) add(loads_[3 + k], cross(arm, Vec3::axis(d))[k], forces[d]);
    }
  }

  /// Conditions on other nodes than the reference node, as of a plane of symmetry. A case has them
  /// if they shift the body and keep it from turning, in just the motions that would break them.
  void follow_held_nodes() {
    double size = 0;
    std::set<int> nodes = body_.nodes;
    nodes.insert(body_.carried.begin(), body_.carried.end());
    for (const int node : nodes)
      size = std::max(size, norm(importer_.groups.position(node) - body_.at));
    std::array<bool, 6> was_given{};
    Dense square(6, 6);  // of the conditions, as rows in the six motions
    for (int dof = 0; dof < 6; ++dof) was_given[dof] = is_always(motions_[dof], State::given);
    const Card* last = nullptr;
    for (const int node : nodes) {
      const bool is_meshed = importer_.groups.is_in_cell(node);
      for (int dof = 0; dof < (is_meshed ? importer_.dimension() : 6); ++dof) {
        const auto found = nodal_.motions.find({node, dof});
        if (found == nodal_.motions.end()) continue;
        last = found->second.card;
        const Vec3 axis = nodal_.axes_of(node)[dof % 3];
        const Vec3 lever =
            dof < 3 ? cross(importer_.groups.position(node) - body_.at, axis) / size : axis;
        const std::array row{dof < 3 ? axis[0] : 0,
                             dof < 3 ? axis[1] : 0,
                             dof < 3 ? axis[2] : 0,
                             lever[0],
                             lever[1],
                             lever[2]};
        prescribe(row, dof < 3 ? 0 : 3, found->second, square);
        if (!is_meshed) nodal_.motions.erase(found);
      }
    }
    for (int dof = 0; dof < 6; ++dof)
      square(dof, dof) += was_given[dof] || square(dof, dof) == 0 ? 1 : 0;
    if (last != nullptr && !null_space(square, 1e-9).empty()) refuse_on_nodes(*last);
  }

  /// The three motions from `first` on take the value, and the others that the row has are zero.
  void prescribe(const std::array<double, 6>& row, int first, const NodalControls::Control& given,
                 Dense& square) {
    constexpr double rounding = 1e-6;
    for (int dof = 0; dof < 6; ++dof) {
      if (!(std::abs(row[dof]) > rounding) || !exists(dof)) continue;
      for (int other = 0; other < 6; ++other)
        square(dof, other) +=
            std::abs(row[other]) > rounding && exists(other) ? row[dof] * row[other] : 0;
      const Series value = dof / 3 == first / 3
                               ? times(row[dof], given.series)
                               : Series(given.series.size(), {State::given, 0, 0, {}});
      if (is_always(motions_[dof], State::free)) motions_[dof] = value;
      if (!(motions_[dof] == value) || !is_always(given.series, State::given))
        refuse_on_nodes(*given.card);
    }
  }

  void refuse_on_nodes(const Card& card) const {
    importer_.leave_out(card, "on other nodes of a rigid body", "put it on the reference node");
  }

  bool exists(int dof) const {
    return importer_.is_axisymmetric() ? dof == 1
                                       : importer_.dimension() == 3 || dof < 2 || dof == 5;
  }

  void write(int dof, Formulas& formulas, Draft::Table& table) const {
    const Series& motion = motions_[dof];
    const bool is_given = is_always(motion, State::given);
    if (body_.springs[dof] > 0 && !is_given) {
      if (!is_always(motion, State::free))
        importer_.leave_out(*body_.card, "a spring on a motion that only some steps prescribe");
      table.fixed.emplace_back(std::string("spring.") + motion_keys[dof],
                               toml_number(body_.springs[dof]));
    }
    if (is_given && is_zero(motion)) return;
    std::vector<std::string>& motions = table.changing[motion_keys[dof]] =
        toml_values(formulas.of_motion(motion));
    if (is_zero(loads_[dof])) return;
    std::vector<std::string>& loads = table.changing[load_keys[dof]] =
        toml_values(formulas.of_load(loads_[dof]));
    for (int step = 0; step < count(motion); ++step)
      (motion[step].state == State::free ? motions : loads)[step].clear();
  }

  Importer& importer_;
  NodalControls& nodal_;
  const DeckRigid& body_;
  Six motions_;
  Six loads_;
};

}  // namespace

void add_rigid_controls(Importer& importer, NodalControls& nodal, const DeckRigid& body,
                        Formulas& formulas, Draft::Table* table) {
  const ControlWriter writer(importer, nodal, body);
  if (table != nullptr) writer.write(formulas, *table);
}

}  // namespace stickslip
