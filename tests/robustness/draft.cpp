#include "robustness/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace stickslip::robustness {
namespace {

std::vector<Shape> cell_shapes(int dimension) {
  if (dimension == 2) return {Shape::tri3, Shape::tri6, Shape::quad4, Shape::quad8, Shape::quad9};
  return {Shape::tet4,   Shape::tet10,   Shape::hex8,    Shape::hex20,   Shape::hex27,
          Shape::wedge6, Shape::wedge15, Shape::wedge18, Shape::pyramid5};
}

double draw_ratio(Dice& dice, double most) {
  return dice.one_of<double>(
      {1, most, dice.log_between(1, 10), dice.log_between(1, most), dice.log_between(1, most)});
}

std::vector<double> component(const LoadPath& load_path, int axis) {
  std::vector<double> values;
  values.reserve(load_path.size());
  for (const Vec3& value : load_path) values.push_back(value[axis]);
  return values;
}

}  // namespace

Draft::Draft(int seed, const Variant& variant, bool may_be_axisymmetric)
    : dice(seed),
      dimension_(dice.chance(0.4) ? 3 : 2),
      strain_(dice.log_between(variant.least_strain, 1e-3)),
      stiffness_ratio_(draw_ratio(dice, variant.most_stiffness_ratio)),
      soft_first_(dice.chance(0.5)),
      mixes_shapes_(dice.chance(0.3)),
      shape_(dice.one_of(cell_shapes(dimension_))),
      turn_(variant.rotation(dimension_)) {
  std::vector<std::string> kinds{"plane_strain", "plane_stress"};
  if (may_be_axisymmetric) kinds.emplace_back("axisymmetric");
  const std::string kind = solid() ? "3d" : dice.one_of(kinds);
  sample_.variant = variant;
  sample_.force = force_unit() * force();
  sample_.axisymmetric = kind == "axisymmetric";
  sample_.can_turn = !axisymmetric();
  sample_.description = fmt::format("{}, stiffness ratio {:.2g}", kind, stiffness_ratio_);
  sample_.text = fmt::format("[model]\nkinematics = \"small\"\nkind = \"{}\"\n", kind);
  if (!solid() && !axisymmetric()) sample_.text += fmt::format("thickness = {}\n", variant.length);
  sample_.text +=
      fmt::format("\n[mesh]\nfile = \"mesh.msh\"\n\n[solver]\nlinear = \"{}\"\n", variant.linear);
}

double Draft::draw_friction() {
  const double share =
      dice.one_of<double>({0, 1, dice.between(0, 0.25), dice.between(0, 0.25), dice.between(0, 0.5),
                           dice.between(0, 0.5), dice.between(0, 1), dice.between(0, 1)});
  return share * sample_.variant.most_friction;
}

Steering Draft::draw_steering() {
  const auto steering = dice.one_of<Steering>({Steering::motion, Steering::mixed, Steering::force});
  is_moved_ = steering == Steering::motion;
  if (steering == Steering::mixed) keep_axes();
  note(steering == Steering::motion ? "motion" : steering == Steering::mixed ? "mixed" : "force");
  return steering;
}

void Draft::tilt_at_random() {
  Variant tilted;
  tilted.angle = dice.between(-pi, pi);
  if (dice.chance(0.5) && sample_.can_turn) turn_ = turn_ * tilted.rotation(dimension_);
}

void Draft::go_finite(double strain, bool is_rubber) {
  strain_ = strain;
  is_rubber_ = is_rubber;
  sample_.is_finite = true;
  sample_.force = force_unit() * force();
  std::string& text = sample_.text;
  text.replace(text.find("small"), 5, "finite");
  for (std::string* words : {&text, &sample_.description}) {
    if (const auto place = words->find("plane_stress"); is_rubber && place != std::string::npos)
      words->replace(place, 12, "plane_strain");
  }
  note(fmt::format("{} strain {:.2g}", is_rubber ? "rubber," : "finite,", strain));
}

void Draft::go_dynamic(int step, double duration, int increments) {
  sample_.is_dynamic = true;
  steps_[step].increments = increments;
  steps_[step].changes += fmt::format("kind = \"dynamic\"\nduration = {}\n", duration);
}

void Draft::set_initial_velocity(const std::string& body, const Vec3& velocity) {
  sample_.text +=
      fmt::format("\n[[initial]]\non = \"{}\"\nvelocity = {}\n", body, list(direction(velocity)));
}

