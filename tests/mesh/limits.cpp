#include <pthread.h>

#include "checks.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

constexpr const char* square = "SetFactory(\"OpenCASCADE\"); Rectangle(1) = {0, 0, 0, 1, 1};\n";

Mesh mesh_with(const std::string& script, double scale = 1, int refine = 0) {
  const Scratch scratch;
  return read_mesh(scratch.write("a.geo", script + '\n'), {{}, scale, refine, 0, {}});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(limits)

BOOST_AUTO_TEST_CASE(of_lengths) {
  check_refused([] { mesh_with(square, 1e200); }, "more than the limit of 1e+15");
  check_refused([] { mesh_with(square, 1e-200); }, "less than the limit of 1e-15");
  for (const double scale : {1e-12, 1e12})
    BOOST_CHECK_CLOSE(volume_of(mesh_with(square, scale)), scale * scale, 1e-10);
}

BOOST_AUTO_TEST_CASE(of_the_cells_that_are_made) {
  check_refused([] { mesh_with(square, 1, 8); }, "limit of 3000000 on 1 rank");
  for (const char* size :
       {"Mesh.MeshSizeMax = 1e-4;", "Mesh.MeshSizeMax = 1e-200;", "MeshSize{:} = 1e-6;",
        "Transfinite Curve{:} = 1e4; Transfinite Surface{1};",
        "Extrude{0, 0, 1}{Surface{1};} Mesh.MeshSizeFactor = 1e-2;"})
    check_refused([&] { mesh_with(std::string(square) + size); }, "cell sizes would make");
}

BOOST_AUTO_TEST_CASE(let_a_slender_or_graded_mesh_pass) {
  const Mesh strip = mesh_with(
      "SetFactory(\"OpenCASCADE\"); Rectangle(1) = {0, 0, 0, 1000, 1};\n"
      "Transfinite Curve{1, 3} = 1001; Transfinite Curve{2, 4} = 2; Transfinite Surface{1};");
  BOOST_TEST(strip.cells.size() == 2000);
  const Mesh graded = mesh_with(std::string(square) + "MeshSize{1} = 1e-6; MeshSize{2:4} = 0.2;");
  BOOST_CHECK_CLOSE(volume_of(graded), 1, 1e-10);
}

BOOST_AUTO_TEST_SUITE_END()

// Some networks' drivers end a process from such a handler.
BOOST_AUTO_TEST_CASE(an_isolated_reader_does_not_fork) {
  static int forks = 0;
  pthread_atfork([] { ++forks; }, nullptr, nullptr);
  const Scratch scratch;
  check_refused([&] { read_mesh(scratch.write("a.vtu", "<VTKFile")); }, "cut off or damaged");
  BOOST_TEST(forks == 0);
}
