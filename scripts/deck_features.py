"""Seeded decks of a column with a constraint, and with materials beyond isotropic elasticity."""

from __future__ import annotations

import math
from collections.abc import Callable

from deck_writer import Column, DeckWriter, Point, line, rows

REFERENCE, ROTATION, GROUND = 901, 902, 903  # nodes of no cell
Target = tuple[str, int, float]  # nodes, a degree of freedom, and the size of a force there


class FeatureWriter(DeckWriter):
    """Its steps load the `targets`, and may prescribe the `drivable` ones."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.targets: list[Target] = []
        self.drivable: list[Target] = []
        self.step_writers: list[Callable[[], None]] = []
        self.base = [f"BASE, 1, {self.mesh.dimension}"]
        self.is_nonlinear = False
        self.is_even = False  # the stress is uniform
        self.is_warm = False
        self.scale = 1.0  # of the motions
        self.driven: set[tuple[str, int]] = set()

    def choose_mesh(self) -> Column:
        anywhere = [self.write_equations, self.write_bolt, self.write_free_top, self.write_stretch]
        in_3d = [self.write_transform, self.write_rigid_body, self.write_coupling,
                 self.write_distributing_coupling, self.write_springs, self.write_contact,
                 self.write_sector, self.write_initial_stress]
        self.write_constraint = self.random.choice([*anywhere, *in_3d])
        kinds = ["C3D20", "CPE8", "CAX8"] if self.write_constraint in anywhere else ["C3D20"]
        has_contact = self.write_constraint == self.write_contact
        return Column(self.random.choice(kinds), 0.001 if has_contact else None)

    def position(self, point: Point) -> Point:
        if self.write_constraint != self.write_sector:
            return point
        radius, height, angle = point[0], point[1], point[2] * math.pi / 6
        return radius * math.cos(angle), float(height), radius * math.sin(angle)

    def numbers(self, *sizes: float) -> list[float]:
        return [self.size(size) for size in sizes]

    def drive(self, nodes: object, dofs: range, force: float = 1) -> None:
        self.drivable += [(str(nodes), dof, force) for dof in dofs]

    def write_free_top(self) -> None:
        self.drive("SOME", range(1, self.mesh.dimension + 1), 0.2)

    def write_stretch(self) -> None:
        """Only under a uniform stress do the two programs' cells yield alike."""
        self.base = ["BASE, 2, 2"]
        for axis, value in {"C3D20": [(0, 1), (2, 0)], "CPE8": [(0, 1)]}.get(self.mesh.kind, []):
            self.base += [line(node, axis + 1) for node in self.mesh.nodes_at(axis, value)]
        self.step_writers.append(
            lambda: self.lines.extend(["*BOUNDARY", line("TOP", 2, 2, self.size(0.005))]))
        self.is_even = self.is_nonlinear = True

    def write_sector(self) -> None:
        for name, side in ("FRONT", 0), ("BACK", 1):
            self.add_surface(name, self.mesh.faces_at(2, side))
        self.lines += ["*TIE, NAME=CUT, CYCLIC SYMMETRY", "FRONT, BACK",
                       "*CYCLIC SYMMETRY MODEL, N=12, TIE=CUT", "0., 0., 0., 0., 1., 0."]
        front = set(self.mesh.nodes_at(2, 0))
        self.base = [line(node, 1, 3) for node in self.node_sets["BASE"] if node not in front]
        middle = set(self.mesh.nodes_at(2, 0.5)) & set(self.node_sets["TOP"])
        self.targets += [(str(node), dof, 1) for node in sorted(middle) for dof in (1, 2, 3)]

    def write_initial_stress(self) -> None:
        self.lines.append("*INITIAL CONDITIONS, TYPE=STRESS")
        for element in self.random.sample(list(self.mesh.elements), 2):
            stress = self.numbers(*[2] * 6)
            self.lines += [line(element, point, *stress) for point in range(1, 28)]
        self.write_free_top()

    def write_transform(self) -> None:
        if self.chance(0.5):
            self.lines += ["*TRANSFORM, NSET=TOP", line(*self.numbers(1, 1, 1, 1, 1, 1))]
        else:
            self.lines += ["*TRANSFORM, NSET=TOP, TYPE=C", line(-1.0, 0.0, 0.3, -1.2, 2.0, 0.4)]
        # CalculiX stops if a later step first prescribes such a direction.
        held, *loaded = self.random.sample([1, 2, 3], 3)
        self.base.append(line("TOP", held, held))
        self.driven.add(("TOP", held))
        self.drive("TOP", range(held, held + 1))
        self.targets += [("TOP", dof, 0.1) for dof in loaded]

    def write_equations(self) -> None:
        first, second, *others = self.random.sample(self.node_sets["TOP"], 5)
        self.lines += ["*EQUATION", "2", line(first, 1, 1.0, second, 2, self.size(2))]
        for node in others:
            self.lines += ["2", line(node, 2, 1.0, REFERENCE, 1, -1.0)]
        self.drive(REFERENCE, range(1, 2))
        self.targets.append((str(second), 2, 0.3))

    def write_rigid_body(self) -> None:
        self.lines.append(f"*RIGID BODY, NSET=TOP, REF NODE={REFERENCE}, ROT NODE={ROTATION}")
        self.drive(REFERENCE, range(1, 4), 0.1)
        self.targets += [(str(ROTATION), dof, 0.1) for dof in (1, 2, 3)]
        self.scale = 0.1  # CalculiX turns a rigid body exactly, even without NLGEOM

    def write_coupling(self) -> None:
        self.lines += [f"*COUPLING, REF NODE={REFERENCE}, SURFACE=LID, CONSTRAINT NAME=GRIP"]
        if self.chance(0.5):
            self.lines += ["*KINEMATIC", "1, 3"]
            self.drive(REFERENCE, range(1, 4), 0.1)
        else:
            # At the centroid, since the two programs spread a moment differently.
            self.lines += ["*DISTRIBUTING", "1, 6", "*NODE", line(REFERENCE, 2.0, 2.0, 0.5)]
            self.targets += [(str(REFERENCE), dof, 0.1) for dof in (1, 2, 3)]
        self.scale = 0.1

    def write_distributing_coupling(self) -> None:
        self.lines += ["*ELEMENT, TYPE=DCOUP3D, ELSET=PILOT", line(901, REFERENCE),
                       "*DISTRIBUTING COUPLING, ELSET=PILOT"]
        self.lines += [line(node, abs(self.size(1)))
                       for node in self.random.sample(self.node_sets["TOP"], 6)]
        self.targets += [(str(REFERENCE), dof, 1) for dof in (1, 2, 3)]

    def write_springs(self) -> None:
        first, second = self.node_sets["SOME"]
        x, y, z = self.mesh.points[second]
        self.lines += ["*NODE", line(GROUND, x, y + 1e3, z),
                       "*ELEMENT, TYPE=SPRING1, ELSET=EARTH", line(901, first),
                       "*SPRING, ELSET=EARTH", line(self.random.randint(1, 3)), "50.",
                       "*ELEMENT, TYPE=SPRINGA, ELSET=HANGER", line(902, second, GROUND),
                       "*SPRING, ELSET=HANGER", "", "200.",
                       "*BOUNDARY", line(GROUND, 1, 3)]
        self.targets += [("SOME", dof, 0.3) for dof in (1, 2, 3)]

    def write_bolt(self) -> None:
        self.add_surface("CUT", self.mesh.faces_at(1, 1, (0,)))
        self.lines += [f"*PRE-TENSION SECTION, SURFACE=CUT, NODE={REFERENCE}", "0., 1., 0."]
        self.base.append(f"TOP, 1, {self.mesh.dimension}")
        self.drive(REFERENCE, range(1, 2))
        self.is_even = True  # CalculiX lets only the mean of the section's two faces stay together

    def write_contact(self) -> None:
        self.add_surface("SLAVE", self.mesh.faces_at(1, 1.001, (1,)))
        self.add_surface("MASTER", self.mesh.faces_at(1, 1, (0,)))
        way = self.random.choice(["gap", "adjust", "clearance"])
        self.lines += ["*SURFACE INTERACTION, NAME=SEAT",
                       "*SURFACE BEHAVIOR, PRESSURE-OVERCLOSURE=LINEAR",
                       line(self.random.choice([2e3, 1e7])),
                       "*CONTACT PAIR, INTERACTION=SEAT, TYPE=SURFACE TO SURFACE"
                       + (", ADJUST=0.002" if way == "adjust" else ""), "SLAVE, MASTER"]
        if way == "clearance":
            gap = line(self.size(1e-3))
            self.lines.append(f"*CLEARANCE, MASTER=MASTER, SLAVE=SLAVE, VALUE={gap}")
        self.base += ["TOP, 1, 1", "TOP, 3, 3"]
        self.step_writers.append(self.write_pressing)
        self.is_even = True

    def write_pressing(self) -> None:
        self.lines += ["*BOUNDARY", line("TOP", 2, 2, -self.random.uniform(0.002, 0.006))]
        if self.chance(0.3):
            change = self.random.choice(["ADD", "REMOVE"])
            self.lines += [f"*MODEL CHANGE, TYPE=CONTACT PAIR, {change}", "SLAVE, MASTER"]

    def write_law(self, young: float) -> str:
        """Returns what the section needs."""
        poisson = 0.0 if self.is_even else 0.3
        law = self.random.choice(["rubber", "orthotropic", "elastic"])
        # With the other constraints CalculiX often finds no equilibrium under NLGEOM.
        may_stretch = self.write_constraint in (self.write_free_top, self.write_equations,
                                                self.write_sector)
        if law == "rubber" and self.mesh.dimension == 3 and may_stretch and not self.is_warm:
            self.is_nonlinear = True
            self.lines += self.random.choice([
                ["*HYPERELASTIC, NEO HOOKE", line(young / 5, 2 / young)],
                ["*HYPERELASTIC, MOONEY-RIVLIN", line(young / 8, young / 12, 2 / young)],
                ["*HYPERELASTIC, YEOH", line(young / 5, young / 9, young, 2 / young, 1.0, 1.0)],
                ["*HYPERELASTIC, OGDEN, N=1", line(young / 3, 2.7, 2 / young)]])
            return ""
        if law == "orthotropic" and self.mesh.dimension == 3 and not self.is_even:
            self.lines += ["*ELASTIC, TYPE=ORTHO", *rows(
                [young * part for part in (2.0, 0.3, 1.0, 0.2, 0.25, 0.7, 0.4, 0.3, 0.2)], 8, ",")]
            return ", ORIENTATION=" + self.random.choice(["SLANTED", "WOUND"])
        self.lines += ["*ELASTIC", line(young, poisson)]
        if self.write_constraint == self.write_stretch:
            hardening = self.random.choice(["ISOTROPIC", "KINEMATIC"])
            self.lines += [f"*PLASTIC, HARDENING={hardening}", "1., 0.", line(1 + young / 3, 1.0)]
        return ""

    def write_materials(self) -> None:
        if self.mesh.dimension == 3:
            self.lines += ["*ORIENTATION, NAME=SLANTED", line(*self.numbers(1, 1, 1, 1, 1, 1)),
                           "*ORIENTATION, NAME=WOUND, SYSTEM=CYLINDRICAL",
                           line(-2.0, 0.0, 0.0, -2.0, 1.0, 0.3)]
        for cells in ["Eall"] if self.is_even else ["LOWER", "UPPER"]:
            self.lines.append(f"*MATERIAL, NAME={cells}")
            option = self.write_law(self.random.uniform(800, 3000))
            if self.is_warm:
                self.lines += ["*EXPANSION, ZERO=10.", line(abs(self.size(1e-5)))]
            self.lines.append(f"*SOLID SECTION, ELSET={cells}, MATERIAL={cells}{option}")
            if self.mesh.kind == "CPE8":
                self.lines.append("0.5")
        if self.is_warm:
            self.lines += ["*INITIAL CONDITIONS, TYPE=TEMPERATURE", "Nall, 20."]
            self.step_writers.append(self.write_temperatures)

    def write_temperatures(self) -> None:
        self.lines.append("*TEMPERATURE" + self.amplitude_option())
        mean, *slopes = self.numbers(*[60 * self.scale] * (self.mesh.dimension + 1))
        if self.write_constraint == self.write_sector:
            slopes[2] = 0  # it must repeat too
        for node, point in self.mesh.points.items():
            rise = sum(slope * x for slope, x in zip(slopes, point, strict=True)) / 3
            self.lines.append(line(node, 20 + mean + rise))

    def amplitude_option(self) -> str:
        if self.chance(0.7):
            return ""
        return ", AMPLITUDE=RISE" + (", TIME DELAY=0.25" if self.chance(0.5) else "")

    def write_loads(self) -> None:
        if self.targets:
            self.lines.append("*CLOAD" + self.amplitude_option())
            # CalculiX drops those forces on a distributing coupling that a step does not repeat.
            number = 3 if self.write_constraint == self.write_coupling else 2
            chosen = self.random.sample(self.targets, min(number, len(self.targets)))
            for nodes, dof, force in chosen:
                self.lines.append(line(nodes, dof, self.size(force)))
        for nodes, dof, force in self.random.sample(self.drivable, min(2, len(self.drivable))):
            if (nodes, dof) in self.driven or self.chance(0.4):
                self.driven.add((nodes, dof))
                self.lines += ["*BOUNDARY", line(nodes, dof, dof, self.size(0.003 * self.scale))]
            else:
                self.lines += ["*CLOAD", line(nodes, dof, self.size(force))]

    def text(self) -> str:
        self.write_mesh()
        self.lines += ["*NODE", line(REFERENCE, 2.3, 2.4, 0.2 if self.mesh.dimension == 3 else 0.0),
                       line(ROTATION, 0.0, 0.0, 0.0)]
        self.write_constraint()
        self.is_warm = not self.is_even and self.chance(0.4)
        self.write_materials()
        self.lines += ["*AMPLITUDE, NAME=RISE", "0., 0., 2., 1.7", "*BOUNDARY", *self.base]
        for _ in range(self.random.randint(1, 3)):
            self.lines += ["*STEP, INC=1000" + (", NLGEOM" if self.is_nonlinear else ""), "*STATIC",
                           "0.05, 1., 1e-5, 0.05"]
            for write in self.write_loads, *self.step_writers:
                write()
            self.lines += ["*NODE PRINT, NSET=Nall", "U", "*END STEP"]
        return "\n".join(self.lines) + "\n"
