#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/array.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>

#include "part.h"

namespace stickslip {
namespace {

template <class Archive, class... Fields>
void transfer(Archive& archive, Fields&... fields) {
  (archive & ... & fields);
}

}  // namespace

template <class Archive>
void serialize(Archive& archive, Node& node, unsigned /*version*/) {
  transfer(archive, node.position.entries, node.number, node.body, node.piece);
}

template <class Archive>
void serialize(Archive& archive, Body& body, unsigned /*version*/) {
  transfer(archive, body.name, body.centre.entries, body.size, body.thickness, body.anchors);
}

template <class Archive>
void serialize(Archive& archive, Elements& elements, unsigned /*version*/) {
  transfer(archive, elements.shapes, elements.starts, elements.connectivity);
}

template <class Archive>
void serialize(Archive& archive, Initials& initials, unsigned /*version*/) {
  transfer(archive, initials.stress, initials.pore_pressure, initials.velocity);
}

template <class Archive>
void serialize(Archive& archive, CellSetting& setting, unsigned /*version*/) {
  transfer(archive, setting.initials, setting.zone, setting.compartment, setting.flow_component,
           setting.temperature);
}

template <class Archive>
void serialize(Archive& archive, Region& region, unsigned /*version*/) {
  transfer(archive, region.nodes, region.faces, region.face_materials, region.face_initials,
           region.rim, region.lines, region.dimension);
}

template <class Archive>
void serialize(Archive& archive, GroupSize& size, unsigned /*version*/) {
  transfer(archive, size.dimension, size.members, size.measure);
}

/// Only what the ranks have in common.
template <class Archive>
void serialize(Archive& archive, Model& model, unsigned /*version*/) {
  transfer(archive, model.dimension, model.total_nodes, model.total_cells, model.group_names,
           model.group_sizes, model.bodies, model.piece_bodies, model.seams.nodes,
           model.seams.pieces, model.seams.bolts, model.nodes, model.shared_nodes, model.supports,
           model.loads, model.rigids, model.contacts, model.penetrations, model.pore_sides,
           model.pores, model.flow_components, model.bolts, model.equations, model.periodics,
           model.warnings);
}

template <class Archive>
void serialize(Archive& archive, Part& part, unsigned /*version*/) {
  transfer(archive, part.further_nodes, part.cells, part.owned_cells, part.cell_ranks,
           part.cell_materials, part.cell_settings, part.cell_indices, part.load_cells,
           part.pore_cells, part.bolt_cells, part.probe_cells, part.path_cells, part.fatigue_cells);
}

namespace {

template <class T>
std::string bytes_of(const T& value) {
  std::ostringstream stream;
  boost::archive::binary_oarchive(stream) << value;
  return stream.str();
}

template <class T>
void read_bytes(const std::string& bytes, T& value) {
  std::istringstream stream(bytes);
  boost::archive::binary_iarchive(stream) >> value;
}

constexpr std::size_t chunk = std::size_t{1} << 30;  // MPI counts are ints

void send(const Comm& comm, const std::string& bytes, int to) {
  const std::uint64_t length = bytes.size();
  MPI_Send(&length, 1, MPI_UINT64_T, to, 0, comm.handle());
  for (std::size_t done = 0; done < length; done += chunk) {
    MPI_Send(&bytes[done], static_cast<int>(std::min(chunk, bytes.size() - done)), MPI_BYTE, to, 0,
             comm.handle());
  }
}

std::string receive_from_root(const Comm& comm) {
  std::uint64_t length = 0;
  MPI_Recv(&length, 1, MPI_UINT64_T, 0, 0, comm.handle(), MPI_STATUS_IGNORE);
  std::string bytes(length, '\0');
  for (std::size_t done = 0; done < length; done += chunk) {
    MPI_Recv(&bytes[done], static_cast<int>(std::min(chunk, bytes.size() - done)), MPI_BYTE, 0, 0,
             comm.handle(), MPI_STATUS_IGNORE);
  }
  return bytes;
}

}  // namespace

std::string pack(const Model& model) {
  return bytes_of(model);
}
std::string pack(const Part& part) {
  return bytes_of(part);
}
void unpack(const std::string& bytes, Model& model) {
  read_bytes(bytes, model);
}
void unpack(const std::string& bytes, Part& part) {
  read_bytes(bytes, part);
}

Part hand_out(const Comm& comm, Model& common, std::vector<Part> parts) {
  if (comm.size() == 1) return std::move(parts.front());
  std::string common_bytes;
  std::vector<std::string> part_bytes(comm.size());
  comm.on_root([&] {
    common_bytes = pack(common);
    for (int rank = 1; rank < comm.size(); ++rank)
      part_bytes[rank] = pack(std::exchange(parts[rank], {}));
  });
  comm.broadcast(common_bytes);
  if (comm.root()) {
    for (int rank = 1; rank < comm.size(); ++rank) send(comm, part_bytes[rank], rank);
    return std::move(parts.front());
  }
  Part part;
  unpack(receive_from_root(comm), part);
  unpack(common_bytes, common);
  return part;
}

}  // namespace stickslip
