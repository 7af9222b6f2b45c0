#pragma once

#include <unordered_map>

#include "stickslip/algebra/matrix.h"
#include "stickslip/fem/cell.h"
#include "stickslip/fem/section.h"
#include "stickslip/model/model.h"

namespace stickslip {

/// The values of a distributed vector at all nodes of this rank's model, and all its scalars.
struct LocalValues {
  std::vector<Vec3> nodes;
  Vector scalars;
  std::vector<Vec3> bolt_axes{};  ///< of a displacement in finite kinematics; empty: as meshed

  /// A rigid's three translations, or from motion 3 its three rotations.
  Vec3 at_rigid(int rigid, int first_motion) const {
    const double* values = &scalars[6 * rigid + first_motion];
    return {values[0], values[1], values[2]};
  }
};

/// The elastic bodies and their unknowns: the displacements node by node, then a border of scalars
/// on the last rank. Those are six motions for each rigid body and the shortening of each bolt.
class Solid {
 public:
  Solid(const Comm& comm, const Case& input, const Model& model);

  const Comm& comm() const { return comm_; }
  const Case& input() const { return input_; }
  const Model& model() const { return model_; }
  const Section& section() const { return section_; }
  int dimension() const { return model_.dimension; }

  int scalars() const { return 6 * count(input_.rigids) + count(input_.bolts); }
  static int rigid_scalar(int rigid, int motion) { return 6 * rigid + motion; }
  int bolt_scalar(int bolt) const { return 6 * count(input_.rigids) + bolt; }
  /// The control that loads or moves a scalar, or -1 for a motion that this kind of model lacks.
  int control_of(int scalar) const;
  /// The scalars, padded to a whole number of nodes.
  int border() const { return (scalars() + dimension() - 1) / dimension() * dimension(); }
  bool owns_border() const { return comm_.rank() + 1 == comm_.size(); }

  int unknown(int node, int direction) const {
    return dimension() * model_.nodes[node].global + direction;
  }
  int scalar_unknown(int scalar) const {
    return dimension() * static_cast<int>(model_.total_nodes) + scalar;
  }
  int unknowns() const { return scalar_unknown(border()); }
  int first_unknown() const { return dimension() * model_.first_owned; }
  int own_unknowns() const {
    return dimension() * model_.owned_nodes + (owns_border() ? border() : 0);
  }

  // These do nothing on a rank that does not own the node or the scalar.
  void add_at_node(Vector& vector, int node, const Vec3& value) const;
  void add_at_scalar(Vector& vector, int scalar, double value) const;
  void set_at_node(Vector& vector, int node, const Vec3& value) const;
  /// A rigid's three translations, or from motion 3 its three rotations.
  Vec3 at_rigid(const Vector& vector, int rigid, int first_motion) const;
  void set_at_rigid(Vector& vector, int rigid, int first_motion, const Vec3& value) const;
  void add_at_rigid(std::vector<Entry>& entries, int rigid, int first_motion,
                    const Mat3& block) const;
  void add_at_node(std::vector<Entry>& entries, int node, int column, const Vec3& value) const;
  void add_at_scalar(std::vector<Entry>& entries, int scalar, int column, double value) const;

  Matrix tall(int columns, const std::vector<Entry>& entries) const {
    return Matrix::tall(comm_, own_unknowns(), columns, entries);
  }
  LocalValues localize(const Vector& vector) const;

  // A local vector has the unknowns of all nodes of this rank's model, in their order, and then the
  // border.
  int local_unknowns() const { return dimension() * count(model_.nodes) + border(); }
  int local_place(int unknown) const {
    const int own = unknown - first_unknown();
    return own >= 0 && own < count(own_places_) ? own_places_[own] : other_places_.at(unknown);
  }
  Vector ghosted(const Vector& vector) const { return to_local_ * vector; }
  /// The sum of the local vectors of all ranks.
  Vector summed(const Vector& local) const { return to_local_.transposed_times(local); }

  const Vec3& reference_point(int rigid) const { return reference_points_[rigid]; }
  void move_reference_point(int rigid, const Vec3& place) { reference_points_[rigid] = place; }
  const Vec3& bolt_axis(int bolt) const { return bolt_axes_[bolt]; }
  void turn_bolt(int bolt, const Vec3& axis) { bolt_axes_[bolt] = axis; }
  /// The displacement at `position` for a unit of one of a rigid body's six motions.
  Vec3 rigid_displacement(int rigid, int motion, const Vec3& position) const;

  Cell cell(int index) const;
  const MaterialInput& material(int cell) const {
    return input_.material(model_.cell_materials[cell]);
  }
  /// Whether the kinematics are small, and all materials linear or yet to yield.
  bool is_linear() const;
  bool has_plasticity() const;
  /// Whether some material's state may change with time alone.
  bool may_creep() const;
  /// The bolts whose section bounds a cell, each with the displacements that a unit of shortening
  /// adds at the cell's nodes. A bolt is a dislocation, so the mesh needs no cut.
  std::vector<std::pair<int, Vector>> bolt_offsets(int cell,
                                                   const std::vector<Vec3>& axes = {}) const;
  Vector cell_displacements(int cell, const LocalValues& displacements) const;
  /// Adds a cell's nodal forces, and their work on its bolts, to a local vector.
  void add_cell_forces(int cell, const Vector& forces, const std::vector<Vec3>& bolt_axes,
                       Vector& local) const;

 private:
  Comm comm_;
  const Case& input_;
  const Model& model_;
  Section section_;
  std::vector<Vec3> reference_points_;
  std::multimap<int, int> bolts_of_cell_;
  std::vector<Vec3> bolt_axes_;
  Matrix to_local_;
  std::vector<int> own_places_;
  std::unordered_map<int, int> other_places_;
};

/// The displacement at `arm` from the reference point for a unit of motion x, y, z, rx, ry or rz.
inline Vec3 unit_motion(int motion, const Vec3& arm) {
  return motion < 3 ? Vec3::axis(motion) : cross(Vec3::axis(motion - 3), arm);
}

}  // namespace stickslip
