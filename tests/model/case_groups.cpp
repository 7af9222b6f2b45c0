#include <fmt/format.h>

#include <algorithm>

#include "models.h"
#include "stickslip/mesh/read_mesh.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

std::string loaded(const std::string& where, const std::string& load = "pressure = 10",
                   const char* kind = "surface") {
  return fmt::format("[[group]]\nname = 'g'\nkind = '{}'\nwhere = '{}'\n[[load]]\non = 'g'\n{}\n",
                     kind, where, load);
}

std::string verdict(const Mesh& mesh, const std::string& tables) {
  try {
    model_of(mesh, tables + steel + "density = 1");
  } catch (const InputError& error) {
    const std::string message = error.what();
    return message.find("group \"g\" cuts through") != std::string::npos ? "cut" : message;
  }
  return "whole";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(case_groups, *boost::unit_test::label("parallel"))

BOOST_AUTO_TEST_CASE(have_sizes_on_all_ranks, *boost::unit_test::tolerance(1e-12)) {
  const Model model = model_of(
      stack(Shape::hex8), loaded("y < 0.01 && x < 0.01", "force = [1, 0, 0]", "points") + steel);
  const auto size = [&](const char* name) {
    return model.group_sizes.at(
        std::find(model.group_names.begin(), model.group_names.end(), name) -
        model.group_names.begin());
  };
  BOOST_TEST(model.group_sizes.size() == model.group_names.size());
  BOOST_TEST((size("low").dimension == 3 && size("low").members == 48));
  BOOST_TEST(size("low").measure == 24);
  BOOST_TEST(size("top_xmin").measure == 3);
  BOOST_TEST((size("g").dimension == 0 && size("g").members == 4));
}

BOOST_AUTO_TEST_CASE(may_not_lose_a_part_of_a_load) {
  for (const Shape shape : {Shape::tri3, Shape::quad9, Shape::tet10, Shape::hex8}) {
    const Mesh mesh = stack(shape);
    const std::string down = mesh.dimension == 3 ? "[0, -1, 0]" : "[0, -1]";
    BOOST_TEST_CONTEXT(info(shape).name) {
      const std::string cut = "y < 1e-6 && x < 2.4";
      BOOST_TEST(verdict(mesh, loaded(cut)) == "cut");
      BOOST_TEST(verdict(mesh, loaded(cut, "traction = " + down)) == "cut");
      BOOST_TEST(verdict(mesh, loaded(cut,
                                      "name = 'p'\npressure = 0\n[[step]]\n[[step]]\n"
                                      "set.p.pressure = 'x * sin(pi * t)'")) == "cut");
      BOOST_TEST(verdict(mesh, loaded("y < 0.8", "gravity = " + down, "body")) == "cut");
      BOOST_TEST(verdict(mesh, loaded("y < 0.501", "gravity = " + down, "body")) == "whole");
      BOOST_TEST(verdict(mesh, loaded(cut, "force = " + down)) == "whole");
      BOOST_TEST(verdict(mesh, loaded(cut, "pressure = 'max(0, 2 - x)'")) == "whole");
      BOOST_TEST(verdict(mesh, loaded("y < 1e-6 && x < 1.05")) == "whole");
      BOOST_TEST(verdict(mesh, loaded("y < 0.2")) == "whole");
    }
  }
}

BOOST_AUTO_TEST_CASE(may_end_on_the_curves_of_a_coarse_mesh) {
  const Scratch scratch;
  const auto plate = scratch.write("a.geo", R"(SetFactory("OpenCASCADE");
    Cylinder(1) = {0, 0, 0, 0, 0, 4, 12}; Cylinder(2) = {0, 0, 0, 0, 0, 4, 3};
    BooleanDifference(3) = {Volume{1}; Delete;}{Volume{2}; Delete;};
    Disk(20) = {0, 0, 4, 6}; Disk(21) = {0, 0, 2, 13};
    BooleanFragments{Volume{3}; Delete;}{Surface{20, 21}; Delete;}
    Mesh.MeshSizeMax = 5;)");
  for (const int order : {1, 2}) {
    const Mesh mesh = read_mesh(plate, {{}, 1, 0, order, {}});
    for (const char* where : {"x^2 + y^2 < 3.01^2", "abs(sqrt(x^2 + y^2) - 3) < 0.01 && z < 2.01",
                              "x^2 + y^2 > 11.99^2", "z > 3.999 && x^2 + y^2 < 6.01^2",
                              "z > 3.999 && x^2 + y^2 > 5.99^2"})
      BOOST_TEST(verdict(mesh, loaded(where)) == "whole", where);
    BOOST_TEST(verdict(mesh, loaded("z > 3.999 && x^2 + y^2 < 8^2")) == "cut");
  }
}

BOOST_AUTO_TEST_SUITE_END()
