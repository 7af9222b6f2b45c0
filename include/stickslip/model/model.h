#pragma once

#include <map>
#include "stickslip/core/comm.h"
#include "stickslip/core/resources.h"
#include "stickslip/input/case.h"
#include "stickslip/mesh/mesh.h"
#include "stickslip/mesh/smooth_patch.h"

namespace stickslip {

struct Node {
  Vec3 position;
  long number = 0;  ///< in the mesh file
  int body = 0;
  int global = 0;  ///< place in the distributed vectors; each rank owns a consecutive range
  int piece = 0;
};

/// Cells that hang together by their nodes.
struct Body {
  std::string name;      ///< of the group that fits it best, else "body 2"; unique
  Vec3 centre;           ///< of its bounding box
  double size = 0;       ///< diagonal of that box
  double thickness = 0;  ///< twice its volume over its surface (in 2D, area over perimeter)
  /// Shared nodes: for each piece four, far apart and not in one plane (in 2D three, not in line).
  std::vector<int> anchors;
};

/// Where pieces meet: entry i says that a piece has a node which belongs to another, or that a
/// bolt's section lies between the two. A piece is cells that hang together by whole faces, short
/// of bolt sections, so that it moves rigidly if it does not strain.
struct Seams {
  std::vector<int> nodes;
  std::vector<int> pieces;
  std::vector<int> bolts;  ///< -1 at a hinge
};

/// The `[[initial]]` tables that give a cell its values, as indices into Case::initials or -1.
struct Initials {
  int stress = -1;
  int pore_pressure = -1;
  int velocity = -1;
};

/// The pore pressure is continuous within a compartment, and may jump between two. All permeable
/// cells are in this one. The others go by zone, as nothing flows between them.
constexpr int permeable_compartment = 0;
constexpr int most_compartments = 50;  ///< zones beyond these share them

struct CellSetting {
  Initials initials;
  /// Cells of one material, initial state and prescribed pore pressure. Stress may jump between
  /// zones, so it is averaged only within one.
  int zone = 0;
  int compartment = -1;     ///< -1 if the cell is not porous
  int flow_component = -1;  ///< cells of one compartment that hang together
  int temperature = -1;     ///< index into Case::temperatures
};

/// The nodes and faces that a table's `on` selects. They are shared nodes, and the whole is the
/// same on every rank.
struct Region {
  std::vector<int> nodes;  ///< ascending
  /// Sides of cells, with their normals pointing out: those of surface groups, or the skin of body
  /// groups. A face inside a body appears once. Ordered as in the whole mesh, but on the two sides
  /// of a cut, faces with the same index lie on each other.
  Elements faces;
  std::vector<int> face_materials;
  std::vector<Initials> face_initials;
  /// Of a contact side: the nodes past which the body's skin goes on smoothly; ascending.
  std::vector<int> rim;
  Elements lines;      ///< of line groups in 3D
  int dimension = -1;  ///< the highest among its groups; -1 if it selects nothing
};

/// What a node's displacement adds to a vector.
struct NodeTerm {
  int node;
  Mat3 factor;
};

/// Ties one node of a periodic face to the other face.
struct PeriodicTie {
  int table = 0;
  int node = 0;
  std::vector<NodeTerm>
      terms;          ///< their sum is zero, and that of the node's own side about its displacement
  NodeTerm facing{};  ///< the nearest node of the other face, with the turn that brings it here
  bool coincides = false;       ///< that comes to lie on the node
  std::vector<int> neighbours;  ///< on its own face; none if the two faces match
};

struct GroupSize {
  int dimension = 0;
  long members = 0;    ///< cells, faces, lines or nodes
  double measure = 0;  ///< their volume, area or length, as meshed
};

/// A case bound to its mesh: one rank's cells, and all that the tables select.
struct Model {
  int dimension = 0;
  long total_nodes = 0;
  long total_cells = 0;
  std::vector<std::string> group_names;  ///< the mesh's (digits if unnamed), then the case's
  std::vector<GroupSize> group_sizes;    ///< in the same order
  std::vector<Body> bodies;
  std::vector<int> piece_bodies;
  Seams seams;
  int flow_components = 0;

  /// First the shared nodes, in the mesh's order and the same on every rank; then the other nodes
  /// of this rank's cells.
  std::vector<Node> nodes;
  int shared_nodes = 0;
  int first_owned = 0;  ///< this rank owns the nodes whose `global` starts here
  int owned_nodes = 0;

  /// First this rank's own cells, then the ghosts: all others that share a node with one of them.
  Elements cells;
  int owned_cells = 0;
  std::vector<int> cell_materials;
  std::vector<CellSetting> cell_settings;
  std::vector<int> cell_indices;  ///< in the whole mesh

  // One entry for each table of the case.
  std::vector<Region> supports;
  std::vector<Region> loads;  ///< empty for gravity, spin and a force on bodies
  std::vector<std::vector<int>>
      load_cells;              ///< for those instead: indices into `cells`, ghosts too
  std::vector<Region> rigids;  ///< empty for a shape
  std::vector<std::array<Region, 2>> contacts;      ///< empty for a side that is a shape
  std::vector<std::array<Region, 2>> penetrations;  ///< by contact: `from` and `to`
  std::vector<int> pore_sides;  ///< the side of each contact that is its `pore_body`, or -1
  std::vector<Region> pores;    ///< their surfaces, lines and points
  std::vector<std::vector<int>> pore_cells;  ///< their bodies: indices into `cells`, ghosts too
  std::vector<Region> bolts;
  std::vector<std::vector<Region>> equations;  ///< by term
  std::vector<std::array<Region, 2>> periodics;
  /// The cells that have a node on the section and lie on the side that the axis points to.
  std::vector<std::vector<int>> bolt_cells;
  /// The own cells, of the probe's `in` if given, whose box widened by a quarter holds its point.
  std::vector<std::vector<int>> probe_cells;
  // The bodies that these tables name: indices into `cells`, ghosts too.
  std::vector<std::vector<int>> path_cells;
  std::vector<std::vector<int>> fatigue_cells;

  std::vector<std::string> warnings;

  // These two are set by pair_periodic_faces.
  std::vector<PeriodicTie> periodic_ties;
  /// By node of periodic faces that match: the others that it is one with, and what turns them
  /// here.
  std::map<int, std::vector<NodeTerm>> twins;

  /// By node, once wear has moved them.
  std::vector<Vec3> unworn_positions;

  const Vec3& meshed_position(int node) const {
    return unworn_positions.empty() ? nodes[node].position : unworn_positions[node];
  }
  bool owns(int node) const {
    return nodes[node].global >= first_owned && nodes[node].global < first_owned + owned_nodes;
  }
};

/// The root reads the case's mesh, binds the tables to it and hands each rank its part.
Model build_model(const Comm& comm, const Case& input, Timings& timings);

/// The same for a mesh that the root already has.
Model build_model(const Comm& comm, const Case& input, Mesh mesh, Timings& timings);

}  // namespace stickslip
