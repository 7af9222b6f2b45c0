// Each warning comes when it should, and stays away from the sound twin of its model.

#include "specimen.h"

namespace stickslip::testing {
namespace {

const std::string held = R"(
  support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
)";

/// A rigid cylinder on a block, with a contact zone about 2 wide.
std::string indented(Specimen model, int cells, const std::string& surface = "y > -0.01") {
  model.add_box("low", {cells, 3, 2}, {-3, -3}, {3, 0});
  return model
      .solve(held + R"(
    group = [{name = 'face', where = ')" +
             surface + R"('}]
    contact = [{name = 'tip', between = ['face', 'tool']}]
    [[rigid]]
    name = 'tool'
    shape = 'cylinder'
    at = [0, 100`, 0`]
    `axis = [0, 0, 1]`
    radius = 100
    fy = -3300)")
      .warnings();
}

void make_sled(Specimen& model, double gap = 0) {
  model.add_box("low", {10, 1, 1}, {0, -2}, {10, 0});
  model.add_box("top", {8, 1, 1}, {3, gap}, {7, 1});
}

std::string sled_warnings(const Specimen& model, const std::string& grip,
                          const std::string& contact, const std::string& more = "") {
  return model
      .solve(held + "rigid = [{name = 'grip', on = 'top_ymax', " + grip + "}]\n" +
             "contact = [{name = 'seat', " + contact + "}]\n" + more)
      .warnings();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(warnings)

BOOST_AUTO_TEST_CASE(too_few_cells_across_the_contact_zone) {
  for_each(plane_and_3d(), [](Specimen& model) {
    BOOST_CHECK(mentions(indented(model, 4), "too few cells"));
    BOOST_CHECK_EQUAL(indented(model, 24), "");
  });
}

BOOST_AUTO_TEST_CASE(a_long_line_contact_needs_cells_across_it) {
  Specimen model("3d", Shape::hex8);
  model.add_box("low", {6, 2, 30}, {-3, -3}, {3, 0});
  const Record record = model.solve(held + R"(
    rigid = [{name = 'tool', shape = 'cylinder', at = [0, 100, 0], axis = [0, 0, 1], radius = 100, fy = -30}]
    contact = [{between = ['low_ymax', 'tool']}])");
  BOOST_CHECK(mentions(record.warnings(), "too few cells"));
}

BOOST_AUTO_TEST_CASE(a_hinge_needs_no_cells_across_it) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_sled(model, 0.01);
    BOOST_CHECK_EQUAL(sled_warnings(model, "fy = -10, rz = 2e-3", "between = ['top', 'low']"), "");
  });
}

BOOST_AUTO_TEST_CASE(contact_reaches_the_edge_of_its_surface,
                     *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    const std::string edge = "the edge of its declared surface";
    BOOST_CHECK(mentions(indented(model, 24, "y > -0.01 && x < 0.6"), edge));
    BOOST_CHECK_EQUAL(indented(model, 24, "y > -0.01 && abs(x) < 2.1"), "");

    make_sled(model);
    const std::string groups = R"(
      group = [{name = 'short', of = 'low', where = 'y > -0.01 && x < 5.01'},
               {name = 'half', of = 'top', where = 'y < 0.01 && x < 5.01'},
               {name = 'enough', of = 'low', where = 'y > -0.01 && abs(x - 5) < 2.01'}])";
    for (const std::string side : {"top_ymin", "short"}) {
      BOOST_CHECK(mentions(
          sled_warnings(model, "fy = -10",
                        "between = ['top_ymin', 'short'], points_on = '" + side + "'", groups),
          edge));
    }
    BOOST_CHECK_EQUAL(sled_warnings(model, "fy = -10", "between = ['top_ymin', 'enough']", groups),
                      "");
    BOOST_CHECK(
        mentions(sled_warnings(model, "fy = -10", "between = ['half', 'short']", groups), edge));
  });
}

BOOST_AUTO_TEST_CASE(surfaces_never_meet) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_sled(model, 0.1);
    BOOST_CHECK(
        mentions(sled_warnings(model, "y = -0.07", "between = ['top', 'low']"), "never met"));
    BOOST_CHECK(mentions(sled_warnings(model, "y = -0.07", "between = ['top', 'low']"), "0.03"));
    BOOST_CHECK_EQUAL(sled_warnings(model, "y = -0.101", "between = ['top', 'low']",
                                    "step = [{}, {set.grip.y = 0}]"),
                      "");
  });
}

BOOST_AUTO_TEST_CASE(tie_bridges_surfaces_that_do_not_touch) {
  for (const double gap : {0.7, 2.7}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      model.add_box("low", {10, 1, 4}, {0, -2}, {10, 0});
      model.add_box("top", {8, 1, 4}, {3, gap}, {7, gap + 2});
      const std::string text =
          sled_warnings(model, "fy = 1", "between = ['top', 'low'], tied = true");
      if (gap > 1) BOOST_CHECK(mentions(text, "2.7 apart"));
      if (gap < 1) BOOST_CHECK_EQUAL(text, "");
    });
  }
}

