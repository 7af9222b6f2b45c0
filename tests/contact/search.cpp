#include "stickslip/contact/search/search.h"

#include <algorithm>
#include <random>

#include "stickslip/input/read_case.h"
#include "stickslip/mesh/blocks.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

/// The two sides of one contact, and their search.
struct Sides {
  Sides(const Mesh& mesh, const std::string& first_name, const std::string& second_name,
        const Comm& comm = Comm::self())
      : input(parse_case(
            fmt::format("model.kind = '{}'\nmesh.file = 'a.msh'\n"
                        "material = [{{young = 1, poisson = 0}}]\n"
                        "contact = [{{between = ['{}', '{}']}}]",
                        mesh.dimension == 3 ? "3d" : "plane_strain", first_name, second_name),
            "a.toml")),
        model(build_model(comm, input, mesh, timings)),
        first(model, input, model.contacts[0][0]),
        second(model, input, model.contacts[0][1]),
        search(first, second) {}

  Timings timings;
  Case input;
  Model model;
  Surface first;
  Surface second;
  Search search;
};

/// Two wavy blocks with a gap between them, turned so that no box of the tree is tight.
Mesh wavy_stack(Shape top, Shape low, std::mt19937& engine) {
  std::uniform_real_distribution<double> random(0, 1);
  const bool is_3d = info(top).dimension == 3;
  const Mat3 turn = frame_from(normalized({1, random(engine), is_3d ? random(engine) : 0}));
  const auto wavy = [&](const Vec3& from, const Vec3& to) {
    return [=, phase = 6 * random(engine)](const Vec3& unit) {
      const Vec3 at = box_map(from, to)(unit);
      return turn * (at + Vec3{0, 0.1 * std::sin(at[0] + 2 * at[2] + phase), 0});
    };
  };
  const double gap = 0.3 + 3 * random(engine);
  const double left = 3 * random(engine) - 1.5;
  Mesh mesh;
  add_block(mesh, "low", low, {7, 1, 3}, wavy({0, -2, 0}, {6, 0, 2}));
  add_block(mesh, "top", top, {6, 1, 4}, wavy({left, gap, 0.3}, {left + 5, gap + 2, 2.6}));
  return mesh;
}

void for_each_stack(const std::function<void(const Sides&, std::mt19937&)>& test) {
  std::mt19937 engine(1);
  for (const auto& [top, low] : {std::pair(Shape::quad4, Shape::tri6),
                                 {Shape::hex8, Shape::tet4},
                                 {Shape::tet4, Shape::tet10}}) {
    for (int sample = 0; sample < 3; ++sample) {
      BOOST_TEST_INFO_SCOPE(info(top).name << ", sample " << sample);
      test(Sides(wavy_stack(top, low, engine), "top_ymin", "low_ymax"), engine);
    }
  }
}

