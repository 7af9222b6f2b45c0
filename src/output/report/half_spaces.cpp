#include "half_spaces.h"

#include <set>

#include "stickslip/input/contact_laws.h"

namespace stickslip::report {
namespace {

using exact::Elastic;

/// A closed point, on the sheet.
struct Touch {
  Spot at;
  const ContactPoint* point;
};
using Touches = std::vector<Touch>;

double distance(const Spot& a, const Spot& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1]);
}

bool is_plain(const Case& input, const ContactInput& contact) {
  return !input.finite && !input.is_dynamic() && !input.has_porous_material() &&
         !input.has_initial_stress() && input.pores.empty() && !input.has_penetration() &&
         !contact.is_joined() && !contact.is_cut() && !contact.compliance &&
         !input.is_ever_given(contact.gap) && !input.is_ever_given(contact.pore_pressure);
}

/// Its one isotropic material, as plane strain would have to have it.
std::optional<Elastic> material_of(const Case& input, const Region& side) {
  const std::set<int> materials(side.face_materials.begin(), side.face_materials.end());
  if (materials.empty()) return Elastic{HUGE_VAL, 0};
  const MaterialInput& material = input.material(*materials.begin());
  if (materials.size() > 1 || material.orthotropy) return {};
  const double poisson = material.poisson;
  if (input.kind != ModelKind::plane_stress) return Elastic{material.young, poisson};
  return Elastic{material.young * (1 + 2 * poisson) / std::pow(1 + poisson, 2),
                 poisson / (1 + poisson)};
}

/// Dundurs's β, by which pressure and shear act on each other.
double coupling_of(const Elastic& a, const Elastic& b) {
  const auto dilation = [](const Elastic& m) { return (1 - 2 * m.poisson) / m.shear_modulus(); };
  const auto compliance = [](const Elastic& m) { return (1 - m.poisson) / m.shear_modulus(); };
  return (dilation(a) - dilation(b)) / (2 * (compliance(a) + compliance(b)));
}

/// Fits r²/2R to the meshed gap by least squares. False if that misses by 3 % of the gap's range.
bool fit_paraboloid(const Touches& touches, int dimension, HalfSpaces& form) {
  const int terms = dimension + 1;
  if (count(touches) <= terms + 1) return false;
  const Spot origin = touches[0].at;
  double reach = 0;
  Vector gaps;
  for (const Touch& touch : touches) {
    reach = std::max(reach, distance(touch.at, origin));
    gaps.push_back(touch.point->gap);
  }
  Dense design(count(touches), terms);
  for (int i = 0; i < count(touches); ++i) {
    design(i, 0) = 1;
    design(i, 1) = std::pow(distance(touches[i].at, origin) / reach, 2);
    for (int d = 0; d + 2 < terms; ++d) design(i, d + 2) = (touches[i].at[d] - origin[d]) / reach;
  }
  Dense matrix = transposed_times(design, design);
  Vector fit = transposed(design) * gaps;
  if (!solve_in_place(matrix, fit.data()) || !(fit[1] > 1e-9 * reach)) return false;
  form.relative_radius = reach * reach / (2 * fit[1]);
  form.centre = origin;
  for (int d = 0; d + 2 < terms; ++d) form.centre[d] -= reach * fit[d + 2] / (2 * fit[1]);
  Vector misses = design * fit;
  add(misses, -1, gaps);
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  return std::sqrt(dot(misses, misses) / count(misses)) < 0.03 * (*most - *least);
}

/// The angle that the points fill, as seen from one of them.
struct Sector {
  double share = 0;  ///< of a full turn
  double start = 0;
};

Sector sector_around(const Touches& touches, const Touch& middle, int dimension) {
  Vector angles;
  for (const Touch& touch : touches) {
    if (distance(touch.at, middle.at) > 0)
      angles.push_back(std::atan2(touch.at[1] - middle.at[1], touch.at[0] - middle.at[0]));
  }
  std::sort(angles.begin(), angles.end());
  angles.push_back(angles.front() + 2 * pi);
  double empty = 0;
  double start = 0;
  for (int i = 1; i < count(angles); ++i) {
    if (angles[i] - angles[i - 1] > empty) start = angles[i];
    empty = std::max(empty, angles[i] - angles[i - 1]);
  }
  if (dimension == 2) return {empty > 1.5 * pi ? 0.5 : 1, start};
  return {empty < 0.99 * pi ? 1 : 1 / std::round(1 / (1 - empty / (2 * pi))), start};
}