BOOST_AUTO_TEST_CASE(surfaces_face_away_or_miss_each_other) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_sled(model);
    for (const std::string sides : {"'top_ymax', 'low_ymax'", "'top_xmin', 'low_ymax'",
                                    "'top_ymax', 'low_ymin'", "'top_xmax', 'low_xmin'"}) {
      BOOST_TEST_INFO_SCOPE(sides);
      BOOST_CHECK(
          mentions(sled_warnings(model, "y = -1e-3", "between = [" + sides + "]"), "face away"));
    }
  });
}

BOOST_AUTO_TEST_CASE(body_lies_behind_a_plane_whose_normal_is_reversed) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {4, 2, 1}, {0, -2}, {4, 0});
    const auto warnings = [&](const std::string& side, const std::string& sign) {
      return model
          .run(held + "contact = [{between = ['lid', '" + side + "']}]\n" +
               "rigid = [{name = 'lid', shape = 'plane', y = -1e-3, at = [0, 0`, 0`], " +
               "normal = [0, " + sign + "1`, 0`]}]")
          .warnings();
    };
    BOOST_CHECK(mentions(warnings("low_ymax", "+"), "face away"));
    BOOST_CHECK(mentions(warnings("low", "+"), "normal"));
    BOOST_CHECK_EQUAL(warnings("low", "-"), "");
  });
}

BOOST_AUTO_TEST_CASE(sliding_is_too_large_for_small_kinematics) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_sled(model);
    const std::string contact = "between = ['top', 'low'], friction = 0.1";
    const std::string steps = "step = [{increments = 2}]";
    BOOST_CHECK(mentions(sled_warnings(model, "fy = -10, x = 2", contact, steps), "kinematics"));
    BOOST_CHECK_EQUAL(sled_warnings(model, "fy = -10, x = 0.4", contact, steps), "");
    // Surfaces that move while they are apart are paired anew where they meet.
    BOOST_CHECK_EQUAL(sled_warnings(model, "y = 0.1", contact, R"(step = [{increments = 1},
      {increments = 1, set.grip.x = 2}, {increments = 1, set.grip.y = -1e-3}])"),
                      "");
  });
}

BOOST_AUTO_TEST_CASE(sliding_on_a_rigid_plane_has_no_limit) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("top", {8, 1, 1}, {3, 0}, {7, 1});
    const Record record = model.solve(R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
               {on = 'top_ymax', fy = -10, x = 50}]
      contact = [{between = ['top', 'floor'], friction = 0.1}]
      step = [{increments = 2}])");
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

// Chords of first-order cells lie inside the curve by more than the fit is tight.
BOOST_AUTO_TEST_CASE(facets_hide_an_interference_on_a_curve_that_is_no_conic) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    const auto warnings = [&](double lobes, const std::string& option) {
      Specimen fit = model;
      fit.add_quarter_ring("shaft", {2, 11, 1}, 5, 10.02);
      fit.add_quarter_ring("hub", {3, 8, 1}, 10, 20);
      fit.transform([&](const Vec3& point) {
        const double factor = 1 + lobes * std::cos(4 * std::atan2(point[1], point[0]));
        return Vec3{factor * point[0], factor * point[1], point[2]};
      });
      return fit
          .solve(R"(
        support = [{on = ['shaft_ymin', 'hub_ymin', 'shaft_ymax', 'hub_ymax'`, 'shaft_zmin', 'hub_zmin'`], normal = 0}]
        contact = [{between = ['shaft', 'hub'])" +
                 option + "}]")
          .warnings();
    };
    BOOST_CHECK(mentions(warnings(0.02, ""), "facets"));
    BOOST_CHECK_EQUAL(warnings(0.02, ", gap = -0.02"), "");
    BOOST_CHECK_EQUAL(warnings(0, ""), "");
  });
}

BOOST_AUTO_TEST_CASE(a_step_that_crawls_says_so_once) {
  Specimen model("plane_strain", Shape::quad4);
  make_sled(model);
  const auto warnings = [&](double rough_until) {
    double done = 0;
    model.accept = [&](double time) {
      if (done < rough_until && time - done > 2e-5) return false;
      done = time;
      return true;
    };
    return sled_warnings(model, "x = 0, y = -1e-4", "between = ['top_ymin', 'low_ymax']",
                         "step = [{name = 'press', increments = 100}]");
  };
  const std::string said = warnings(0.02);
  BOOST_CHECK(mentions(said, "step \"press\" is crawling: 100 tries"));
  BOOST_CHECK_EQUAL(said.find("crawling"), said.rfind("crawling"));
  BOOST_CHECK(!mentions(warnings(1e-4), "crawling"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