/// The area of the top's underside that is paired, by the height of what it sees.
std::map<long, double> areas_by_level(const Sides& sides) {
  std::map<long, double> areas;
  for (const Facet& nonmortar : sides.first.facets) {
    for (const Pair& pair : sides.search.pairs(0, nonmortar, HUGE_VAL, 0))
      areas[std::lround(pair.mortar->centre[1])] += pair.overlap.area;
  }
  return areas;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(contact_search)

BOOST_AUTO_TEST_CASE(finds_the_pairs_that_trying_all_does) {
  for_each_stack([](const Sides& sides, std::mt19937& /*engine*/) {
    for (int side = 0; side < 2; ++side) {
      double total = 0;
      for (const Facet& nonmortar : sides.search.surface(side).facets) {
        double area = 0;
        for (const Facet& other : sides.search.surface(1 - side).facets)
          area += clip(nonmortar, other).area;
        total += area;
        for (const Pair& pair : sides.search.pairs(side, nonmortar, HUGE_VAL, 0))
          area -= pair.overlap.area;
        // It looks no further once all but a thousandth is covered.
        BOOST_CHECK_SMALL(area, 1e-3 * nonmortar.area);
        BOOST_CHECK(sides.search.pairs(side, nonmortar, 0.05, 0).empty());
      }
      BOOST_CHECK_GT(total, 2);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_way_hits_a_facet_only_as_it_enters) {
  for_each_stack([](const Sides& sides, std::mt19937& engine) {
    std::uniform_real_distribution<double> random(0.05, 0.45);
    for (const Facet& facet : sides.second.facets) {
      const Vec3 target = facet.flat.at({random(engine), random(engine), 0}).position;
      const Vec3 way = 3 * (target - facet.centre - 2 * facet.size * facet.normal);
      const double along = 2 * random(engine);
      const Vec3 from = target - along * way;
      const std::vector<Search::Hit> hits = sides.search.hits(1, from, from + way);
      BOOST_REQUIRE_EQUAL(hits.size(), 1);
      BOOST_CHECK(hits[0].facet == &facet);
      BOOST_CHECK(is_close(hits[0].along, along));
      BOOST_CHECK(sides.search.hits(1, from + way, from).empty());
      BOOST_CHECK(sides.search.hits(1, from, from + 0.99 * along * way).empty());
      BOOST_CHECK(sides.search.facet_below(1, facet.centre + 0.01 * facet.normal) == &facet);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_shelf_hides_the_floor_below_it) {
  for (const Shape shape : {Shape::quad4, Shape::hex8}) {
    Mesh mesh;
    add_block(mesh, "top", shape, {6, 1, 1}, box_map({0, 5, 0}, {6, 7, 1}));
    add_block(mesh, "low", shape, {12, 1, 1}, box_map({0, -2, 0}, {6, 0, 1}));
    add_block(mesh, "shelf", shape, {2, 1, 1}, box_map({1.5, 2, 0}, {3.5, 3, 1}));
    const auto cells_of = [&](const std::string& name) -> std::vector<int>& {
      const auto is_it = [&](const Group& group) { return group.name == name; };
      return std::find_if(mesh.groups.begin(), mesh.groups.end(), is_it)->members;
    };
    for (const int cell : cells_of("shelf")) cells_of("low").push_back(cell);
    std::map<long, double> areas = areas_by_level(Sides(mesh, "top_ymin", "low"));
    BOOST_CHECK_EQUAL(areas.size(), 2);
    BOOST_CHECK(is_close(areas[3], 2));
    BOOST_CHECK(is_close(areas[0], 4));
  }
}

BOOST_AUTO_TEST_CASE(an_overlap_is_paired_but_not_a_face_beyond_the_whole_body) {
  for (const auto& [depth, area] : {std::pair(0.2, 6.0), {4.5, 0.0}}) {
    Mesh mesh;
    add_block(mesh, "top", Shape::quad4, {4, 1, 1}, box_map({0, -depth, 0}, {6, 2 - depth, 1}));
    add_block(mesh, "low", Shape::quad4, {3, 1, 1}, box_map({0, -2, 0}, {6, 0, 1}));
    BOOST_CHECK(is_near(areas_by_level(Sides(mesh, "top_ymin", "low_ymax"))[0], area, 1e-12));
  }
}

BOOST_AUTO_TEST_CASE(a_rank_forms_only_the_facets_near_those_that_it_pairs,
                     *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  for (const auto& [top, low] :
       {std::pair(Shape::hex8, Shape::tet10), {Shape::hex20, Shape::tet4}}) {
    const auto wavy = [](const Vec3& from, const Vec3& to) {
      return [=](const Vec3& unit) {
        const Vec3 at = box_map(from, to)(unit);
        return at + Vec3{0, 0.1 * std::sin(at[0] + 2 * at[2]), 0};
      };
    };
    Mesh mesh;
    add_block(mesh, "low", low, {40, 1, 2}, wavy({0, -1, 0}, {40, 0, 2}));
    add_block(mesh, "top", top, {33, 1, 2}, wavy({0.4, 0.3, 0.2}, {39, 1.3, 1.9}));
    const Sides whole(mesh, "top_ymin", "low_ymax", comm);
    const Solid solid(comm, whole.input, whole.model);
    const std::array<Region, 2>& regions = whole.model.contacts[0];
    const std::array clusters{Clusters(whole.model, regions[0]), Clusters(whole.model, regions[1])};
    MovingSurface first(solid, regions[0], clusters[0]);
    MovingSurface second(solid, regions[1], clusters[1]);
    const Search search(first, second);
    for (const Facet& facet : whole.first.facets) {
      if (std::abs(facet.centre[0] - 5 - 12 * comm.rank()) > 2) continue;
      const std::vector<Pair> wanted = whole.search.pairs(0, facet, 1, 0);
      const std::vector<Pair> found = search.pairs(0, first.facet(facet.number), 1, 0);
      BOOST_REQUIRE(!wanted.empty());
      BOOST_REQUIRE_EQUAL(found.size(), wanted.size());
      for (int p = 0; p < count(found); ++p) {
        BOOST_CHECK_EQUAL(found[p].mortar->number, wanted[p].mortar->number);
        BOOST_CHECK(is_near(found[p].overlap.area, wanted[p].overlap.area, 1e-12));
      }
    }
    BOOST_CHECK_GT(first.surface().facets.size(), 0);
    BOOST_CHECK_LT(2 * first.surface().facets.size(), whole.first.facets.size());
    BOOST_CHECK_LT(2 * second.surface().facets.size(), whole.second.facets.size());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
