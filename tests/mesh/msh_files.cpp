#include <gmsh.h>

#include <random>

#include "checks.h"
#include "stickslip/mesh/blocks.h"
#include "stickslip/mesh/write_msh.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

/// Two unit squares side by side. Elements start on line 15.
std::string strip(const std::vector<std::string>& elements,
                  const std::string& last_node = "6 2 1 0") {
  std::string text =
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n6\n1 0 0 0\n2 1 0 0\n3 2 0 0\n4 0 1 0\n5 1 1 "
      "0\n" +
      last_node + "\n$EndNodes\n$Elements\n" + std::to_string(elements.size()) + '\n';
  for (const std::string& element : elements) text += element + '\n';
  return text + "$EndElements\n";
}

constexpr const char* left = "1 3 0 1 2 5 4";
constexpr const char* right = "2 3 0 2 3 6 5";

void check_text_refused(const std::string& content, const std::string& expected) {
  check_refused([&] { read_text("a.msh", content); }, expected);
}

std::string curved_triangle(const std::string& middle) {
  return "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n6\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 " + middle +
         " 0\n5 .5 .5 0\n6 0 .5 0\n$EndNodes\n$Elements\n1\n1 9 0 1 2 3 4 5 6\n$EndElements\n";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(msh_files)

BOOST_AUTO_TEST_CASE(oddities_of_real_files_are_read) {
  const Mesh mesh = read_text(
      "a.MSH",
      "\xEF\xBB\xBF$MeshFormat\r\n2.2 0 "
      "8\r\n$EndMeshFormat\r\n$Comments\r\n$Nodes\r\n$EndComments\r\n"
      "$PhysicalNames\r\n3\r\n2 1 \"steel plate\"\r\n2 2 \"all\"\r\n0 1 "
      "\"centre\"\r\n$EndPhysicalNames\r\n"
      "$Nodes\r\n4\r\n70 0 0 3\r\n9000000000 +2 0 3\r\n5 9 9 9\r\n8 0 1e0 3\r\n$EndNodes\r\n"
      "$Elements\r\n3\r\n1 2 2 1 1 70 9000000000 8\r\n2 15 2 1 1 5\r\n3 2 2 2 1 70 9000000000 "
      "8\r\n$EndElements",
      {{}, 10, 0, 0, {}});
  BOOST_TEST(mesh.cells.size() == 1);
  BOOST_TEST(mesh.node_numbers == (std::vector<long>{70, 9000000000, 8}));
  BOOST_TEST(mesh.points[0][2] == 0);
  BOOST_CHECK_CLOSE(measure_of(mesh, "steel plate"), 100, 1e-10);
  BOOST_CHECK_CLOSE(measure_of(mesh, "all"), 100, 1e-10);
  BOOST_TEST((mesh.groups[0].name == "centre" && mesh.groups[0].members.empty()));
}

BOOST_AUTO_TEST_CASE(a_clockwise_entity_is_mended) {
  const Mesh mesh = read_text("a.msh", strip({"1 3 2 0 1 1 2 5 4", "2 3 2 0 2 2 5 6 3"}));
  BOOST_TEST(mesh.cells.connectivity == (std::vector<int>{0, 1, 4, 3, 1, 2, 5, 4}));
}

BOOST_AUTO_TEST_CASE(bad_cells_are_refused_with_their_place) {
  check_text_refused(strip({left, "2 3 0 2 5 6 3"}), "a.msh:16: cell 2 at (1.5, 0.5) is inverted");
  check_text_refused(strip({left, "2 3 0 2 3 5 6"}), "a.msh:16: cell 2 at (1.5, 0.5) is twisted");
  check_text_refused(strip({left, "2 2 0 1 2 3"}), "a.msh:16: cell 2 at (1, 0) is degenerate");
  check_text_refused(strip({left, "2 3 0 2 3 5 5"}), "has node 5 twice");
  check_text_refused(strip({left, "2 3 0 2 5 4 1"}), "overlaps cell 1");
  check_text_refused(curved_triangle("0.5 0.6"), "mid-side nodes");
}

BOOST_AUTO_TEST_CASE(slightly_reentrant_and_quarter_point_cells_are_valid) {
  BOOST_TEST(read_text("a.msh", strip({left, right}, "6 1.45 0.45 0")).cells.size() == 2);
  BOOST_CHECK_CLOSE(volume_of(read_text("a.msh", curved_triangle("0.25 0"))), 0.5, 1e-10);
}

BOOST_AUTO_TEST_CASE(bad_content_is_refused_with_its_line) {
  check_text_refused(" \n", "a.msh: the file is empty");
  check_text_refused("solid part\n", "a.msh:1: this is not a Gmsh mesh");
  check_text_refused("$MeshFormat\n4 0 8\n$EndMeshFormat\n", "a.msh:2: version 4 ");
  check_text_refused("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n99999999999\n1 0 0 0\n",
                     "a.msh:5: $Nodes announces 99999999999");
  check_text_refused(strip({left, right}, "6 nan 1 0"), "a.msh:11: node 6 has a coordinate");
  check_text_refused(strip({left, right}, "6 2,5 1 0"), "a.msh:11: $Nodes has \"2,5\"");
  check_text_refused(strip({left, right}, "5 2 1 0"), "a.msh:11: node 5 is defined twice");
  check_text_refused(strip({left, right}, "6 2 1 0.1"),
                     "a.msh:11: the mesh has only 2D cells, but");
  check_text_refused(strip({left, "2 3 0 2 3 7 5"}), "a.msh:16: element 2 uses node 7");
  check_text_refused(strip({"1 3 0 1 2 5", right}),
                     "a.msh:15: element 1 does not have the 4 nodes");
  check_text_refused(strip({left, "2 19 0 1"}), "a.msh:16: second-order pyramids (pyramid13)");
  check_text_refused(strip({left, "2 29 0 1"}), "a.msh:16: third-order tetrahedra");
  check_text_refused(strip({left, "2 9 0 1 2 3 4 5 6"}),
                     "a.msh:16: the mesh mixes first and second");
  check_text_refused(strip({"1 1 0 1 2"}), "no 2D or 3D cells");
}

BOOST_AUTO_TEST_CASE(wrong_files_are_refused) {
  const Scratch scratch;
  const auto file = scratch.write("plate.msh", strip({left, right}));
  check_refused([&] { read_mesh(scratch.path() / "plaet.msh"); },
                "does not exist. Did you mean \"plate\"?");
  check_refused([&] { read_mesh(scratch.write("a.stl", "solid")); },
                ".stl files are not supported");
  check_refused([&] { read_mesh(file, {{{"h", 1}}, 1, 0, 0, {}}); }, "parameters need a .geo file");
}

BOOST_AUTO_TEST_CASE(opening_a_mesh_runs_nothing) {
  const Scratch scratch;
  const std::string script = R"(Printf("ran") > ")" + (scratch.path() / "mark").string() + "\";\n";
  scratch.write("a.msh.opt", script);
  read_mesh(scratch.write("a.msh", strip({left, right})));
  check_refused([&] { read_mesh(scratch.write("b.msh", script)); }, "not a Gmsh mesh");
  BOOST_TEST(!std::filesystem::exists(scratch.path() / "mark"));
}