/// False unless the lowest point of the gap is in the contact, or on supports that mirror it.
bool find_share(const Case& input, const Model& model, const Touches& touches, HalfSpaces& form) {
  const Touch& middle =
      *std::min_element(touches.begin(), touches.end(), [&](const Touch& a, const Touch& b) {
        return distance(a.at, form.centre) < distance(b.at, form.centre);
      });
  if (distance(middle.at, form.centre) > middle.point->size) return false;
  const auto [share, start] = sector_around(touches, middle, model.dimension);
  if (share < 1) form.centre = middle.at;
  if (input.kind == ModelKind::axisymmetric)
    return model.nodes[middle.point->node].position[0] < 1e-3 * middle.point->size;
  form.share = share;
  form.mirror = {std::cos(start), std::sin(start)};
  return share == 1 || std::any_of(model.supports.begin(), model.supports.end(), [&](auto& held) {
           return std::binary_search(held.nodes.begin(), held.nodes.end(), middle.point->node);
         });
}

/// Whether the contact is small against the bodies, and ends short of its surface's edge.
bool is_small(const Model& model, int contact, const Interface& interface, const Sheet& sheet,
              const HalfSpaces& form) {
  const double radius = form.partial_slip.hertz.radius;
  for (const Region& side : model.contacts[contact]) {
    if (!side.nodes.empty() && 3 * radius > model.bodies[model.nodes[side.nodes[0]].body].thickness)
      return false;
  }
  return 5 * radius < form.relative_radius &&
         std::any_of(interface.points.begin(), interface.points.end(), [&](auto& point) {
           return distance(sheet.spot(point.centre), form.centre) > radius;
         });
}

/// Coulomb's coefficient, if it is one number up to that pass and nothing is added to it.
std::optional<double> plain_friction(const Case& input, const ContactInput& contact, int pass) {
  std::set<double> coefficients;
  Field friction;
  Field cohesion;
  for (int earlier = 0; earlier <= pass; ++earlier) {
    const std::map<int, Control>& changes = input.steps[input.passes[earlier].step].changes;
    if (changes.count(contact.friction) > 0) friction = changes.at(contact.friction).value;
    if (changes.count(contact.cohesion) > 0) cohesion = changes.at(contact.cohesion).value;
    for (const Field* field : {&friction, &cohesion}) {
      if (field->uses_position() || field->uses_time()) return {};
    }
    if (cohesion() != 0) return {};
    coefficients.insert(friction());
  }
  if (coefficients.size() != 1 || has_friction_laws(input, contact)) return {};
  return *coefficients.begin();
}

/// Masing's memory: a loop that closes is forgotten, and so is all within the largest force.
void go_to(double force, Vector& path) {
  const auto before = [&](int back) { return count(path) > back ? path.end()[-1 - back] : 0; };
  if (!path.empty() && (force - before(0)) * (before(0) - before(1)) >= 0) path.pop_back();
  while (count(path) >= 2 && (force - before(1)) * (before(1) - before(0)) >= 0)
    path.resize(path.size() - 2);
  if (count(path) == 1 && std::abs(force) >= std::abs(path[0])) path.clear();
  path.push_back(force);
}

/// Whether a support or a rigid takes more along the shear than the contact gives it. The rest
/// would stretch a body, which moves the stick zone.
bool has_bulk_load(const Case& input, const History& history, int row, const Vec3& direction,
                   double allowed) {
  const auto exceeds = [&](const auto& table) {
    return std::abs(dot(history.vector(table.name + ".f", row), direction)) > allowed;
  };
  return std::any_of(input.supports.begin(), input.supports.end(), exceeds) ||
         std::any_of(input.rigids.begin(), input.rigids.end(), exceeds);
}

