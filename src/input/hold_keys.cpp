// Every key of the hold file. docs/hold.md describes them.
#include "hold_keys.h"

#include <map>

namespace stickslip::input {
namespace {

constexpr Range positive{0, Range::unbounded, true};
constexpr Range not_negative{0, Range::unbounded, false};

Key friction() {
  return Key("friction", Type::number, "Coulomb's coefficient.").within(not_negative);
}

Schema top_level() {
  return {"hold",
          "the top level",
          {
              Key("parameters", Type::table, "Named numbers for use in expressions."),
              Key("gravity", Type::point, "The acceleration of free fall."),
              Key("edges", Type::whole, "Sides of the inscribed friction pyramid.")
                  .within({3, 1024})
                  .by_default("8"),
              Key("safety_factor", Type::number, "Multiplies the loads.")
                  .within(positive)
                  .by_default("1"),
              Key("body", Type::tables, "Write a [[body]] for each rigid body.").required(),
              Key("contact", Type::tables, "Where two bodies touch."),
              Key("pose", Type::tables, "Values of the parameters to test in turn."),
          }};
}

Schema body() {
  return {"body",
          "[[body]]",
          {
              Key("name", Type::name, "Contacts refer to it.").required(),
              Key("fixed", Type::flag, "It is part of the environment.").by_default("false"),
              Key("manipulator", Type::flag, "It presses as hard as needed.").by_default("false"),
              Key("mass", Type::number, "A body that is neither fixed nor a manipulator needs it.")
                  .within(not_negative),
              Key("centre", Type::point, "It is the centre of mass, which a free body needs."),
              Key("acceleration", Type::point, "Of the centre."),
              Key("force", Type::point, "A load at the centre."),
              Key("moment", Type::point, "A load about the centre."),
              friction(),
              Key("priority", Type::whole, "Of two bodies, the higher gives the friction.")
                  .within({-1e9, 1e9})
                  .by_default("0"),
          }};
}

Schema contact() {
  return {
      "contact",
      "[[contact]]",
      {
          Key("name", Type::name, "For the results and for --set."),
          Key("between", Type::names, "It names the two bodies.").required(),
          Key("points", Type::point, "It lists the points, or the corners of a face.").required(),
          Key("normal", Type::direction, "It points into the body named first.").required(),
          friction(),
          Key("max_force", Type::number, "Limits the summed normal force.").within(not_negative),
          Key("direction", Type::direction, "Of the pyramid's first edge."),
          Key("model", Type::choice, "What a point can carry.")
              .one_of({"frictionless", "hard", "soft"})
              .by_default("\"hard\""),
          Key("radius", Type::number, "A soft finger needs the radius of its patch.")
              .within(positive),
      }};
}

}  // namespace

const Schema& hold_schema(const std::string& kind) {
  static const std::map<std::string, Schema> all{{"", top_level()},
                                                 {"body", body()},
                                                 {"contact", contact()},
                                                 {"pose", {"pose", "[[pose]]", {}}}};
  return all.at(kind);
}

}  // namespace stickslip::input
