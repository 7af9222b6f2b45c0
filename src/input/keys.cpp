// Every key of the case file. After a change here, regenerate docs/case-file.md as its end says.
#include <fmt/format.h>

#include "material_keys.h"
#include "schema.h"
#include "stickslip/laws/interface_law.h"

namespace stickslip::input {
namespace {

constexpr Range positive{0, Range::unbounded, true};
constexpr Range not_negative{0, Range::unbounded, false};

Key name(const std::string& use) {
  return {"name", Type::name, use};
}

Schema top_level() {
  return {"",
          "the top level",
          {
              Key("parameters", Type::table, "Named numbers for use in expressions."),
              Key("table", Type::tables, "Measured values, as functions for use in expressions."),
              Key("model", Type::table, "The kind of model."),
              Key("mesh", Type::table, "The mesh file.").required(),
              Key("group", Type::tables, "Groups that the mesh lacks."),
              Key("material", Type::tables,
                  "The law and its constants, density and porous properties."),
              Key("support", Type::tables, "Prescribed displacements."),
              Key("load", Type::tables, "Surface and body loads."),
              Key("temperature", Type::tables, "Prescribed temperatures."),
              Key("bolt", Type::tables, "Preload across a section."),
              Key("rigid", Type::tables, "Grips and rigid shapes."),
              Key("contact", Type::tables, "Pairs of sides that may touch."),
              Key("equation", Type::tables, "Linear relations between displacements."),
              Key("periodic", Type::tables, "Faces at which the model repeats."),
              Key("fluid", Type::table, "The fluid in the pores."),
              Key("pore", Type::tables, "Prescribed pore pressure and inflow."),
              Key("initial", Type::tables, "Stress, pore pressure and velocity at the start."),
              Key("probe", Type::tables, "Points whose displacement and stress are recorded."),
              Key("path", Type::tables, "Lines along which they are."),
              Key("fatigue", Type::tables, "Where a load cycle starts a crack, and when."),
              Key("step", Type::tables, "The load path."),
              Key("solver", Type::table, "Never needed."),
              Key("output", Type::table, "How often results are written."),
              Key("not_imported", Type::texts,
                  "What `import` left out of a deck. The case is refused while it lists anything."),
          }};
}

Schema table() {
  return {"table",
          "[[table]]",
          {
              name("That of the function in expressions.").required(),
              Key("points", Type::rows, "Each is one to three coordinates and then the value."),
              Key("file", Type::path, "Instead of `points`: a CSV file with such rows."),
          }};
}

Schema model() {
  return {"model",
          "[model]",
          {
              Key("kind", Type::choice, "In an axisymmetric model x is the radius and y the axis.")
                  .one_of({"3d", "plane_strain", "plane_stress", "axisymmetric"})
                  .by_default("\"3d\""),
              Key("thickness", Type::number, "Depth of a plane strain or plane stress model.")
                  .within(positive)
                  .by_default("1"),
              Key("kinematics", Type::choice,
                  "Whether strains, rotations and sliding may be large. `\"auto\"` is small while "
                  "that errs by under about 1 %, and then finite.")
                  .one_of({"auto", "small", "finite"})
                  .by_default("\"auto\""),
              Key("units", Type::name,
                  "A label for the report, such as `\"mm N s\"`. It converts nothing."),
          }};
}

Schema mesh() {
  return {
      "mesh",
      "[mesh]",
      {
          Key("file", Type::path,
              "A `.msh`, `.geo`, `.inp`, `.vtu` or Exodus file, relative to the case file.")
              .required(),
          Key("parameters", Type::table, "Numbers handed to a `.geo` file, as in `{ h = 0.1 }`."),
          Key("scale", Type::number, "Multiplies all coordinates.")
              .within(positive)
              .by_default("1"),
          Key("refine", Type::whole, "How many times every cell is split.")
              .within({0, 10})
              .by_default("0"),
          Key("order", Type::whole,
              "Of the cells. Left out: 2 for triangles and tetrahedra, else the file's.")
              .within({1, 2}),
          Key("plies", Type::flag,
              "Cuts the cells of a deck's composite sections into one for each ply.")
              .by_default("false"),
      }};
}

Schema group() {
  return {"group",
          "[[group]]",
          {
              name("Used like the name of one of the mesh's own groups.").required(),
              Key("kind", Type::choice, "Whether it collects boundary faces, cells or nodes.")
                  .one_of({"surface", "body", "points"})
                  .by_default("\"surface\""),
              Key("where", Type::condition,
                  "Holds at all nodes of each member, as in `\"z < 1e-6\"`. Left out: everything."),
              Key("of", Type::groups, "Looks only in these bodies."),
          }};
}

Schema material() {
  Schema schema{
      "material",
      "[[material]]",
      {
          name("For messages and `--set`."),
          Key("on", Type::groups, "The bodies made of it. Left out: all."),
          Key("density", Type::number,
              "Mass per volume, for gravity, spin and inertia; saturated, if porous.")
              .within(not_negative),
          Key("expansion", Type::constants,
              "Strain per degree: the same every way, or along its three axes."),
          Key("biot", Type::number, "Biot's coefficient. Giving it makes the material porous.")
              .within({0, 1})
              .by_default("1"),
          Key("permeability", Type::number,
              "An area. Giving it makes the material porous. Left out: nothing flows.")
              .within(not_negative),
          Key("storage", Type::number,
              "The inverse of Biot's modulus. Zero for incompressible fluid and grains.")
              .within(not_negative)
              .by_default("0"),
      }};
  const std::vector<Key> of_laws = material_law_keys();
  schema.keys.insert(schema.keys.begin() + 2, of_laws.begin(), of_laws.end());
  return schema;
}

Schema backstress() {
  return {"backstress",
          "a material's backstress",
          {
              Key("modulus", Type::number, "C: its first slope by the plastic strain.")
                  .within(not_negative)
                  .required(),
              Key("recall", Type::number, "γ: it levels off at C/γ. Zero for linear hardening.")
                  .within(not_negative)
                  .by_default("0"),
          }};
}

Schema temperature() {
  return {"temperature",
          "[[temperature]]",
          {
              name("For steps to refer to."),
              Key("on", Type::groups, "Bodies. Left out: all that no other table warms."),
              Key("value", Type::field, "The rise since the state without thermal strain.")
                  .by_default("0")
                  .in_steps(),
          }};
}

Schema support() {
  return {"support",
          "[[support]]",
          {
              name("Heads the columns of its reaction."),
              Key("on", Type::groups, "Points, lines, surfaces or bodies.").required(),
              Key("x", Type::motion, "Displacement along x. Left out: free.").in_steps(),
              Key("y", Type::motion, "The same along y.").in_steps(),
              Key("z", Type::motion, "The same along z, in 3D.").in_steps(),
              Key("normal", Type::motion, "The same along the surface's normal.").in_steps(),
              Key("axes", Type::directions,
                  "Those of `x` and `y`, which may vary in place. Left out: the global ones."),
          }};
}

Schema load() {
  return {
      "load",
      "[[load]]",
      {
          name("For steps to refer to."),
          Key("on", Type::groups, "Where it acts. Gravity and spin may leave it out: all bodies."),
          Key("pressure", Type::field, "Force per area, positive into the body.").in_steps(),
          Key("traction", Type::vector_field, "Force per area.").in_steps(),
          Key("force", Type::vector_field, "A total force, spread evenly.").in_steps(),
          Key("nodal_force", Type::vector_field,
              "A force on each node that the mesh file has there.")
              .in_steps(),
          Key("gravity", Type::vector_field, "Acceleration, which acts on the density.").in_steps(),
          Key("spin", Type::table, "Steady rotation, which gives a centrifugal load.").in_steps(),
      }};
}

Schema spin() {
  return {
      "spin",
      "a load's spin",
      {
          Key("speed", Type::history, "Radians per unit of time.").required().in_steps(),
          Key("axis", Type::direction, "Needed in 3D. Left out: z if plane, y if axisymmetric."),
          Key("at", Type::point, "A point on the axis. Left out: the origin."),
      }};
}

Schema bolt() {
  return {"bolt",
          "[[bolt]]",
          {
              name("Heads the column of its force."),
              Key("on", Type::groups, "A section through the shank."),
              Key("body", Type::groups, "Instead of `on`: the bolt, whose section is then found."),
              Key("at", Type::point, "With `body`: a place in the shank."),
              Key("axis", Type::direction, "Along the shank.").required(),
              Key("force", Type::history, "The preload. Left out: locked until a step sets it.")
                  .in_steps(),
              Key("shortening", Type::history,
                  "Instead of `force`: the length that is taken out of the shank.")
                  .in_steps(),
          }};
}

Schema rigid() {
  Schema schema{
      "rigid",
      "[[rigid]]",
      {
          name("Heads its columns. A contact refers to a shape by it."),
          Key("on", Type::groups,
              "Nodes that move as one, or a surface without a body. Give this or `shape`."),
          Key("shape", Type::choice, "In plane models a sphere or a cylinder is a circle.")
              .one_of({"plane", "sphere", "cylinder", "profile"}),
          Key("at", Type::point,
              "The reference point. Left out: the centroid of `on`, or the origin for a profile."),
          Key("normal", Type::direction, "Of a plane, towards its free side."),
          Key("radius", Type::number, "Of a sphere or a cylinder.").within(positive),
          Key("axis", Type::direction,
              "In 3D: that of a cylinder, or of a profile, where it is y if left out."),
          Key("points", Type::rows,
              "Of a profile, from `at`: `[x, y]`, or `[x, y, radius]` at the end of an arc."),
          Key("extrude", Type::direction,
              "Of a profile in 3D. Left out: it is revolved about `axis`."),
          Key("flexible", Type::flag, "Ties only the mean motion of `on`, which may then deform.")
              .by_default("false"),
          Key("fixed_to", Type::name,
              "Another rigid, with which it moves. It then has no motions or loads of its own."),
          Key("mass", Type::number, "At the reference point, beside that of any cells.")
              .within(not_negative)
              .by_default("0"),
          Key("inertia", Type::constants, "About that point: the same for all axes, or x, y and z.")
              .within(not_negative),
          Key("spring", Type::table, "Stiffnesses between it and its prescribed motions."),
      }};
  const auto along_each_axis = [&](const std::string& prefix, Type type, const std::string& doc) {
    for (const char axis : {'x', 'y', 'z'})
      schema.keys.push_back(Key(prefix + axis, type, doc + axis + '.').in_steps());
  };
  along_each_axis("", Type::rigid_motion, "Displacement along ");
  along_each_axis("r", Type::rigid_motion, "Rotation in radians about ");
  along_each_axis("f", Type::history, "Force, which frees the displacement along ");
  along_each_axis("m", Type::history, "Moment, which frees the rotation about ");
  return schema;
}

Schema contact() {
  Schema schema{
      "contact",
      "[[contact]]",
      {
          name("Heads its columns and names its files."),
          Key("between", Type::sides,
              "A and B: surfaces, whole bodies or a rigid shape. Or `\"all\"`: all that no other "
              "contact pairs."),
          Key("along", Type::groups, "Instead of `between`: an inner surface, which is cut open."),
          Key("friction", Type::field,
              "Coulomb's coefficient, `\"rough\"` for no slip, or a table of the keys below.")
              .within(not_negative)
              .by_default("0")
              .in_steps(),
          Key("tied", Type::flag, "The sides neither part nor slide.").by_default("false"),
          Key("reach", Type::number, "The widest gap that a tie joins. Left out: all that faces.")
              .within(positive),
          Key("slip", Type::vector_field,
              "Of a tie: how far A moves against B, the same everywhere, as on a creeping fault.")
              .in_steps(),
          Key("gap", Type::field, "Replaces the meshed gap. Negative for an interference.")
              .in_steps(),
          Key("adjust", Type::number, "A meshed gap or overlap up to this counts as zero.")
              .within(not_negative),
          Key("interference", Type::flag, "If false, a meshed overlap of any depth counts as zero.")
              .by_default("true"),
          Key("separation", Type::flag, "If false, sides that have touched slide but never part.")
              .by_default("true"),
          Key("active", Type::flag, "If false, the sides pass through each other.")
              .by_default("true")
              .in_steps(),
          Key("points_on", Type::groups, "The side that carries the points. Left out: automatic."),
          Key("pore_pressure", Type::field, "Of the fluid between the faces, open or closed.")
              .in_steps(),
          Key("sealed", Type::flag, "No fluid passes from one porous side to the other.")
              .by_default("false"),
          Key("transmissivity", Type::number,
              "For flow along it: its permeability times its hydraulic aperture.")
              .within(not_negative)
              .by_default("0"),
          Key("aperture", Type::condition,
              "Instead of `transmissivity`: the hydraulic width when closed, for the cubic law."),
          Key("penetration", Type::history,
              "A fluid that fills what is open to it: a table of the keys below. A step may give "
              "just the pressure.")
              .in_steps(),
          Key("radiation_damping", Type::number,
              "η of rate-and-state friction, or `\"auto\"` for G/2cₛ. Left out: that, if its sides "
              "have a density.")
              .within(not_negative)
              .one_of({"auto"}),
          Key("pore_side", Type::name,
              "Whose pressure acts in it where its porous sides differ: `\"max\"`, `\"min\"`, "
              "`\"mean\"` or a "
              "body's.")
              .one_of({"max", "min", "mean"})
              .by_default("\"max\""),
          Key("wear", Type::tables, "A table of the keys below, or a list with one for each side."),
      }};
  for (const InterfaceLaw& law : interface_laws()) {
    if (law.doc != nullptr) schema.keys.emplace_back(law.table, Type::table, law.doc);
  }
  return schema;
}

Schema wear() {
  return {"wear",
          "a contact's wear",
          {
              Key("on", Type::groups, "The side that wears, as `between` names it.").required(),
              Key("archard", Type::number,
                  "k in dh = k p ds: the volume lost per normal force and slip.")
                  .within(not_negative),
              Key("energy", Type::number,
                  "Instead of `archard`: α in dh = α τ ds, the volume lost per frictional work.")
                  .within(not_negative),
          }};
}

Schema spring() {
  Schema schema{"spring", "a rigid's spring", {}};
  for (const char* key : {"x", "y", "z", "rx", "ry", "rz"}) {
    const std::string doc = key[0] == 'r' ? "Moment per radian about " : "Force per length along ";
    schema.keys.push_back(
        Key(key, Type::number, doc + std::string(key).back() + '.').within(positive));
  }
  return schema;
}

Schema penetration() {
  return {"penetration",
          "a contact's penetration",
          {
              Key("from", Type::groups, "Where the fluid enters.").required(),
              Key("pressure", Type::history, "Its pressure.").required().in_steps(),
              Key("to", Type::groups,
                  "The seal leaks when the fluid gets here. Left out: the contact's far edge."),
          }};
}

Key law_key(const InterfaceLaw::Key& key, Type type) {
  if (!key.words.empty())
    return Key(key.name, Type::choice, key.doc)
        .one_of(key.words)
        .by_default('"' + key.words[0] + '"');
  Key made(key.name, key.is_whole ? Type::whole : type, key.doc);
  made.within({key.least, key.is_whole ? 1e6 : Range::unbounded, key.excludes_least});
  if (key.fallback && std::isfinite(*key.fallback))
    made.by_default(fmt::format("{:g}", *key.fallback));
  return made;
}

Schema friction() {
  Schema schema{
      "friction",
      "a contact's friction",
      {
          Key("static", Type::field, "Coulomb's coefficient.").within(not_negative).in_steps(),
          Key("angle", Type::field, "Instead of `static`: the friction angle, in degrees below 90.")
              .within(not_negative)
              .in_steps(),
          Key("cohesion", Type::field,
              "The shear that a closed point carries at no effective pressure.")
              .within(not_negative)
              .by_default("0")
              .in_steps(),
          Key("direction", Type::direction,
              "Where friction is not the same every way. Left out: x."),
      }};
  for (const InterfaceLaw& law : interface_laws()) {
    for (const InterfaceLaw::Key& key : law.keys) {
      if (law.is_friction() && key.doc != nullptr)
        schema.keys.push_back(law_key(key, Type::field).in_steps());
    }
  }
  return schema;
}

/// Of a law that has a table of its own.
Schema law_table(const InterfaceLaw& law) {
  Schema schema{law.table, "a contact's " + law.table, {}};
  std::vector<const InterfaceLaw*> laws{&law};
  for (const InterfaceLaw& other : interface_laws()) {
    if (other.table == law.table && &other != &law) laws.push_back(&other);
  }
  for (const InterfaceLaw* member : laws) {
    for (const InterfaceLaw::Key& key : member->keys) {
      schema.keys.push_back(law_key(key, Type::number));
      if (!key.fallback && laws.size() == 1) schema.keys.back().required();
    }
  }
  return schema;
}

Schema equation() {
  return {"equation",
          "[[equation]]",
          {
              name("For steps to refer to."),
              Key("terms", Type::tables, "A list of tables of the keys below."),
              Key("file", Type::path,
                  "Instead of `terms`: a CSV file of many equations, which all have `value`."),
              Key("value", Type::history, "Their sum.").by_default("0").in_steps(),
          }};
}

Schema terms() {
  return {"terms",
          "an equation's terms",
          {
              Key("on", Type::groups, "One node, or a group that stands for its mean.").required(),
              Key("x", Type::number, "The factor of its displacement along x.").by_default("0"),
              Key("y", Type::number, "The same along y.").by_default("0"),
              Key("z", Type::number, "The same along z, in 3D.").by_default("0"),
          }};
}

Schema periodic() {
  return {
      "periodic",
      "[[periodic]]",
      {
          name("For messages and `--set`."),
          Key("between", Type::sides, "A and B: surfaces, whose meshes need not match.").required(),
          Key("shift", Type::point, "The vector that takes A to B."),
          Key("angle", Type::number, "Instead of `shift`: the turn that does, in degrees.")
              .within({-360, 360, true}),
          Key("axis", Type::direction, "The direction of the turn's axis. Needed in 3D."),
          Key("at", Type::point, "A point on the axis. Left out: the origin."),
      }};
}

Schema fluid() {
  return {"fluid",
          "[fluid]",
          {
              Key("viscosity", Type::number, "Dynamic viscosity. Needed where the fluid flows.")
                  .within(positive),
              Key("density", Type::number, "Mass per volume. Needed where it flows under gravity.")
                  .within(not_negative),
              Key("compressibility", Type::number, "Of the fluid in a contact with an `aperture`.")
                  .within(not_negative)
                  .by_default("0"),
          }};
}

Schema pore() {
  return {
      "pore",
      "[[pore]]",
      {
          name("Heads the column of its flow."),
          Key("on", Type::groups, "Points, lines, surfaces or bodies, or the name of a contact.")
              .required(),
          Key("pressure", Type::motion, "The pore pressure there.").in_steps(),
          Key("inflow", Type::history,
              "Instead of `pressure`: the total volume per time that enters.")
              .in_steps(),
      }};
}

Schema initial() {
  return {"initial",
          "[[initial]]",
          {
              name("For messages and `--set`."),
              Key("on", Type::groups,
                  "Bodies. Left out: all that no other table gives the same value."),
              Key("stress", Type::table, "Total stress, positive in tension."),
              Key("pore_pressure", Type::field, "In these bodies and their contacts."),
              Key("velocity", Type::vector_field,
                  "At the start of the first dynamic step. `on` may then name rigid shapes too."),
          }};
}

Schema stress() {
  Schema schema{"stress", "an initial stress", {}};
  for (const auto& [key, doc] : {std::pair{"xx", "Normal stress along x."},
                                 {"yy", "The same along y."},
                                 {"zz", "The same along z: out of the plane, or the hoop stress."},
                                 {"xy", "Shear stress."},
                                 {"yz", "The same, in 3D."},
                                 {"xz", "The same, in 3D."}})
    schema.keys.push_back(Key(key, Type::field, doc).by_default("0"));
  return schema;
}

Schema probe() {
  return {"probe",
          "[[probe]]",
          {
              name("Heads its columns."),
              Key("at", Type::point, "Its undeformed position.").required(),
              Key("in", Type::groups, "The body to read, where the point lies on an interface."),
          }};
}

Schema path() {
  return {"path",
          "[[path]]",
          {
              name("Names its files."),
              Key("from", Type::point, "Its undeformed start.").required(),
              Key("to", Type::point, "Its end.").required(),
              Key("points", Type::whole,
                  "How many are read, evenly spaced. Those outside the bodies are left out.")
                  .within({2, 1e5})
                  .by_default("101"),
              Key("in", Type::groups, "The bodies to read. Left out: all."),
          }};
}

Schema fatigue() {
  return {
      "fatigue",
      "[[fatigue]]",
      {
          name("Names its results."),
          Key("on", Type::groups, "The bodies to judge. Left out: all."),
          Key("steps", Type::names, "Those of one closed cycle, in order. Their last run counts.")
              .required(),
          Key("criterion", Type::choice,
              "On the critical plane, or by invariants for the last two.")
              .one_of({"swt", "fatemi_socie", "findley", "crossland", "dang_van"})
              .required(),
          Key("k", Type::number,
              "The factor of the normal or the hydrostatic stress. Not for `\"swt\"`.")
              .within(not_negative),
          Key("yield", Type::number, "The yield stress, for `\"fatemi_socie\"`.").within(positive),
          Key("tension_limit", Type::number,
              "Instead of `k` for an invariant: the endurance limit in fully reversed tension.")
              .within(positive),
          Key("shear_limit", Type::number, "With `tension_limit`: the same in shear.")
              .within(positive),
          Key("distance", Type::number,
              "The depth below the free surface at which to judge. Left out: at every node.")
              .within(not_negative),
          Key("curve", Type::rows, "The life, as `[[value, cycles], ...]`.").within(positive),
          Key("strain_life", Type::table,
              "Instead of `curve`, for the first two criteria: a table of the keys below."),
      }};
}

Schema strain_life() {
  constexpr Range negative{-Range::unbounded, 0, true};
  return {"strain_life",
          "a fatigue's strain_life",
          {
              Key("strength", Type::number, "σf' in the strain amplitude σf' (2N)ᵇ/E + εf' (2N)ᶜ.")
                  .within(positive)
                  .required(),
              Key("strength_exponent", Type::number, "That b.").within(negative).required(),
              Key("ductility", Type::number, "That εf'.").within(not_negative).required(),
              Key("ductility_exponent", Type::number, "That c.").within(negative).required(),
          }};
}

Schema step() {
  return {
      "step",
      "[[step]]",
      {
          name("Appears in the history and in file names."),
          Key("kind", Type::choice,
              "Flow takes its time in consolidation, and with masses in a dynamic step.")
              .one_of({"static", "consolidation", "dynamic"})
              .by_default("\"static\""),
          Key("duration", Type::number, "How far time advances.").within(positive).by_default("1"),
          Key("ramp", Type::flag,
              "Spreads changes over the step. Otherwise they act at once. Left out: true if "
              "static."),
          Key("increments", Type::whole,
              "Equal increments, a history row each. Left out: automatic.")
              .within({1, 1e6}),
          Key("damping", Type::table, "Rayleigh damping, in a dynamic step."),
          Key("set", Type::table, "What changes, as `set.NAME.KEY = value`."),
          Key("repeat", Type::table, "Replays earlier steps. Only `name` may stand beside it."),
      }};
}

Schema damping() {
  return {"damping",
          "a step's damping",
          {
              Key("mass", Type::number, "α in C = α M + β K.").within(not_negative).by_default("0"),
              Key("stiffness", Type::number, "That β.").within(not_negative).by_default("0"),
          }};
}

Schema repeat() {
  return {
      "repeat",
      "a step's repeat",
      {
          Key("steps", Type::names, "Earlier steps, in the order to replay them.").required(),
          Key("times", Type::whole, "How many more times they run.").within({0, 1e7}).required(),
          Key("jump", Type::flag,
              "Whether the solver may jump over cycles. Left out: with wear, or beyond 1,000 "
              "times."),
      }};
}

Schema solver() {
  return {
      "solver",
      "[solver]",
      {
          Key("linear", Type::choice, "How the linear systems are solved.")
              .one_of({"auto", "direct", "condensed", "multigrid"})
              .by_default("\"auto\""),
          Key("tolerance", Type::number, "The relative residual at which Newton's method stops.")
              .within({0, 1, true})
              .by_default("1e-10"),
      }};
}

Schema output() {
  const std::vector<std::string> when{"none", "step", "increment"};
  return {
      "output",
      "[output]",
      {
          Key("fields", Type::choice,
              "When the bodies are written for ParaView. With rate-and-state friction the default "
              "is `\"step\"`.")
              .one_of(when)
              .by_default("\"increment\""),
          Key("contact", Type::choice, "When the contact results are written.")
              .one_of(when)
              .by_default("\"step\""),
          Key("cycles", Type::wholes, "Limits both to these cycles. Left out: the first and last.")
              .within({1, 1e9}),
      }};
}

}  // namespace

const std::vector<Schema>& schemas() {
  static const std::vector<Schema> all = [] {
    std::vector<Schema> list{
        top_level(), table(), model(),       mesh(), group(), material(), backstress(), support(),
        load(),      spin(),  temperature(), bolt(), rigid(), spring(),   contact(),    friction()};
    for (const InterfaceLaw& law : interface_laws()) {
      if (law.doc != nullptr) list.push_back(law_table(law));
    }
    list.insert(list.end(), {wear(), penetration(), equation(), terms(), periodic(), fluid(),
                             pore(), initial(), stress(), probe(), path(), fatigue(), strain_life(),
                             step(), damping(), repeat(), solver(), output()});
    return list;
  }();
  return all;
}

}  // namespace stickslip::input
