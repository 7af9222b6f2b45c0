// Bodies that slide, turn and roll far.

#include <fmt/format.h>

#include "benchmarks.h"
#include "stickslip/core/rotation.h"
#include "stickslip/exact/hertz.h"
#include "stickslip/verify/profiles.h"

namespace stickslip::verify {

void long_slide(Bench& bench) {
  for (const int increments : {1, 150}) {
    const Run run = bench.run({"long_slide/case.toml", {fmt::format("increments={}", increments)}});
    const double limit = run.parameter("friction") * run.parameter("load");
    const auto label = [&](const char* name) { return fmt::format("{}, in {}", name, increments); };
    bench.small(label("friction force throughout"),
                greatest(run,
                         [&](const HistoryRow& row) {
                           return row.step == "slide" ? row["track.fx"] / limit + 1 : 0;
                         }),
                0.01);
    bench.compare(label("dissipation"), run.growth("slide", "track.dissipation"),
                  limit * run.parameter("travel"), 0.01);
  }
}

void rigid_rotation(Bench& bench) {
  const Run run = bench.run({"rigid_rotation/case.toml"});
  const StepEnd& before = run.end_of("shear");
  const StepEnd& after = run.end_of("turn");
  const auto force_of = [](const HistoryRow& row) {
    return Vec3{row["joint.fx"], row["joint.fy"], 0};
  };
  double slip = 0;
  double traction = 0;
  for (int p = 0; p < count(before.points); ++p) {
    const PointResult& was = before.points[p];
    const PointResult& is = after.points[p];
    slip = std::max(slip, is.accumulated_slip - was.accumulated_slip);
    traction = std::max(
        traction, norm(is.pressure * is.normal + is.shear - was.pressure * was.normal - was.shear));
  }
  bench.small("new slip over the old", slip / before.row["joint.max_slip"], 1e-6);
  bench.small("change of the tractions, after a turn", traction / before.row["joint.max_pressure"],
              1e-6);
  bench.small(
      "force against the turned one, throughout",
      greatest(run,
               [&](const HistoryRow& row) {
                 const Vec3 turned = rotation_by({0, 0, row["base.rz"]}) * force_of(before.row);
                 return row.step == "turn" ? norm(force_of(row) - turned) / norm(turned) : 0;
               }),
      1e-6);
}

void carter(Bench& bench) {
  const Run run = bench.run({"carter/case.toml"});
  const StepEnd& end = run.end_of("roll");
  const double radius = run.parameter("radius");
  const double friction = run.parameter("friction");
  const exact::Elastic steel{run.parameter("young"), run.parameter("poisson")};
  const double load = end.row["rail.fy"];
  const double a = exact::hertz_cylinder(load, radius, exact::contact_modulus(steel, steel)).radius;
  const double c = a * std::sqrt(1 - end.row["rail.fx"] / (friction * load));

  std::vector<Sample> pressures;
  std::vector<Sample> reserves;
  for (const PointResult& point : end.points) {
    pressures.push_back({{point.position[0], 0, 0}, point.pressure});
    reserves.push_back({{point.position[0], 0, 0}, friction * point.pressure - norm(point.shear)});
  }
  const Zone contact = fit_zone(pressures, false);
  const Zone stick = fit_zone(reserves, false);
  const double travel = run.growth("roll", "hub.x");
  bench.compare("half-width c/a of the stick zone", stick.radius / a, c / a, 0.05);
  bench.compare("its front, ahead of the contact's middle",
                (stick.centre + stick.radius - contact.centre) / a, 1, 0.05);
  bench.compare("creep ratio", -radius * run.growth("roll", "hub.rz") / travel - 1,
                friction * (a - c) / radius, 0.05);
}

namespace {

void compare_kinematics(Bench& bench, const Request& request) {
  const Run small = bench.run(request);
  Request finite_request = request;
  finite_request.overrides.emplace_back("model.kinematics=finite");
  const Run finite = bench.run(finite_request);
  const StepEnd& was = small.ends.back();
  const StepEnd& is = finite.ends.back();
  std::map<long, const PointResult*> by_node;
  for (const PointResult& point : is.points) by_node[point.node] = &point;
  L2Error pressure;
  L2Error shear;
  for (const PointResult& point : was.points) {
    const PointResult& other = *by_node.at(point.node);
    pressure.add(point.area, {other.pressure, 0, 0}, {point.pressure, 0, 0});
    shear.add(point.area, other.shear, point.shear);
  }
  bench.small("pressure against small kinematics, L2", pressure.value(), 0.01);
  bench.small("shear, the same", shear.value(), 0.01);
  bench.compare("shift of the grip", is.row["grip.x"], was.row["grip.x"], 0.01);
  bench.compare("dissipation", is.row["tip.dissipation"], was.row["tip.dissipation"], 0.01);
}

}  // namespace

void cattaneo_mindlin_finite(Bench& bench) {
  compare_kinematics(bench, {"cattaneo_mindlin/case.toml", {"cells=8"}});
}

void cattaneo_cylinder_finite(Bench& bench) {
  compare_kinematics(bench, {"cattaneo_cylinder/case.toml", {"cells=16"}});
}

}  // namespace stickslip::verify