BOOST_AUTO_TEST_CASE(every_format_that_gmsh_saves_is_read_or_refused_when_damaged) {
  std::mt19937 random(1);
  for (const std::string format : {"2.2; Mesh.Binary = 0", "2.2; Mesh.Binary = 1",
                                   "4.1; Mesh.Binary = 0", "4.1; Mesh.Binary = 1"}) {
    for (const std::string extra : {"", "Mesh.SaveParametric = 1;", "PartitionMesh 2;"}) {
      BOOST_TEST_CONTEXT(format << ' ' << extra) {
        const Scratch scratch;
        std::string script = R"(SetFactory("OpenCASCADE"); Box(1) = {0, 0, 0, 1, 2, 3};
          Physical Volume("a b") = {1}; Physical Volume("all") = {1}; Physical Surface("end") = {1};
          MeshSize{:} = 2; Mesh 3; Mesh.MshFileVersion = )";
        script.append(format).append(";").append(extra).append("\nSave \"a.msh\";\n");
        gmsh::initialize(0, nullptr, false);
        gmsh::option::setNumber("General.Terminal", 0);
        gmsh::open(scratch.write("a.geo", script));
        gmsh::finalize();
        const std::string content = read_file(scratch.path() / "a.msh");
        const Mesh mesh = read_text("a.msh", content);
        BOOST_CHECK_CLOSE(volume_of(mesh), 6, 1e-10);
        BOOST_CHECK_CLOSE(surface_of(mesh), 22, 1e-10);
        for (const char* name : {"a b", "all", "end"})
          BOOST_CHECK_CLOSE(measure_of(mesh, name), 6, 1e-10);

        for (int trial = 0; trial < 40; ++trial) {
          check_text_refused(content.substr(0, random() % content.find("$EndElements")), "a.msh");
          std::string damaged = content;
          damaged[random() % damaged.size()] = static_cast<char>(random());
          try {
            BOOST_TEST(volume_of(read_text("a.msh", damaged)) > 0);
          } catch (const InputError& error) {
            BOOST_TEST(std::string(error.what()).find("a.msh") != std::string::npos);
          }
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(files_past_the_limits_are_refused) {
  const std::string head = "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n";
  check_text_refused(head + '$' + std::string(300, 'a') + '\n',
                     "a.msh:4: 301 characters in a name");
  std::string entity = head + "$Entities\n1 0 0 0\n1 0 0 0 101";
  for (int group = 0; group < 101; ++group) entity += " 1";
  check_text_refused(entity + "\n$EndEntities\n", "a.msh:6: 101 physical groups of one entity");
  const Scratch scratch;
  const auto file = scratch.write("a.msh", head);
  std::filesystem::resize_file(file, 8'000'000'001);  // sparse, so it takes no room
  check_refused([&] { read_mesh(file); }, "a.msh: 8000000001 bytes are more than the limit");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(bodies_may_differ_in_order) {
  Mesh mesh;
  add_block(mesh, "linear", Shape::hex8, {1, 1, 1}, box_map({0, 0, 0}, {1, 1, 1}));
  add_block(mesh, "quadratic", Shape::tet10, {1, 1, 1}, box_map({0, 0, 1}, {1, 1, 2}));
  const Scratch scratch;
  write_msh(mesh, scratch.path() / "a.msh");
  for (const auto& [order, nodes] :
       {std::pair(0, 8 + 27), std::pair(1, 8 + 8), std::pair(2, 27 + 27)}) {
    MeshOptions options;
    options.order = order;
    BOOST_TEST(count(read_mesh(scratch.path() / "a.msh", options).points) == nodes);
  }
}
