// between = "all"

#include <random>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};
const std::array<std::string, 2> kinematics{"model.kinematics = 'small'\n",
                                            "model.kinematics = 'finite'\n"};

const std::string floor =
    "rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}";

void add_stack(Specimen& model) {
  model.add_box("low", {2, 1, 1}, {0, 0}, {4, 1});
  model.add_box("middle", {5, 1, 2}, {0, 1}, {4, 2});
  model.add_box("top", {3, 1, 1}, {0, 2}, {4, 3});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(general_contact)

BOOST_AUTO_TEST_CASE(a_stack_passes_the_patch_test, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    add_stack(model);
    for (const std::string& line : kinematics) {
      const Record record = model.solve(line + floor + R"(]
        contact = [{name = 'c', between = 'All', friction = 0.2}]
        load = [{on = 'top_ymax', pressure = 10}]
        step = [{increments = 1}])");
      BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(-10)), 0, 1e-5));
      BOOST_CHECK(is_close(record["c.normal_force"], 2 * 10 * model.area(0, 4), 1e-6));
      BOOST_CHECK(is_close(record["c.floor.fy"], 10 * model.area(0, 4), 1e-6));
    }
  });
}

BOOST_AUTO_TEST_CASE(other_contacts_keep_their_faces, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    add_stack(model);
    for (const std::string& line : kinematics) {
      for (const char* lowest : {"'floor'], friction = 0.9", "'floor'], tied = true"}) {
        const Record record =
            model.solve(line + floor + R"(, {name = 'g', on = 'top_ymax', fy = -100}]
          contact = [{name = 'c', between = 'all', friction = 0.1},
                     {name = 'upper', between = ['top', 'middle'], friction = 0.3},
                     {between = ['low_ymin', )" +
                        lowest + R"(}]
          step = [{increments = 1}, {increments = 1, set.g.x = 0.01},
                  {increments = 1, set.g.x = 0.02, set.c.friction = 0.6}])");
        BOOST_CHECK(is_close(record.stages[1]["g.fx"], 10, 1e-3));
        BOOST_CHECK(is_close(record["g.fx"], 30, 1e-3));
        BOOST_CHECK(is_close(record["c.normal_force"], 100, 1e-3));
        BOOST_CHECK_EQUAL(record["c.floor.area"], 0);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(bodies_that_were_far_apart_meet, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("base", {2, 1, 1}, {0, 0}, {2, 1});
    model.add_box("block", {3, 1, 1}, {7, 6}, {9, 7});
    const Record record = check_relay(model, {R"(model.kinematics = 'auto'
      contact = [{between = 'all'}]
      support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'g', on = 'block_ymax', x = -7}]
      step = [{increments = 1}, {increments = 2, set.g.y = -5.002}])"});
    BOOST_CHECK(is_close(record.rows.back()["g.fy"], -1e-3 * steel_modulus * 2 * depth, 1e-6));
  });
}

// Its jaws are 0.01 apart, and would close by ten times that.
// Its folds and lips are one or two cells wide, as on the skin of a scanned or optimised part.
BOOST_AUTO_TEST_CASE(a_jagged_body_does_not_overlap_itself) {
  for (unsigned seed = 300; seed < 340; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Specimen model(seed % 2 == 0 ? "plane_strain" : "3d",
                   seed % 2 == 0 ? Shape::quad4 : Shape::tet4);
    std::mt19937 random(seed);
    std::array<double, 100> heights{};
    for (double& height : heights)
      height = 1 + 0.4 * (1 + seed % 5) * static_cast<double>(random() % 1000) / 1000;
    model.add_box("part", {8, 3, 6}, {0, 0}, {2, 1});
    model.transform([&](const Vec3& at) {
      const double y = at[1] * heights.at(std::lround(4 * at[0]) + 9 * std::lround(3 * at[2]));
      return Vec3{at[0] + 0.1 * (seed % 8) * y, y, at[2]};
    });
    for (const std::string kinematics : {"small", "finite"}) {
      const Record record = model.run("model.kinematics = '" + kinematics + R"('
        mesh.order = 1
        contact = [{between = 'all'}]
        support = [{on = 'part_ymin', x = 0, y = 0`, z = 0`}])");
      BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, 1e-6));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_clip_meets_itself_in_small_kinematics) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("lower", {10, 1, 1}, {0, 0}, {10, 1});
    model.add_box("link", {1, 1, 1}, {0, 1}, {1, 1.01});
    model.add_box("upper", {10, 1, 1}, {0, 1.01}, {10, 2.01});
    model.weld();
    const Record record = model.solve(R"(
      contact = [{between = 'all'}]
      support = [{on = 'lower_ymin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'upper_xmax', force = [0, -15`, 0`]}]
      probe = [{name = 'p', at = [10, 1.01`, 1`]}])");
    BOOST_CHECK(is_close(record["p.uy"], -0.01, 0.02));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