void Draft::platen(const std::string& name, const Vec3& at, const Vec3& normal) {
  rigid_ = name;
  plane(name, at, normal);
}

LoadPath Draft::draw_history(bool may_lift) {
  const auto sideways = [&] {
    const double size = axisymmetric() ? 0 : dice.between(0.3, 1);
    const double angle = solid() ? dice.between(0, 2 * pi) : dice.one_of<double>({0, pi});
    return Vec3{size * std::cos(angle), solid() ? size * std::sin(angle) : 0, 0};
  };
  const Vec3 up = Vec3::axis(2);
  LoadPath history{dice.chance(0.25) ? sideways() + up : up};
  for (int more = dice.whole(1, 3); more > 0; --more) {
    const Vec3 last = history.back();
    const Vec3 last_sideways = last - last[2] * up;
    const double pressing = dice.between(may_lift ? -0.4 : 0.05, 1);
    if (axisymmetric() || dice.chance(0.2)) {
      history.push_back(last_sideways + pressing * up);
    } else if (norm(last_sideways) > 0 && dice.chance(0.6)) {
      history.push_back(last - 2 * last_sideways);
    } else {
      history.push_back(sideways() + (last[2] > 0 ? last[2] : 1) * up);
      if (dice.chance(0.3)) history.back()[2] = pressing;
    }
  }
  if (sample_.variant.is_plastic) {
    history.resize(2);
    const Vec3 across = sideways();
    history.insert(history.end(), {up + across, up - across, 0.1 * (up - across)});
  }
  set_steps(count(history));
  for (Step& step : steps_) step.wavers = dice.chance(0.08);
  return history;
}

void Draft::set_steps(int steps) {
  const bool automatic = dice.chance(0.35);
  if (automatic) note("automatic increments");
  steps_.resize(steps);
  const std::vector<int>& given = sample_.variant.increments;
  for (int step = 0; step < steps; ++step) {
    const int drawn = dice.one_of<int>({1, 2, 4, 5, 8, 10});
    steps_[step].increments = !given.empty() ? given[step % count(given)] : automatic ? 0 : drawn;
  }
}

Vec3 Draft::direction(const Vec3& local) const {
  return turn_ * (solid() ? local : Vec3{local[0], local[2], 0});
}

Vec3 Draft::position(const Vec3& local) const {
  Vec3 shift = sample_.variant.shift;
  if (axisymmetric()) shift[0] = 0;
  if (!solid()) shift[2] = 0;
  return sample_.variant.length * (direction(local) + shift);
}

double Draft::force_unit() const {
  return sample_.variant.stress * sample_.variant.length * sample_.variant.length;
}

std::string Draft::list(const Vec3& global) const {
  return fmt::format("[{}]",
                     fmt::join(global.entries.begin(), global.entries.begin() + dimension_, ", "));
}

std::string Draft::group(const std::string& body, const std::string& face) const {
  const std::map<std::string, std::string> suffixes{{"", ""},
                                                    {"left", "_xmin"},
                                                    {"right", "_xmax"},
                                                    {"front", "_ymin"},
                                                    {"back", "_ymax"},
                                                    {"bottom", solid() ? "_zmin" : "_ymin"},
                                                    {"top", solid() ? "_zmax" : "_ymax"}};
  return '"' + body + suffixes.at(face) + '"';
}

void Draft::block(const std::string& name, const BlockMap& map, int cells) {
  const Shape shape = mixes_shapes_ ? dice.one_of(cell_shapes(dimension_)) : shape_;
  const int most = std::max(1, cells / info(shape).order);
  const int least = (most + 4) / 5;
  const int along =
      dice.one_of<int>({least, most, dice.whole(least, most), dice.whole(least, most)});
  const int across = dice.whole((along + 2) / 3, (2 * along + 2) / 3);
  const int up = solid() ? dice.whole(1, 4 / info(shape).order) : dice.whole(2, 6);
  add_block(sample_.mesh, name, shape, {along, solid() ? across : up, up}, [&](const Vec3& unit) {
    return position(map(solid() ? unit : Vec3{unit[0], 0.5, unit[1]}));
  });

  const double share = blocks_ < 2 ? ((blocks_ == 0) == soft_first_ ? 0 : 1) : dice.between(0, 1);
  const double poisson = dice.one_of<double>({0, 0.3, 0.49, dice.between(0, 0.45), 0.3});
  ++blocks_;
  note(fmt::format("{} {}", along, info(shape).name));
  sample_.text +=
      fmt::format("\n[[material]]\non = \"{}\"\nyoung = {}\npoisson = {}\ndensity = {}\n", name,
                  sample_.variant.stress * softest * std::pow(stiffness_ratio_, share), poisson,
                  sample_.variant.stress / sample_.variant.length);
  if (is_rubber_) sample_.text += "law = \"neo_hookean\"\n";
  if (sample_.variant.is_plastic)
    sample_.text += draw_plasticity(softest * std::pow(stiffness_ratio_, share));
}

