#include "local_axes.h"

#include <fmt/format.h>

#include "formulas.h"
#include "stickslip/core/rotation.h"

namespace stickslip {

/// The first line has two points and an origin. The second has an axis and a further turn about it.
LocalAxes::LocalAxes(Importer& importer, const Importer::Placed& placed) {
  const Card& card = *placed.card;
  const Placement& placement = importer.mesh.instances()[placed.instance].placement;
  DataLines data(importer.deck, card);
  if (!data.next())
    importer.deck.fail(card.line, "the two points that define its axes are missing. Add them.");
  const auto direction = [&](const Vec3& vector) {
    if (!std::isnormal(norm(vector)))
      data.fail("these points do not define axes. Move them apart.");
    return normalized(placement.rotation * vector);
  };
  if (card.choice("TYPE") == "C" || card.choice("SYSTEM") == "CYLINDRICAL") {
    axis_ = direction(data.point(3) - data.point(0));
    origin_ = placement(data.point(0));
    size_ = norm(data.point(3) - data.point(0));
  } else {
    const Vec3 first = direction(data.point(0) - data.point(6));
    const Vec3 third =
        direction(cross(data.point(0) - data.point(6), data.point(3) - data.point(6)));
    turn_ = {{first, cross(third, first), third}};
  }
  if (data.next()) {
    const long about = data[0].empty() ? 1 : data.integer(0);
    if (about < 1 || about > 3)
      data.fail("the axis of the further turn must be 1, 2 or 3. Correct it.");
    turning_axis_ = static_cast<int>(about) - 1;
    *this = turned(data.real(1));
  }
  if (importer.dimension() == 2 && std::abs(at(origin_ + Vec3{1, 1, 0})[2][2]) < 1 - 1e-9)
    importer.leave_out(card, "axes 1 and 2 out of the model's plane");
}

LocalAxes LocalAxes::turned(double degrees) const {
  LocalAxes further = *this;
  if (degrees == 0) return further;
  further.turn_ = rotation_by(-degrees * pi / 180 * Vec3::axis(turning_axis_)) * turn_;
  for (Vec3& row : further.turn_.rows) {
    for (double& entry : row.entries) entry = std::abs(entry) < 1e-15 ? 0 : entry;
  }
  return further;
}

bool LocalAxes::is_on_axis(const Vec3& position) const {
  return axis_ &&
         norm(cross(*axis_, position - origin_)) <= 1e-9 * (size_ + norm(position - origin_));
}

Mat3 LocalAxes::at(const Vec3& position) const {
  if (!axis_) return turn_;
  const Vec3 tangent =
      is_on_axis(position) ? frame_from(*axis_)[2] : normalized(cross(*axis_, position - origin_));
  return turn_ * Mat3{{cross(tangent, *axis_), tangent, *axis_}};
}

LocalAxes LocalAxes::frozen_at(const Vec3& position) const {
  LocalAxes frozen;
  frozen.turn_ = at(position);
  return frozen;
}

std::string LocalAxes::toml(int dimension) const {
  if (!axis_)
    return norm(turn_ - Mat3::identity()) < 1e-12
               ? ""
               : toml_list({toml_vector(turn_[0], dimension), toml_vector(turn_[1], dimension)});
  // Both have the length of the radius.
  const Mat3 radial = Mat3::identity() - outer(*axis_, *axis_);
  const Mat3 tangential = crossing(*axis_);
  const auto formula = [&](const Vec3& slopes) {
    return linear_formula(slopes, -dot(slopes, origin_), dimension);
  };
  const std::string radius = fmt::format("sqrt(({})^2 + ({})^2 + ({})^2)", formula(radial[0]),
                                         formula(radial[1]), formula(radial[2]));
  std::vector<std::string> directions;
  for (const Vec3& row : {turn_[0], turn_[1]}) {
    std::vector<std::string> entries(dimension);
    for (int d = 0; d < dimension; ++d) {
      entries[d] = formula(row[0] * radial[d] + row[1] * tangential[d]);
      if (const double axial = row[2] * (*axis_)[d]; std::abs(axial) > 1e-14)
        entries[d] += fmt::format(" + {} * {}", toml_number(axial), radius);
    }
    directions.push_back(toml_list(toml_values(entries)));
  }
  return toml_list(directions);
}

std::optional<LocalAxes> orientation_of(Importer& importer, const Importer::Placed& placed) {
  if (!placed.card->has("ORIENTATION")) return std::nullopt;
  return orientation_called(importer, placed.instance,
                            importer.deck.required(*placed.card, "ORIENTATION"), placed.card->line);
}

LocalAxes orientation_called(Importer& importer, int asking, const std::string& word, int line) {
  for (const int start : {asking, importer.outside()}) {
    const auto [instance, name] = importer.mesh.nodes().qualified(start, word);
    for (const Card* card : importer.mesh.instances()[instance].cards) {
      if (card->keyword != "ORIENTATION" || card->choice("NAME") != name) continue;
      return is_understood(*card) ? LocalAxes(importer, {instance, card}) : LocalAxes();
    }
  }
  importer.deck.fail(line, fmt::format("the deck has no orientation \"{}\". Define it.", word));
}

}  // namespace stickslip
