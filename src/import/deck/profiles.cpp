#include "profiles.h"

#include <algorithm>
#include <cctype>

namespace stickslip {
namespace {

/// The end of a line, or of an arc.
struct Station {
  Vec3 point;
  std::optional<Vec3> centre{};
};

struct Outline {
  std::vector<Vec3> frame;  ///< the points that come before the segments
  std::vector<Station> stations;
};

Outline read_outline(Importer& importer, const Card& card) {
  Outline outline;
  for (DataLines data(importer.deck, card); data.next();) {
    const std::string word = as_keyword(data[0]);
    if (outline.stations.empty() && (word.empty() || real_in(word))) {
      for (int field = 0; field < data.size(); field += 3)
        outline.frame.push_back(data.point(field));
      continue;
    }
    if ((word == "START") != outline.stations.empty())
      data.fail("an analytical surface has one START, before its segments. Correct it.");
    if (word != "START" && word != "LINE" && word != "CIRCL")
      importer.leave_out(card, "segments that are no lines or arcs");
    Station station{{data.real(1), data.real(2), 0}};
    if (word == "CIRCL") station.centre = Vec3{data.real(3), data.real(4), 0};
    if (outline.stations.empty() || norm(station.point - outline.stations.back().point) > 0)
      outline.stations.push_back(station);
  }
  if (outline.stations.size() < 2)
    importer.deck.fail(card.line, "this analytical surface has no segments. Add them.");
  return outline;
}

/// The direction of the segment that ends at a station, at one of its two ends.
Vec3 heading(const std::vector<Station>& stations, int end, const Vec3& place) {
  const Vec3 chord = stations[end].point - stations[end - 1].point;
  const std::optional<Vec3>& centre = stations[end].centre;
  if (!centre) return normalized(chord);
  const Vec3 tangent = normalized(cross(Vec3::axis(2), place - *centre));
  return dot(tangent, chord) < 0 ? -tangent : tangent;
}

std::vector<Station> with_fillets(Importer& importer, const Card& card,
                                  const std::vector<Station>& stations) {
  constexpr double least_turn = 1e-3;  // what rounded coordinates leave between tangent segments
  const double radius = card.has("FILLETRADIUS") ? importer.deck.number(card, "FILLETRADIUS") : 0;
  std::vector<Station> rounded{stations.front()};
  for (int i = 1; i + 1 < count(stations); ++i) {
    const Vec3& corner = stations[i].point;
    const Vec3 in = heading(stations, i, corner);
    const Vec3 out = heading(stations, i + 1, corner);
    const double turn = std::atan2(cross(in, out)[2], dot(in, out));
    const double cut = radius * std::tan(std::abs(turn) / 2);
    const bool has_room = !stations[i].centre && !stations[i + 1].centre &&
                          cut < norm(corner - rounded.back().point) &&
                          cut < norm(stations[i + 1].point - corner);
    const bool is_sharp = radius > 0 && std::abs(turn) > least_turn;
    if (is_sharp && !has_room)
      importer.leave_out(card, "FILLET RADIUS beside an arc or a short line");
    if (!is_sharp || !has_room) {
      rounded.push_back(stations[i]);
      continue;
    }
    rounded.push_back({corner - cut * in});
    rounded.push_back({corner + cut * out,
                       corner - cut * in + std::copysign(radius, turn) * cross(Vec3::axis(2), in)});
  }
  rounded.push_back(stations.back());
  return rounded;
}

/// From the plane of the segments to the model. In a part that plane is the part's own.
Placement placement_of(Importer& importer, const Importer::Placed& surface,
                       const std::vector<Vec3>& frame) {
  Placement own;
  const bool is_revolved = surface.card->choice("TYPE") == "REVOLUTION";
  if (frame.size() >= (is_revolved ? 2 : 3)) {
    const Vec3 first = normalized(frame[1] - frame[0]);
    const Vec3 across =
        is_revolved ? frame_from(first)[1] : normalized(cross(first, frame[2] - frame[0]));
    if (!std::isnormal(norm(across)))
      importer.deck.fail(surface.card->line, "its points do not define axes. Move them apart.");
    own = {transpose(is_revolved ? Mat3{{across, first, cross(across, first)}}
                                 : Mat3{{first, across, cross(first, across)}}),
           frame[0]};
  }
  const Placement& outer = importer.mesh.instances()[surface.instance].placement;
  return {outer.rotation * own.rotation, outer(own.shift)};
}

std::string toml_points(const std::vector<Station>& stations, const Placement& placement) {
  std::vector<std::string> points;
  Vec3 last;
  for (const Station& station : stations) {
    Vec3 point = placement(station.point);
    point[2] = 0;
    if (station.centre) {
      const Vec3 centre = placement(*station.centre);
      // With rounded coordinates, the radius could fall short of a half circle's.
      const double radius =
          std::max((norm(last - centre) + norm(point - centre)) / 2, norm(point - last) / 2);
      point[2] = std::copysign(radius, cross(last - centre, point - centre)[2]);
    }
    points.push_back(toml_vector(point, station.centre ? 3 : 2));
    last = {point[0], point[1], 0};
  }
  return toml_list(points);
}

}  // namespace

ImportedProfile import_profile(Importer& importer, const Importer::Placed& surface,
                               const Vec3& reference) {
  const Card& card = *surface.card;
  const Outline outline = read_outline(importer, card);
  const Placement placement = placement_of(importer, surface, outline.frame);
  const Mat3 axes = transpose(placement.rotation);
  const std::string type = card.choice("TYPE");
  if ((type == "SEGMENTS") != (importer.dimension() == 2))
    importer.leave_out(card, "TYPE=" + type + " in this kind of model");
  ImportedProfile profile{{{"shape", "\"profile\""}}, reference};
  if (importer.is_axisymmetric()) profile.at[0] = 0;
  if (type == "REVOLUTION")
    profile.at = placement.shift + dot(reference - placement.shift, axes[1]) * axes[1];
  Placement flat{placement.rotation, placement.shift - profile.at};
  if (importer.dimension() == 3) {
    flat = {Mat3::identity(), axes * flat.shift};
    if (type == "REVOLUTION") flat.shift[0] = 0;
    profile.keys.emplace_back("axis", toml_vector(axes[1], 3));
    if (type == "CYLINDER") profile.keys.emplace_back("extrude", toml_vector(axes[2], 3));
  }
  profile.keys.emplace_back("points",
                            toml_points(with_fillets(importer, card, outline.stations), flat));
  return profile;
}

}  // namespace stickslip