std::string Draft::draw_plasticity(double young) {
  const double yield = sample_.variant.stress * force() * dice.log_between(0.05, 0.5);
  const double slope = sample_.variant.stress * young * dice.log_between(0.01, 0.2);
  switch (dice.whole(is_moved_ ? 0 : 1, 3)) {
    case 0:
      note("perfect");
      return fmt::format("yield = {}\n", yield);
    case 1:
      note("isotropic");
      return fmt::format("yield = [[{}, 0], [{}, {}], [{}, 100]]\n", yield, 1.3 * yield,
                         0.1 * yield / slope, 1.3 * yield + 100 * slope);
    case 2:
      note("kinematic");
      return fmt::format("yield = {}\nbackstress = [{{ modulus = {} }}]\n", yield, slope);
    default:
      note("Chaboche");
      return fmt::format(
          "yield = {}\nbackstress = [{{ modulus = {} }}, {{ modulus = {}, recall = {} }}]\n", yield,
          slope, 5 * slope, 10 * slope / yield);
  }
}

void Draft::contact(const std::string& a, const std::string& face_a, const std::string& b,
                    const std::string& face_b, double friction, std::optional<double> gap) {
  std::array<std::string, 2> bodies{a, b};
  std::array<std::string, 2> sides{group(a, face_a), group(b, face_b)};
  if (sample_.variant.reversed) {
    std::swap(bodies[0], bodies[1]);
    std::swap(sides[0], sides[1]);
  }
  sample_.text += fmt::format("\n[[contact]]\nname = \"joint{}\"\nbetween = [{}]\nfriction = {}\n",
                              sample_.contacts.size(), fmt::join(sides, ", "), friction);
  if (gap) sample_.text += fmt::format("gap = {}\n", sample_.variant.length * *gap);
  sample_.contacts.push_back({bodies, friction});
  note(fmt::format("mu {:.2g}", friction));
}

void Draft::clamp(const std::string& body, const std::string& face) {
  const std::string name = body + "_held_" + face;
  sample_.text += fmt::format("\n[[support]]\nname = \"{}\"\non = {}\nx = 0\ny = 0\n{}", name,
                              group(body, face), solid() ? "z = 0\n" : "");
  sample_.forces.push_back({body, name, {}});
}

void Draft::guide(const std::string& body, const std::string& face, int axis,
                  const std::vector<double>& motions) {
  const std::string name = body + "_guided_" + face;
  const std::string key(1, "xyz"[axis]);
  sample_.text +=
      fmt::format("\n[[support]]\nname = \"{}\"\non = {}\n{} = 0\n", name, group(body, face), key);
  std::vector<double> values = motions;
  for (double& value : values) value *= sample_.variant.length;
  schedule(name, key, values);
  sample_.forces.push_back({body, name, {}});
}

void Draft::plane(const std::string& name, const Vec3& at, const Vec3& normal) {
  sample_.text +=
      fmt::format("\n[[rigid]]\nname = \"{}\"\nshape = \"plane\"\nat = {}\nnormal = {}\n", name,
                  list(position(at)), list(direction(normal)));
  sample_.forces.push_back({name, name, {}});
}

void Draft::grip(const std::string& body) {
  rigid_ = "grip";
  const bool flexible = dice.chance(0.2) && !sample_.is_finite;
  if (flexible) note("flexible grip");
  sample_.text += fmt::format("\n[[rigid]]\nname = \"grip\"\non = {}\nflexible = {}\n",
                              group(body, "top"), flexible);
  sample_.forces.push_back({body, rigid_, {}});
}

