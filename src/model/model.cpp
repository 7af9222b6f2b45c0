#include "stickslip/model/model.h"

#include "part.h"
#include "stickslip/mesh/read_mesh.h"

namespace stickslip {
namespace {

void adopt(Model& model, Part part) {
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
}

Model distribute(const Comm& comm, const Case& input, Mesh mesh, bool raises, Timings& timings) {
  Model model;
  std::vector<Part> parts;
  {
    const Timed binding_time(timings, "mesh");
    comm.on_root([&] {
      Adjacency adjacency(mesh.cells, count(mesh.points));
      Binding binding = bind_case(input, mesh, adjacency, raises);
      const Timed cutting(timings, "partition");
      parts =
          cut_parts(mesh, binding, partition(mesh, adjacency, binding, comm.size()), comm.size());
      model = std::move(binding.common);
    });
    mesh = {};
  }
  const Timed distributing(timings, "partition");
  Part part = hand_out(comm, model, std::move(parts));
  const std::vector<int> cell_ranks = std::move(part.cell_ranks);
  adopt(model, std::move(part));
  number_nodes(comm, cell_ranks, model);
  return model;
}

}  // namespace

Model build_model(const Comm& comm, const Case& input, Timings& timings) {
  const bool raises = input.mesh.order == 0 && input.revision != Revision::first;
  Mesh mesh;
  {
    const Timed reading(timings, "mesh");
    const MeshInput& wanted = input.mesh;
    comm.on_root([&] {
      mesh = read_mesh(wanted.file, {wanted.parameters, wanted.scale, wanted.refine, wanted.order,
                                     wanted.origin, raises, comm.size()});
    });
  }
  return distribute(comm, input, std::move(mesh), raises, timings);
}

Model build_model(const Comm& comm, const Case& input, Mesh mesh, Timings& timings) {
  return distribute(comm, input, std::move(mesh), false, timings);
}

}  // namespace stickslip
