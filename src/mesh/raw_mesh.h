#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "conventions.h"
#include "numbering.h"
#include "stickslip/core/errors.h"
#include "stickslip/mesh/mesh.h"

namespace stickslip {

/// Where an element comes from.
struct Source {
  /// For formats that do not promise that neighbours turn the same way.
  static constexpr int no_entity = -1;

  long number = 0;
  int line = 0;            ///< 0 if the file has no lines to speak of
  int entity = no_entity;  ///< the surface or volume that it meshes
};

/// The file and the line that a reader means by a line's number.
using Locator = std::function<Origin(int line)>;

/// Nodes, elements and groups as a reader meets them, before they are sorted out and checked.
class RawMesh {
 public:
  /// Only a mesh that spans several files needs `locate`.
  explicit RawMesh(std::string file, Locator locate = {});

  const std::string& file() const { return file_; }
  const Numbering& node_numbers() const { return node_numbers_; }
  const Elements& elements() const { return elements_; }
  const std::vector<Vec3>& points() const { return points_; }
  /// The highest of the elements so far.
  int dimension() const { return dimension_; }

  void add_node(long number, const Vec3& position, int line);
  void move_node(int index, const Vec3& position, int line);
  /// Returns the element's index.
  int add_element(Shape shape, const std::vector<long>& node_numbers, const Source& source);
  /// The same, with the nodes in another format's order.
  int add_element(Shape shape, Convention convention, const std::vector<long>& node_numbers,
                  const Source& source);
  /// The same, unless this call has added an element with the same nodes before.
  int add_element_once(Shape shape, const std::vector<long>& node_numbers, const Source& source);
  /// Makes an element of one of ShapeInfo::sides of another.
  int add_side(int element, int side);

  /// Creates the group if it is new. Its members are indices of elements.
  Group& group(int dimension, int number, const std::string& name = "");
  /// Puts each element in the group of its dimension.
  void add_set(const std::string& name, int number, const std::vector<int>& elements);
  /// Takes indices of nodes. See add_node_sets for what becomes of it.
  void add_node_set(const std::string& name, int number, const std::vector<int>& nodes);
  /// A surface of the boundary faces of elements that will be cells.
  void add_skin(const std::string& name, std::vector<int> elements);

  /// The elements of the highest dimension become the cells, mended and checked.
  Mesh finish() &&;

 private:
  int node_of(long number, const Source& source) const;
  void look_up(const std::vector<long>& node_numbers, const Source& source);
  int append(Shape shape, Span<int> nodes, const Source& source);
  void check_orders(const Mesh& mesh, const std::vector<bool>& grouped) const;
  std::vector<Source> sort_elements(Mesh& mesh);
  void flatten(Mesh& mesh) const;

  std::string file_;
  Locator locate_;
  int dimension_ = 0;
  std::vector<Vec3> points_;
  Numbering node_numbers_;
  std::vector<int> node_lines_;
  Elements elements_;
  std::vector<Source> sources_;
  std::map<std::tuple<int, int, std::string>, Group> groups_;
  std::map<std::pair<int, std::string>, std::vector<int>> node_sets_;  ///< by number and name
  std::vector<Group> skins_;
  std::vector<int> nodes_;                              ///< of the element at hand
  std::unordered_multimap<std::size_t, int> by_nodes_;  ///< elements, by the hash of their nodes
};

/// Also drops the facets that have such a node, which may leave a group empty. Returns the new
/// index of each node, or -1.
std::vector<int> drop_unused_nodes(Mesh& mesh);

}  // namespace stickslip
