#include "stickslip/output/pictures.h"

#include <fmt/format.h>

#include <algorithm>

#include "raster.h"
#include "sheet.h"
#include "stickslip/core/invariants.h"
#include "stickslip/mesh/topology.h"
#include "stickslip/nonlinear/setup.h"
#include "stickslip/output/chart.h"

namespace stickslip {
namespace {

using report::Raster;
using Outline = std::vector<Raster::Vertex>;
using Colours = std::vector<std::string>;

/// A close view is so many times as wide as the cell at its centre.
constexpr double cells_in_close_view = 40;
/// Of the model's size: what the greatest displacement is magnified to, at most.
constexpr double shown_displacement = 0.05;
constexpr double shown_decades = 5;
/// A model counts as unloaded with this part of its greatest elastic energy: a tenth of the stress.
constexpr double unloaded_energy = 0.01;

Mat3 view_from(const Vec3& eye, const Vec3& up) {
  const Vec3 right = normalized(cross(up, eye));
  return {{right, cross(normalized(eye), right), normalized(eye)}};
}

Mat3 front_view(int dimension) {
  return dimension == 2 ? Mat3::identity() : view_from({0.55, -1, 0.6}, Vec3::axis(2));
}

void add_crossings(const Outline& face, double level, Outline& cut) {
  for (int k = 0; k < count(face); ++k) {
    const auto& [from, colour] = face[k];
    const auto& [to, next_colour] = face[(k + 1) % count(face)];
    if (from[1] >= level || to[1] < level) continue;
    const double share = (level - from[1]) / (to[1] - from[1]);
    cut.push_back({from + share * (to - from), colour + share * (next_colour - colour)});
  }
}

/// Round its centre, so that it faces -y.
Outline in_order(Outline cut) {
  Vec3 centre;
  for (const Raster::Vertex& vertex : cut) centre += vertex.position / count(cut);
  const auto angle = [&](const Raster::Vertex& vertex) {
    return std::atan2(vertex.position[2] - centre[2], vertex.position[0] - centre[0]);
  };
  std::sort(cut.begin(), cut.end(),
            [&](const auto& a, const auto& b) { return angle(a) < angle(b); });
  return cut;
}

/// None for plane cells.
std::vector<CellSide> outer_sides(const Elements& cells, int nodes) {
  if (cells.empty() || info(cells.shapes[0]).dimension < 3) return {};
  const Adjacency adjacency(cells, nodes);
  std::vector<CellSide> sides;
  for (int cell = 0; cell < cells.size(); ++cell) {
    for (int side = 0; side < adjacency.sides(cell); ++side) {
      if (!adjacency.across({cell, side})) sides.push_back({cell, side});
    }
  }
  return sides;
}

/// A rank's cells, at some positions.
struct Scene {
  Comm comm;
  const Elements& cells;
  std::vector<Vec3> positions;
  std::optional<double> level{};  ///< the y at which they are cut; then only the cut is drawn
  std::vector<CellSide> skin = outer_sides(cells, count(positions));

  BoundingBox box(const Mat3& view) const {
    Vector bounds(6, -HUGE_VAL);
    for (const Vec3& position : positions) {
      const Vec3 seen = view * position;
      for (int d = 0; d < 6; ++d) bounds[d] = std::max(bounds[d], d < 3 ? -seen[d] : seen[d - 3]);
    }
    comm.max(bounds);
    return {{-bounds[0], -bounds[1], -bounds[2]}, {bounds[3], bounds[4], bounds[5]}};
  }

