#pragma once

#include "stickslip/mesh/read_mesh.h"

namespace stickslip {

class Deck;

/// The content of a Gmsh .msh file, version 2.2 or 4.1, text or binary.
Mesh parse_msh(const std::string& content, const std::string& file);

/// The mesh of an Abaqus or CalculiX deck.
Mesh parse_inp(const Deck& deck, const MeshOptions& options = {});

/// A VTK unstructured grid in XML. It and read_exodus are to be called through read_isolated.
Mesh read_vtu(const std::filesystem::path& file);

/// An Exodus II file, in any of netCDF's containers.
Mesh read_exodus(const std::filesystem::path& file);

/// Runs a .geo file through Gmsh, with the parameters and the order of the options.
Mesh mesh_geo(const std::filesystem::path& file, const MeshOptions& options);

/// Refuses what Gmsh would take badly in a .geo file and those it includes: a parameter that would
/// have no effect, and the command that ends the process.
void check_geo_script(const std::filesystem::path& file, const MeshOptions& options);

/// Refuses a file that is missing, unreadable or too large, in a message about `asked_at`.
void check_file(const std::filesystem::path& file, const Origin& asked_at);

/// Calls check_file first.
std::string file_content(const std::filesystem::path& file, const Origin& asked_at);

}  // namespace stickslip
