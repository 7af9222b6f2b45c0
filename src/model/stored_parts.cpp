#include "stickslip/model/stored_parts.h"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "part.h"
#include "stickslip/core/checksum.h"
#include "stickslip/core/paths.h"
#include "stickslip/core/version.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

const std::string mark = "stickslip partition";
const std::string common_name = "common";

std::string part_name(int rank) {
  return fmt::format("part-{}", rank);
}

/// One of so many equal slices of the mesh file.
std::string slice_of(const MeshInput& mesh, int slice, int slices) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(mesh.file, error);
  if (error) {
    throw InputError(mesh.origin,
                     fmt::format("cannot open {}: {}.", mesh.file.string(), error.message()));
  }
  const std::uintmax_t first = size * slice / slices;
  std::string bytes(size * (slice + 1) / slices - first, '\0');
  std::ifstream stream(mesh.file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(first));
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

/// A change in another file would go unnoticed.
void require_one_file(const MeshInput& mesh) {
  const std::string kind = extension_of(mesh.file);
  if (kind != ".geo" && kind != ".inp") return;
  const std::string text = slice_of(mesh, 0, 1);
  for (const char* word : {"Include \"", "Merge \"", "ShapeFromFile", "*INCLUDE", "INPUT="}) {
    if (!boost::icontains(text, word)) continue;
    throw InputError(mesh.origin, fmt::format("{} reads other files, whose changes a partition "
                                              "could not follow. Save the mesh as one file.",
                                              mesh.file.string()));
  }
}

std::string heading(const std::string& stamp, const std::string& slice, const std::string& body) {
  return fmt::format("{} {} {} {} {}", mark, version(), stamp, checksum_text(checksum(slice)),
                     checksum_text(checksum(body)));
}

void store(const fs::path& file, const std::string& stamp, const std::string& slice,
           const std::string& body) {
  std::ofstream stream(file, std::ios::binary);
  stream << heading(stamp, slice, body) << '\n' << body;
  stream.close();
  if (!stream)
    throw SystemError(fmt::format("cannot write {}: {}.", file.string(), std::strerror(errno)));
}

std::string load(const fs::path& file, const std::string& stamp, const std::string& slice) {
  std::ifstream stream(file, std::ios::binary);
  std::string line;
  std::getline(stream, line);
  std::ostringstream rest;
  rest << stream.rdbuf();
  std::string body = rest.str();
  if (line == heading(stamp, slice, body)) return body;
  throw InputError({file.parent_path().string(), 0, ""},
                   "the parts are damaged, or are for another case, mesh or version. Run stickslip "
                   "partition again with the same --set, or remove the folder.");
}

void refuse_foreign(const fs::path& file) {
  std::ifstream stream(file);
  std::string start(mark.size(), ' ');
  if (stream.read(start.data(), count(start)).gcount() > 0 && start != mark)
    throw InputError({file.string(), 0, ""}, "stickslip did not write this file. Move it away.");
}

}  // namespace

std::vector<int> StoredParts::write(const Case& input, int ranks) const {
  refuse_foreign(folder / common_name);
  for (int rank = 0; rank < ranks; ++rank) refuse_foreign(folder / part_name(rank));
  require_one_file(input.mesh);
  Timings timings;
  Mesh mesh = read_case_mesh(input, ranks);
  if (ranks > mesh.cells.size()) {
    throw InputError(
        {"", 0, fmt::format("-n {}", ranks)},
        fmt::format("the mesh has only {} cells. Use fewer ranks.", mesh.cells.size()));
  }
  Model common;
  const std::vector<Part> parts =
      bind_and_cut(input, std::move(mesh), raises_order(input), ranks, common, timings);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    throw SystemError(fmt::format("cannot make {}: {}.", folder.string(), error.message()));
  store(folder / common_name, stamp, "", pack(common));
  std::vector<int> cells(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    store(folder / part_name(rank), stamp, slice_of(input.mesh, rank, ranks), pack(parts[rank]));
    cells[rank] = parts[rank].owned_cells;
  }
  return cells;
}

Model StoredParts::read(const Comm& comm, const Case& input, Timings& timings) const {
  const Timed timed(timings, "partition");
  Model model;
  Part part;
  comm.agree([&] {
    unpack(load(folder / common_name, stamp, ""), model);
    unpack(load(folder / part_name(comm.rank()), stamp,
                slice_of(input.mesh, comm.rank(), comm.size())),
           part);
  });
  adopt(comm, std::move(part), model);
  return model;
}

}  // namespace stickslip