  void draw(Raster& raster, const std::function<double(int cell, int point)>& colour_of) const {
    const auto outline_of = [&](int cell, int side) {
      const ShapeInfo& shape = info(cells.shapes[cell]);
      Outline outline;
      for (const int k : report::round_edge(side < 0 ? shape : info(shape.sides[side].shape))) {
        const int point = cells.nodes(cell)[side < 0 ? k : shape.sides[side].nodes[k]];
        outline.push_back({positions[point], colour_of(cell, point)});
      }
      return outline;
    };
    for (int k = 0; !level && k < count(skin); ++k)
      raster.add_polygon(outline_of(skin[k].cell, skin[k].side));
    for (int cell = 0; cell < cells.size(); ++cell) {
      const ShapeInfo& shape = info(cells.shapes[cell]);
      if (shape.dimension == 2) raster.add_polygon(outline_of(cell, -1));
      if (!level || !is_cut(cell)) continue;
      Outline cut;
      for (int s = 0; s < count(shape.sides); ++s) add_crossings(outline_of(cell, s), *level, cut);
      if (!cut.empty()) raster.add_polygon(in_order(std::move(cut)));
    }
  }

  bool is_cut(int cell) const {
    const BoundingBox box = bounding_box(positions, cells.nodes(cell));
    return box.low[1] < *level && box.high[1] >= *level;
  }
};

void draw_region(Raster& raster, const Model& model, const Region& region, int colour) {
  const auto position = [&](int node) { return model.meshed_position(node); };
  for (int n = 0;
       region.faces.empty() && region.dimension < model.dimension && n < count(region.nodes); ++n)
    raster.add_line(position(region.nodes[n]), position(region.nodes[n]), colour);
  for (int f = 0; region.dimension < model.dimension && f < region.faces.size(); ++f) {
    Outline outline;
    for (const int k : report::round_edge(info(region.faces.shapes[f])))
      outline.push_back({position(region.faces.nodes(f)[k]), colour + 0.5});
    if (model.dimension == 3) raster.add_polygon(outline, true);
    for (int k = 1; model.dimension == 2 && k < count(outline); ++k)
      raster.add_line(outline[k - 1].position, outline[k].position, colour);
  }
}

/// The faces that touch as meshed. They stand for a side that is a whole body.
Region touching_faces(const Interface& interface) {
  const std::vector<int> touches = interface.owned.all_values(
      [&](int p) { return interface.points[p].gap < 0.1 * interface.points[p].size ? 1 : 0; });
  Region region;
  for (int f = 0; f < interface.faces.size(); ++f) {
    std::vector<int> nodes;
    for (const int vertex : interface.faces.nodes(f)) {
      if (touches[interface.vertex_points[vertex]] > 0)
        nodes.push_back(interface.vertex_nodes[vertex]);
    }
    if (count(nodes) < interface.faces.nodes(f).size()) continue;
    region.faces.add(interface.faces.shapes[f], nodes);
    region.nodes = nodes;
  }
  return region;
}

std::string model_figures(const Setup& setup, const BulkFields& fields) {
  const Model& model = setup.model;
  const Colours colours{"#d9d9d9", "#e8d8b0", "#c5d8c0", "#d5c6e0", "#bfd8e0",
                        "#e6c3c3", "#2166ac", "#b2182b", "#1b7837", "#e6781e"};
  constexpr int tints = 6;
  std::string legend;
  for (int m = 0; m < count(setup.input.materials); ++m)
    legend += key_html(colours[m % tints], setup.input.materials[m].name);
  std::vector<Region> contacts;
  for (const std::array<Region, 2>& sides : model.contacts)
    contacts.insert(contacts.end(), sides.begin(), sides.end());
  for (const Interface& interface : setup.interfaces) contacts.push_back(touching_faces(interface));
  const std::array<std::pair<const char*, const std::vector<Region>*>, 4> kinds{
      {{"supports", &model.supports},
       {"loads", &model.loads},
       {"grips", &model.rigids},
       {"contacts", &contacts}}};
  for (int k = 0; k < count(kinds); ++k) {
    const auto is_drawn = [&](const Region& region) {
      return !region.nodes.empty() && region.dimension < model.dimension;
    };
    if (std::any_of(kinds[k].second->begin(), kinds[k].second->end(), is_drawn))
      legend += key_html(colours[tints + k], kinds[k].first);
  }
  Scene scene{setup.comm, fields.cells, fields.positions};
  for (int k = 0; k < count(fields.cells.connectivity); ++k)
    scene.positions[fields.cells.connectivity[k]] =
        model.meshed_position(model.cells.connectivity[k]);
  const auto figure = [&](const std::string& title, const Mat3& view) {
    Raster raster(view, scene.box(view));
    scene.draw(raster,
               [&](int cell, int /*point*/) { return fields.cell_materials[cell] % tints + 0.5; });
    for (int k = 0; k < count(kinds); ++k) {
      for (const Region& region : *kinds[k].second) draw_region(raster, model, region, tints + k);
    }
    return figure_html(title, legend, raster.height(), raster.svg(setup.comm, colours));
  };
  if (model.dimension == 2) return figure("The model", front_view(2));
  const std::string front = figure("The model from +x, -y and +z, which is up", front_view(3));
  return front +
         figure("The model from behind and below", view_from({-0.55, 1, -0.6}, Vec3::axis(2)));
}

/// The greatest value of all ranks, with its place and the size of a cell there.
struct Summit {
  double value = -HUGE_VAL;
  Vec3 position;
  double size = 0;
  double level = 0;  ///< a y just within that cell
};

Summit summit_of(const Scene& scene, const Vector& values) {
  Summit own;
  for (int cell = 0; cell < scene.cells.size(); ++cell) {
    for (const int point : scene.cells.nodes(cell)) {
      if (!(values[point] > own.value)) continue;
      const BoundingBox box = bounding_box(scene.positions, scene.cells.nodes(cell));
      const Vec3& position = scene.positions[point];
      own = {values[point], position, box.diagonal(),
             position[1] + 0.01 * (box.centre()[1] - position[1])};
    }
  }
  return scene.comm.value_of(scene.comm.rank_of_least({-own.value, own.size}), own);
}

/// The whole, and a close view of the greatest value. That is a cut in 3D. Where a value is not a
/// number, a cell takes its others, or is grey. `label_of` tells what a value stands for.
std::string contour_figures(Scene scene, int dimension, const std::string& title,
                            const Vector& values, const std::function<double(double)>& label_of) {
  const Colours colours{"#3b4cc0", "#5d7ce6", "#82a6fb", "#aac7fd", "#cdd9ec", "#ead4c8",
                        "#f7b89c", "#f18d6f", "#d95847", "#b40426", "#ececec"};
  const int bands = count(colours) - 1;
  const Summit summit = summit_of(scene, values);
  if (!(summit.value > 0)) return "";
  std::string legend = fmt::format("{:.3g} ", label_of(0));
  for (int band = 0; band < bands; ++band)
    legend += fmt::format("<i style='background:{};margin:0;width:1.6em'></i>", colours[band]);
  legend += fmt::format(" {:.4g}, at the ring", label_of(summit.value));
  const auto figure = [&](const std::string& heading, const Mat3& view, const BoundingBox& box) {
    Raster raster(view, box);
    scene.draw(raster, [&](int cell, int point) {
      double value = values[point];
      for (const int other : scene.cells.nodes(cell)) {
        if (std::isnan(values[point])) value = std::fmax(value, values[other]);
      }
      return std::isnan(value) ? bands + 0.5 : std::min(bands * value / summit.value, bands - 0.01);
    });
    return figure_html(heading, legend, raster.height(),
                       raster.svg(scene.comm, colours) + raster.mark(summit.position));
  };
  const Mat3 view = front_view(dimension);
  const BoundingBox whole = scene.box(view);
  std::string html = figure(title, view, whole);
  const double reach = cells_in_close_view / 2 * summit.size / std::sqrt(dimension);
  const bool is_close = reach < whole.diagonal() / 4;
  if (!is_close && dimension == 2) return html;
  if (dimension == 3) scene.level = summit.level;
  const Vec3 half{reach, 0.65 * reach, reach};
  const Mat3 near = dimension == 2 ? view : view_from(-Vec3::axis(1), Vec3::axis(2));
  const Vec3 centre = near * summit.position;
  return html +
         figure(fmt::format("The same{}{}", dimension == 3 ? ", cut across y at its peak" : "",
                            is_close ? fmt::format(", {:.3g} wide", 2 * reach) : ""),
                near, is_close ? BoundingBox{centre - half, centre + half} : scene.box(near));
}

double as_it_is(double value) {
  return value;
}

// Each table has three fields: its value, its life and its plane.
std::string fatigue_figures(const Setup& setup, const BulkFields& map, int table) {
  const Scene scene{setup.comm, map.cells, map.positions};
  const int dimension = setup.model.dimension;
  const std::string& name = map.state[3 * table].name;
  Vector values = map.state[3 * table].components[0];
  Vector decades = map.state[3 * table + 1].components[0];
  double least = HUGE_VAL;
  for (const double life : decades) least = std::min(least, life);
  const double longest = setup.comm.min(least) * std::pow(10, shown_decades);
  for (int point = 0; point < count(values); ++point) {
    if (values[point] == 0) values[point] = NAN;
    decades[point] =
        std::isnan(values[point]) ? NAN : std::max(0.0, std::log10(longest / decades[point]));
  }
  std::string html = contour_figures(scene, dimension, name, values, as_it_is);
  if (longest > longest_life) return html;
  return html + contour_figures(scene, dimension, map.state[3 * table + 1].name + ", by decades",
                                decades,
                                [&](double value) { return longest / std::pow(10, value); });
}

/// A round factor. Bodies that start with a gap or wear would overlap.
double magnification(const Simulation& simulation, const Scene& scene,
                     const std::vector<Vec3>& displacements) {
  const Setup& setup = setup_of(simulation);
  const std::vector<ContactSummary>& contacts = simulation.overview().contacts;
  const double size = scene.box(Mat3::identity()).diagonal();
  const auto has_gap = [&](const ContactSummary& contact) {
    return std::max(contact.greatest_gap, -contact.least_gap) > 1e-9 * size;
  };
  double greatest = 0;
  for (const Vec3& displacement : displacements) greatest = std::max(greatest, norm(displacement));
  setup.comm.max_each(greatest);
  if (greatest == 0 || setup.input.has_wear() ||
      std::any_of(contacts.begin(), contacts.end(), has_gap))
    return 1;
  return std::max(1.0, std::pow(10, std::floor(std::log10(shown_displacement * size / greatest))));
}

}  // namespace

Pictures::Strained Pictures::strained(const BulkFields& fields, double energy, std::string when) {
  Strained state{energy, std::move(when), fields.displacements, {}};
  for (const auto& stress : fields.stresses) state.stresses.push_back(von_mises(stress));
  return state;
}

void Pictures::increment(const HistoryRow& row, const Progress& progress, Snapshot& state) {
  last_energy_ = row["energy.elastic"];
  if (progress.ends_step && last_energy_ > 1.1 * most_strained_.energy) {
    most_strained_ = strained(state.bulk(), last_energy_, fmt::format("at time {:g}", row.time));
  }
}

void Pictures::finish(Snapshot& state, const BulkFields& fatigue) {
  const Setup& setup = setup_of(simulation_);
  const int dimension = setup.model.dimension;
  const BulkFields& fields = state.bulk();
  model_ = model_figures(setup, fields);

  Scene scene{setup.comm, fields.cells, fields.positions};
  const bool is_unloaded = !setup.input.has_initial_stress() &&
                           std::abs(last_energy_) < unloaded_energy * most_strained_.energy;
  const Strained shown = is_unloaded ? most_strained_ : strained(fields, 0, "at the end");
  const double factor = magnification(simulation_, scene, shown.displacements);
  for (int point = 0; point < count(fields.positions); ++point)
    scene.positions[point] += factor * shown.displacements[point];
  stress_ = contour_figures(
      scene, dimension,
      fmt::format("Von Mises stress {}, with displacements times {:g}", shown.when, factor),
      shown.stresses, as_it_is);
  for (int table = 0; 3 * table < count(fatigue.state); ++table)
    fatigue_ += fatigue_figures(setup, fatigue, table);
}

}  // namespace stickslip
