#include "stickslip/model/model.h"

#include "part.h"
#include "stickslip/mesh/read_mesh.h"

namespace stickslip {
namespace {

Model distribute(const Comm& comm, const Case& input, Mesh mesh, bool raises, Timings& timings) {
  Model model;
  std::vector<Part> parts;
  {
    const Timed binding_time(timings, "mesh");
    comm.on_root(
        [&] { parts = bind_and_cut(input, std::move(mesh), raises, comm.size(), model, timings); });
  }
  const Timed distributing(timings, "partition");
  adopt(comm, hand_out(comm, model, std::move(parts)), model);
  return model;
}

}  // namespace

bool raises_order(const Case& input) {
  return input.mesh.order == 0 && input.revision != Revision::first;
}

Mesh read_case_mesh(const Case& input, int ranks) {
  const MeshInput& wanted = input.mesh;
  return read_mesh(wanted.file, {wanted.parameters, wanted.scale, wanted.refine, wanted.order,
                                 wanted.origin, raises_order(input), ranks, wanted.plies});
}

std::vector<Part> bind_and_cut(const Case& input, Mesh mesh, bool raises, int ranks, Model& common,
                               Timings& timings) {
  Adjacency adjacency(mesh.cells, count(mesh.points));
  Binding binding = bind_case(input, mesh, adjacency, raises);
  const Timed cutting(timings, "partition");
  std::vector<Part> parts =
      cut_parts(mesh, binding, partition(mesh, adjacency, binding, ranks), ranks);
  common = std::move(binding.common);
  return parts;
}

void adopt(const Comm& comm, Part part, Model& model) {
  model.nodes.insert(model.nodes.end(), part.further_nodes.begin(), part.further_nodes.end());
  model.cells = std::move(part.cells);
  model.owned_cells = part.owned_cells;
  model.cell_materials = std::move(part.cell_materials);
  model.cell_settings = std::move(part.cell_settings);
  model.cell_indices = std::move(part.cell_indices);
  model.load_cells = std::move(part.load_cells);
  model.pore_cells = std::move(part.pore_cells);
  model.bolt_cells = std::move(part.bolt_cells);
  model.probe_cells = std::move(part.probe_cells);
  model.path_cells = std::move(part.path_cells);
  model.fatigue_cells = std::move(part.fatigue_cells);
  number_nodes(comm, part.cell_ranks, model);
}

Model build_model(const Comm& comm, const Case& input, Timings& timings) {
  Mesh mesh;
  {
    const Timed reading(timings, "mesh");
    comm.on_root([&] { mesh = read_case_mesh(input, comm.size()); });
  }
  return distribute(comm, input, std::move(mesh), raises_order(input), timings);
}

Model build_model(const Comm& comm, const Case& input, Mesh mesh, Timings& timings) {
  return distribute(comm, input, std::move(mesh), false, timings);
}

}  // namespace stickslip