void Draft::indenter(const std::string& name, const Vec3& centre, double radius) {
  rigid_ = name;
  const bool sphere = axisymmetric() || (solid() && dice.chance(0.6));
  sample_.text += fmt::format("\n[[rigid]]\nname = \"{}\"\nshape = \"{}\"\nat = {}\nradius = {}\n",
                              name, sphere ? "sphere" : "cylinder", list(position(centre)),
                              sample_.variant.length * radius);
  if (solid() && !sphere) sample_.text += "axis = " + list(direction(Vec3::axis(1))) + '\n';
  sample_.forces.push_back({name, name, {}});
}

void Draft::steer(Steering steering, const LoadPath& motions, const LoadPath& forces,
                  bool free_to_turn) {
  for (int axis = axisymmetric() ? 1 : 0; axis < dimension_; ++axis) {
    const bool loaded =
        steering == Steering::force || (steering == Steering::mixed && axis == dimension_ - 1);
    LoadPath load_path = loaded ? forces : motions;
    for (Vec3& value : load_path)
      value = (loaded ? force_unit() : sample_.variant.length) * direction(value);
    const std::string key = fmt::format("{}{}", loaded ? "f" : "", "xyz"[axis]);
    sample_.text += key + " = 0\n";
    schedule(rigid_, key, component(load_path, axis));
  }
  if (free_to_turn && !axisymmetric())
    sample_.text += solid() ? "mx = 0\nmy = 0\nmz = 0\n" : "mz = 0\n";
}

void Draft::push(const std::string& body, const std::string& face, const LoadPath& forces) {
  const std::string name = body + "_pushed_" + face;
  sample_.text += fmt::format("\n[[load]]\nname = \"{}\"\non = {}\nforce = {}\n", name,
                              group(body, face), list({}));
  LoadPath load_path{Vec3{}};
  for (const Vec3& force : forces) load_path.push_back(force_unit() * direction(force));
  sample_.force = norm(load_path[1]);
  for (int step = 0; step < count(steps_); ++step) {
    std::vector<std::string> entries(dimension_);
    for (int axis = 0; axis < dimension_; ++axis)
      entries[axis] = value_in(step, load_path[step][axis], load_path[step + 1][axis]);
    steps_[step].changes += fmt::format("set.{}.force = [{}]\n", name, fmt::join(entries, ", "));
  }
  sample_.forces.push_back({body, "", [load_path, steps = steps_](double time) {
                              const int step = std::min(static_cast<int>(time), count(steps) - 1);
                              double share = time - step;
                              if (steps[step].wavers)
                                share = std::pow(std::sin(1.5 * pi * share), 2);
                              return load_path[step] +
                                     share * (load_path[step + 1] - load_path[step]);
                            }});
}

void Draft::gravity(double acceleration,
                    const std::vector<std::pair<std::string, double>>& volumes) {
  const Vec3 pull = direction({0, 0, -acceleration});
  note("gravity");
  sample_.text += fmt::format("\n[[load]]\ngravity = {}\n", list(pull));
  for (const auto& [body, volume] : volumes) {
    const Vec3 weight = force_unit() * volume * pull;
    sample_.forces.push_back(
        {body, "", [weight](double time) { return std::min(time, 1.0) * weight; }});
  }
}

std::string Draft::value_in(int step, double from, double to) const {
  if (!steps_[step].wavers) return fmt::format("{}", to);
  return fmt::format("\"{} + ({}) * sin({} * (min(t, {}) - {}))^2\"", from, to - from, 1.5 * pi,
                     step + 1, step);
}

void Draft::schedule(const std::string& table, const std::string& key,
                     const std::vector<double>& values) {
  for (int step = 0; step < count(values); ++step) {
    steps_[step].changes +=
        fmt::format("set.{}.{} = {}\n", table, key,
                    value_in(step, step > 0 ? values[step - 1] : 0, values[step]));
  }
}

Sample Draft::finish(const std::string& family) {
  for (int step = 0; step < count(steps_); ++step) {
    sample_.text += fmt::format("\n[[step]]\nname = \"step{}\"\n", step + 1);
    if (steps_[step].increments > 0)
      sample_.text += fmt::format("increments = {}\n", steps_[step].increments);
    sample_.text += steps_[step].changes;
  }
  sample_.family = family;
  sample_.motion = sample_.variant.length * motion();
  return std::move(sample_);
}

}  // namespace stickslip::robustness