/// The closed form needs a force along one line, at a constant normal force and with no twist.
void follow_shear(const Case& input, const std::string& name, const History& history, int last,
                  const Mat3& axes, HalfSpaces& form) {
  const Vec3& normal = axes[2];
  const Vec3 centre = Vec3{form.centre[0], form.centre[1], 0} * axes;
  const Vec3 mirror = Vec3{form.mirror[0], form.mirror[1], 0} * axes;
  const Vector& pressing = history[name + ".normal_force"];
  const double slight = 0.01 * form.partial_slip.friction * pressing[last];
  const double to_whole = form.partial_slip.hertz.force / pressing[last];
  Vector path;
  double reached = 0;
  for (int row = 0; row <= last; ++row) {
    const Vec3 force = history.vector(name + ".f", row);
    // The mirror image cancels what one half carries across the plane.
    const Vec3 shear =
        form.share < 1 ? dot(force, mirror) * mirror : force - dot(force, normal) * normal;
    if (path.empty() && norm(shear) <= slight) continue;
    if (path.empty()) form.direction = normalized(shear);
    const double along = dot(shear, form.direction);
    const double twist = dot(history.vector(name + ".m", row) - cross(centre, force), normal);
    if (row == 0 || norm(cross(shear, form.direction)) > slight ||
        std::abs(pressing[row - 1] - pressing[last]) > 0.01 * pressing[last] ||
        (form.share == 1 && std::abs(twist) > slight * form.partial_slip.hertz.radius) ||
        has_bulk_load(input, history, row, form.direction, std::abs(along) + 5 * slight))
      return;
    if (std::abs(along - reached) < 1e-3 * slight) continue;
    reached = along;
    const double limit = form.partial_slip.limit();
    go_to(std::clamp(to_whole * along, -limit, limit), path);
  }
  form.forces = path;
}

}  // namespace

// Each reversal adds twice the first loading's traction, for half the change in force.
double HalfSpaces::shear(double from_centre) const {
  double sum = partial_slip.shear(forces[0], from_centre);
  for (int i = 1; i < count(forces); ++i)
    sum += 2 * partial_slip.shear((forces[i] - forces[i - 1]) / 2, from_centre);
  return sum;
}

double HalfSpaces::stick_radius() const {
  return forces.size() == 1 ? partial_slip.stick_radius(forces[0])
                            : partial_slip.reversed_stick_radius(forces.end()[-2], forces.back());
}

std::optional<HalfSpaces> as_half_spaces(const Case& input, const Model& model, int contact,
                                         const Interface& interface, const Sheet& sheet,
                                         const History& history, const ContactState& state) {
  const ContactInput& table = input.contacts[contact];
  if (table.is_general) return std::nullopt;
  const std::optional<Elastic> a = material_of(input, model.contacts[contact][0]);
  const std::optional<Elastic> b = material_of(input, model.contacts[contact][1]);
  const int row = state.leg.last_row;
  const double force = history[table.name + ".normal_force"][row];
  if (!is_plain(input, table) || !a || !b || sheet.is_unrolled() || !(force > 0)) return {};

  Touches touches;
  Vec3 normal;
  for (int p = 0; p < count(interface.points); ++p) {
    if (state.points[p].status == 0) continue;
    const ContactPoint& point = interface.points[p];
    touches.push_back({sheet.spot(model.nodes[point.node].position), &point});
    normal += point.area * point.frame[0];
  }
  HalfSpaces form;
  if (!fit_paraboloid(touches, model.dimension, form) || !find_share(input, model, touches, form))
    return {};
  // Seen at a slant, the contact would be foreshortened.
  if (std::abs(dot(normalized(normal), sheet.axes()[2])) < 0.995) return {};
  form.modulus = exact::contact_modulus(*a, *b);
  const bool is_strip = model.dimension == 2 && input.kind != ModelKind::axisymmetric;
  form.partial_slip.hertz =
      is_strip ? exact::hertz_cylinder(force / (form.share * input.thickness), form.relative_radius,
                                       form.modulus)
               : exact::hertz_sphere(force / form.share, form.relative_radius, form.modulus);
  if (!is_small(model, contact, interface, sheet, form)) return {};

  form.partial_slip.friction = plain_friction(input, table, state.leg.pass).value_or(0);
  const bool can_shear = model.dimension == 3 ? form.share >= 0.5 : is_strip && form.share == 1;
  if (can_shear && form.partial_slip.friction > 0 && std::abs(coupling_of(*a, *b)) < 0.02)
    follow_shear(input, table.name, history, row, sheet.axes(), form);
  return form;
}

}  // namespace stickslip::report
