#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "checks.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

/// Two unit squares side by side, on lines 1 to 10.
constexpr const char* strip = R"(*NODE, NSET=all
1, 0, 0
2, 1, 0
3, 2, 0
4, 0, 1
5, 1, 1
6, 2, 1
*ELEMENT, TYPE=CPE4, ELSET=plate
1, 1, 2, 5, 4
2, 2, 3, 6, 5
)";

std::string strip_and(const std::string& cards) {
  return strip + cards;
}

std::string strip_with(const std::string& old_text, const std::string& new_text) {
  return boost::replace_first_copy(std::string(strip), old_text, new_text);
}

void check_text_refused(const std::string& content, const std::string& expected) {
  check_refused([&] { read_text("a.inp", content); }, expected);
}

/// `NAME/DIMENSION/SIZE` for each group.
std::string groups_of(const Mesh& mesh) {
  std::string text;
  for (const Group& group : mesh.groups)
    text += fmt::format("{}/{}/{} ", group.name, group.dimension, group.members.size());
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(inp_files)

BOOST_AUTO_TEST_CASE(oddities_of_real_decks_are_read) {
  const Mesh mesh = read_text("a.INP", R"(*Heading
 a title, 1, 2
*element,
 type = cps4r, Elset="steel, plate",
70, 10, 20,
** a comment in an element
  50, 40,

8, 20, 50, 60, 30
*Element, type=SpringA, elset=spring
9, 10, 99
*node
10
20, 1.D0, , 0
30, +2., 0.
40, 0, .1e1
50, 1, 1
60, 2, 1,
99, 7, 7, 7
*NODE PRINT, NSET=none
U
*Surface, name=Ends
odd, s4
8, S3
*Elset, elset=Odd, generate
10, 999999999, 20
*Elset, elset=both
ODD, 8, "Steel, Plate"
*Surface, name=skin
both,
*Nset, nset=left, elset=odd
)");
  BOOST_TEST(mesh.node_numbers == (std::vector<long>{10, 20, 30, 40, 50, 60}));
  BOOST_TEST(mesh.cell_numbers == (std::vector<long>{70, 8}));
  BOOST_TEST(groups_of(mesh) ==
             "Ends/1/2 Odd/2/1 both/2/2 spring/2/0 steel, plate/2/2 skin/1/6 left/1/3 left/0/4 ");
  BOOST_CHECK_CLOSE(volume_of(mesh), 2, 1e-10);
}

BOOST_AUTO_TEST_CASE(a_node_set_becomes_what_it_spans) {
  const Mesh mesh = read_text("a.inp", strip_and(R"(*NSET, NSET=bottom, GENERATE
1, 3
*NSET, NSET=corners
1, 3
*NSET, NSET=inner
2, 5
*NSET, NSET=mixed
1, 2, 6
*NSET, NSET=plate
all
*SURFACE, NAME=slave, TYPE=NODE
4
*SURFACE, NAME=slave, TYPE=NODE
5, 1.0
)"));
  BOOST_TEST(groups_of(mesh) ==
             "plate/2/2 all/1/6 all/0/6 bottom/1/2 corners/0/2 inner/1/1 mixed/1/1 "
             "mixed/0/3 slave/1/1 ");
}

BOOST_AUTO_TEST_CASE(a_surface_and_a_node_set_of_one_name_stay_apart) {
  const Mesh mesh = read_text("a.inp", strip_and(R"(*NSET, NSET=TOP, GEN
4, 6
*SURFACE, NAME=Top
1, S4
*NSET, NSET=base,
GENERATE
1, 3
*SURFACE, NAME=base, TYPE=NODE
3,
6,
)"));
  BOOST_TEST(groups_of(mesh) ==
             "Top/1/1 plate/2/2 Top/0/3 all/1/6 all/0/6 base/1/2 surface:base/1/1 ");
}

BOOST_AUTO_TEST_CASE(flat_shells_are_the_cells_of_a_plane_mesh) {
  const std::string section = "*SHELL SECTION, ELSET=plate, MATERIAL=steel\n1.0\n";
  const std::string shells = strip_with("CPE4", "S4R") + "*SURFACE, NAME=end\n2, E2\n" + section;
  const Mesh mesh = read_text("a.inp", shells);
  BOOST_CHECK_CLOSE(volume_of(mesh), 2, 1e-10);
  BOOST_CHECK_CLOSE(measure_of(mesh, "end"), 1, 1e-10);
  check_text_refused(boost::replace_first_copy(shells, "6, 2, 1", "6, 2, 1, 1"), "shells are not");
  check_text_refused(shells + "*NODE\n7, 0, 0, 1\n*ELEMENT, TYPE=C3D4\n3, 1, 2, 4, 7\n",
                     "*SHELL SECTION: shells");
}

BOOST_AUTO_TEST_CASE(cells_that_repeat_nodes_become_simpler_ones_and_keep_their_faces) {
  const std::string nodes =
      "*NODE\n1\n2, 1\n3, 1, 1\n4, 0, 1\n5, 0, 0, 1\n6, 1, 0, 1\n7, 1, 1, 1\n"
      "12, .5\n23, 1, .5\n13, .5, .5\n";
  struct Sample {
    const char* element;
    Shape shape;
    double volume;
    double face;
  };
  for (const Sample& sample :
       {Sample{"C3D8\n1, 1, 2, 3, 3, 5, 6, 7, 7", Shape::wedge6, 0.5, 1},
        Sample{"C3D8\n1, 1, 2, 3, 4, 5, 6, 6, 5", Shape::wedge6, 0.5, 0.5},
        Sample{"C3D8\n1, 1, 2, 3, 4, 5, 5, 5, 5", Shape::pyramid5, 1.0 / 3, std::sqrt(0.5)},
        Sample{"C3D8\n1, 1, 2, 3, 3, 6, 6, 6, 6", Shape::tet4, 1.0 / 6, 0.5},
        Sample{"CPE8\n1, 1, 2, 3, 3, 12, 23, 3, 13", Shape::tri6, 0.5, std::sqrt(2)}}) {
    const Mesh mesh = read_text(
        "a.inp",
        fmt::format("{}*ELEMENT, TYPE={}\n*SURFACE, NAME=s\n1, S4\n", nodes, sample.element));
    BOOST_TEST((mesh.cells.shapes[0] == sample.shape));
    BOOST_CHECK_CLOSE(volume_of(mesh), sample.volume, 1e-10);
    BOOST_CHECK_CLOSE(measure_of(mesh, "s"), sample.face, 1e-10);
  }
}

BOOST_AUTO_TEST_CASE(node_sets_take_in_new_nodes) {
  const std::string deck = strip_and("*NSET, NSET=corners\n1, 3\n*NSET, NSET=mixed\n1, 2, 6\n");
  // Halved twice over, the strip has 9 by 5 nodes.
  BOOST_TEST(groups_of(read_text("a.inp", deck, {{}, 1, 1, 2, {}})) ==
             "plate/2/8 all/1/12 all/0/45 corners/0/2 mixed/1/2 mixed/0/6 ");
}

BOOST_AUTO_TEST_CASE(instances_are_shifted_and_then_turned) {
  const Mesh mesh = read_text("a.inp", fmt::format(R"(*Part, name=P
{}*End Part
*Assembly, name=A
*Instance, name=one, part=p
*End Instance
*Instance, name="t.wo", part=P
10, 0, 0
10, 1, 0, 10, 1, 5, 90
*End Instance
*Nset, nset=tip, instance=T.WO
3
*Nset, nset=tip
one.3
*Surface, name=under
t.wo.plate, S1
*End Assembly
)",
                                                   strip));
  BOOST_TEST(groups_of(mesh) ==
             "under/1/2 one/2/2 one.plate/2/2 t.wo/2/2 t.wo.plate/2/2 one.all/1/6 one.all/0/6 "
             "t.wo.all/1/6 t.wo.all/0/6 tip/0/2 ");
  BOOST_TEST(mesh.node_numbers[8] == 1'000'000'003);
  BOOST_CHECK_SMALL(norm(mesh.points[8] - Vec3{11, 3, 0}), 1e-14);
}

BOOST_AUTO_TEST_CASE(a_part_and_its_assembly_may_use_one_name) {
  const Mesh mesh =
      read_text("a.inp", fmt::format("*Part, name=P\n{}*End Part\n*Instance, name=I, part=P\n*End "
                                     "Instance\n*Nset, nset=Plate, instance=I\n1\n",
                                     strip));
  BOOST_TEST(groups_of(mesh) == "I.plate/2/2 Plate/0/1 all/1/6 all/0/6 ");
}

BOOST_AUTO_TEST_CASE(local_axes_place_the_nodes_that_follow) {
  for (const auto& [system, expected] :
       std::map<std::string, Vec3>{{"5, 6, 0", {7, 7, 0}},
                                   {"5, 6, 0, 5, 9, 0", {4, 8, 0}},
                                   {"5, 6, 0, 5, 9, 0\n8, 7, 0", {6, 8, 0}},
                                   {"", {2, 1, 0}}}) {
    const Mesh mesh = read_text("a.inp", fmt::format("*SYSTEM\n{}\n{}", system, strip));
    BOOST_CHECK_SMALL(norm(mesh.points[5] - expected), 1e-14);
  }
}

BOOST_AUTO_TEST_CASE(includes_are_read_in_place_and_named_in_messages) {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path() / "Maillé 1");
  const auto deck = scratch.write("a.inp",
                                  "*NODE\n1, 0, 0\n*include, input=Maillé 1\\b.inp\n3, 0, 1\n"
                                  "*ELEMENT, TYPE=CPS3, INPUT=\"cells.txt\"\n");
  scratch.write("Maillé 1/b.inp", "** nodes\n*INCLUDE, INPUT=c.inp");
  scratch.write("Maillé 1/c.inp", "\xEF\xBB\xBF 2, 4, 0");
  scratch.write("cells.txt", "1, 1, 2, 3\n");
  BOOST_CHECK_CLOSE(volume_of(read_mesh(deck)), 2, 1e-10);

  const auto read = [&] { read_mesh(deck); };
  scratch.write("cells.txt", "\n1, 1, 2, 2\n");
  check_refused(read, "cells.txt:2: cell 1 at");
  scratch.write("Maillé 1/c.inp", "2, x, 0");
  check_refused(read, "c.inp:1: *NODE has \"x\"");
  scratch.write("Maillé 1/c.inp", "*INCLUDE, INPUT=b.inp");
  check_refused(read, "c.inp:1: \"b.inp\" includes itself");
  scratch.write("Maillé 1/c.inp", "*INCLUDE, INPUT=d.inp");
  check_refused(read, "c.inp:1: the mesh file");
}

BOOST_AUTO_TEST_CASE(bad_decks_are_refused_with_their_line) {
  check_text_refused("solid part\n", "a.inp: this is not an Abaqus or CalculiX deck");
  check_text_refused("*NODE\n1, 0, 0\n", "a.inp: the mesh has no 2D or 3D cells");
  check_text_refused(strip_with("6, 2, 1", "6, 2,0, 1,0"), "a.inp:7: node 6 has 4 coordinates");
  check_text_refused(strip_with("6, 2, 1", "6, 2,5, 1"), "decimal comma");
  check_text_refused(strip_with("6, 2, 1", "6, 2, 1,5"), "decimal comma");
  check_text_refused(strip_with("6, 2, 1", "6, \"2\", 1"), "Write numbers without quotes");
  check_text_refused(strip_with("6, 2, 1", "6 2 1"), "Put commas between");
  check_text_refused(strip_with("6, 2, 1", "6, <w>, 1"), "Define it under *PARAMETER");
  check_text_refused(strip_with("6, 2, 1", "6, nan, 1"), "a.inp:7: *NODE has \"nan\"");
  check_text_refused(strip_with("6, 2, 1", "6, 2, 1, 1"), "a.inp:7: the mesh has only 2D cells");
  check_text_refused(
      strip_with("3, 2, 0\n4, 0, 1\n5, 1, 1\n6, 2, 1", "3, .5, 0\n4, 0, 1\n5, 1, 1\n6, .5, 1"),
      "a.inp:10: cell 2 at (0.75, 0.5) overlaps cell 1: one of them is inverted");
  check_text_refused(strip_with("5, 4\n", "5\n"), "a.inp:9: element 1 does not have the 4 nodes");
  check_text_refused(strip_with(", 6, 5\n", ","), "a.inp:10: element 2 does not have the 4 nodes");
  check_text_refused(strip_with("2, 2, 3", "1, 2, 3"), "a.inp:10: element 1 is defined twice");
  check_text_refused(strip_with("2, 2, 3", "2, 2, 7"), "a.inp:10: element 2 uses node 7");
  check_text_refused(strip_with("CPE4", "COH2D4"), "a.inp:8: elements of type COH2D4 are not");
  check_text_refused(strip_with("TYPE=CPE4,", ""), "a.inp:8: *ELEMENT needs TYPE=");
  check_text_refused(strip_with("NSET=all", "SYSTEM=C"), "a.inp:1: curvilinear");
  check_text_refused(strip_and("*SURFACE, NAME=a\n7, S1\n"), "a.inp:12: the deck has no element 7");
  check_text_refused(strip_and("*NSET, NSET=a\n0 1\n"), "the deck has no node set \"0 1\"");
  check_text_refused(strip_and("*ELSET, ELSET=a\nplaet\n"), "Did you mean \"plate\"?");
  check_text_refused(strip_and("*NSET, NSET=a, GENERATE\n1, 6, 0\n"), "a.inp:12: GENERATE takes");
  check_text_refused(strip_and("*SURFACE, NAME=a\n1, S5\n"), "a.inp:12: a quad4 has no face");
  check_text_refused(strip_and("*NFILL\n"), "a.inp:11: *NFILL is not supported");
  check_text_refused(strip_and("*Beam Section, elset=plate\n"), "a.inp:11: *Beam Section: shells");
  check_text_refused(
      strip_and("*ELEMENT, TYPE=T2D2, ELSET=bar\n3, 1, 6\n*SOLID SECTION, ELSET=bar"),
      "a.inp:13: \"bar\" has trusses");
  check_text_refused(strip_and("*PART, NAME=a\n"), "a.inp:11: *PART has no *END PART");
  check_text_refused(strip_and("*INSTANCE, NAME=a, PART=b\n*END INSTANCE"), "has no part \"b\"");
}

BOOST_AUTO_TEST_CASE(decks_past_the_limits_are_refused) {
  check_text_refused(strip_with("6, 2, 1", "1000000000, 2, 1"), "a.inp:7: node number 1000000000");
  check_text_refused(strip_with("plate", std::string(257, 'a')), "257 characters in a name");
  std::string doubling = strip;
  for (int i = 0; i < 60; ++i) doubling += "*NSET, NSET=all\nall\n";
  check_text_refused(doubling, "members of sets are more than the limit");

  std::string copies = "*PART, NAME=p\n*ELEMENT, TYPE=CPS3\n";
  for (int i = 0; i < 10'000; ++i) copies += "1, 1, 2, 3\n";
  copies += "*END PART\n";
  for (int i = 0; i < 5001; ++i) copies += "*INSTANCE, NAME=a, PART=p\n*END INSTANCE\n";
  check_text_refused(copies, "50010000 elements are more than the limit of 50000000");

  const Scratch scratch;
  const auto chain = [&](int depth, int branches) {
    for (int i = 0; i < depth; ++i) {
      std::string text = i == 0 ? strip : "";
      for (int b = 0; b < branches; ++b) text += fmt::format("*INCLUDE, INPUT={}.inp\n", i + 1);
      scratch.write(fmt::format("{}.inp", i), text);
    }
    scratch.write(fmt::format("{}.inp", depth), "");
    return read_mesh(scratch.path() / "0.inp");
  };
  BOOST_TEST(chain(16, 1).cells.size() == 2);
  check_refused([&] { chain(17, 1); }, "16.inp:1: 17 includes within one another");
  check_refused([&] { chain(16, 9); }, "10001 included files");
}

BOOST_AUTO_TEST_SUITE_END()
