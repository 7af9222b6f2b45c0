"""Seeded decks of a column, with several steps that mix loads, amplitudes and OP=NEW."""

from __future__ import annotations

import itertools
import random
from dataclasses import dataclass, field

Point = tuple[float, ...]
Face = tuple[int, int]  # element and face number

SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]
MIDDLES = [(1, 0), (2, 1), (1, 2), (0, 1)]
CUBE = [(*p, z) for z in (0, 2) for p in SQUARE]
EDGES = [(*p, z) for z in (0, 2) for p in MIDDLES] + [(*p, 1) for p in SQUARE]
TETRAHEDRA = [(0, 1, 2, 6), (0, 2, 3, 6), (0, 3, 7, 6), (0, 7, 4, 6), (0, 4, 5, 6), (0, 5, 1, 6)]
# The elements that fill a box, on a grid of half its size. Both programs integrate these alike.
FILLINGS: dict[str, list[list[tuple[int, ...]]]] = {
    "C3D20": [[*CUBE, *EDGES]],
    "C3D4": [[CUBE[corner] for corner in corners] for corners in TETRAHEDRA],
    "CPE8": [[*SQUARE, *MIDDLES]],
    "CAX8": [[*SQUARE, *MIDDLES]],
}
EDGE_CORNERS = [(0, 1), (1, 2), (2, 3), (3, 0)]
FACE_CORNERS: dict[str, list[tuple[int, ...]]] = {
    "C3D20": [(0, 1, 2), (4, 5, 6), (0, 1, 5), (1, 2, 6), (2, 3, 7), (3, 0, 4)],
    "C3D4": [(0, 1, 2), (0, 1, 3), (1, 2, 3), (0, 2, 3)],
    "CPE8": [*EDGE_CORNERS],
    "CAX8": [*EDGE_CORNERS],
}


@dataclass
class Column:
    """Two blocks along y, LOWER and UPPER, each two boxes wide. They share nodes if `gap` is None.
    """

    kind: str
    gap: float | None
    nodes: dict[tuple[int, Point], int] = field(default_factory=dict)
    elements: dict[int, list[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for level, across, corners in itertools.product((0, 1), (0, 1), FILLINGS[self.kind]):
            lift = level * (1 + (self.gap or 0))
            body = 0 if self.gap is None else level
            points = [(1 + across + c[0] / 2, lift + c[1] / 2, *(z / 2 for z in c[2:]))
                      for c in corners]
            self.elements[len(self.elements) + 1] = [
                self.nodes.setdefault((body, point), len(self.nodes) + 1) for point in points]
        self.points = {number: point for (_, point), number in self.nodes.items()}
        self.dimension = len(self.points[1])
        self.top = max(point[1] for point in self.points.values())

    def nodes_at(self, axis: int, value: float) -> list[int]:
        return [node for node, point in self.points.items() if point[axis] == value]

    def block(self, level: int) -> list[int]:
        half = len(self.elements) // 2
        return list(range(1 + level * half, 1 + (level + 1) * half))

    def faces_at(self, axis: int, value: float, levels: tuple[int, ...] = (0, 1)) -> list[Face]:
        plane = set(self.nodes_at(axis, value))
        return [(element, number) for level in levels for element in self.block(level)
                for number, corners in enumerate(FACE_CORNERS[self.kind], 1)
                if all(self.elements[element][corner] in plane for corner in corners)]


def line(*fields: object) -> str:
    return ", ".join(f"{f:.6e}" if isinstance(f, float) else str(f) for f in fields)


def rows(fields: list[object], length: int, end: str = "") -> list[str]:
    return [line(*fields[at:at + length]) + (end if at + length < len(fields) else "")
            for at in range(0, len(fields), length)]


class DeckWriter:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.mesh = self.choose_mesh()
        self.lines = ["*HEADING", f"Seed {seed}, for CalculiX"]
        self.node_sets: dict[str, list[int]] = {}
        self.surfaces: dict[str, list[Face]] = {}
        self.amplitudes: list[str] = []
        self.spin: list[object] = []
        self.is_joined = True
        # CalculiX refuses two amplitudes on one force or face in a step.
        self.loaded: dict[tuple[str, int, int], str] = {}

    def choose_mesh(self) -> Column:
        kind = self.random.choice(["C3D20", "C3D20", "C3D4", "CPE8", "CAX8"])
        is_tied = kind.startswith("C3D") and self.chance(0.7)
        return Column(kind, self.random.choice([0, 0, 0.001, 0.05, 0.2]) if is_tied else None)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def size(self, scale: float) -> float:
        return scale * self.random.uniform(0.3, 1) * self.random.choice([-1, 1])

    def spelt(self, name: str) -> str:
        return self.random.choice([name, name, name.lower(), name.title()])

    def add_node_set(self, name: str, nodes: list[int]) -> None:
        self.node_sets[name] = nodes
        self.lines.append(f"*NSET, NSET={self.spelt(name)}")
        self.lines += rows([*nodes], self.random.choice([1, 8]))

    def add_surface(self, name: str, faces: list[Face]) -> None:
        self.lines.append(f"*SURFACE, NAME={self.spelt(name)}")
        self.lines += [f"{element}, S{number}" for element, number in faces]

    def position(self, point: Point) -> Point:
        return point

    def write_mesh(self) -> None:
        mesh = self.mesh
        self.lines.append("*NODE, NSET=Nall")
        self.lines += [line(node, *self.position(point)) for node, point in mesh.points.items()]
        self.lines.append(f"*ELEMENT, TYPE={mesh.kind}, ELSET=Eall")
        for element, nodes in mesh.elements.items():
            self.lines += rows([element, *nodes], 16, ",")
        for name, block in ("LOWER", mesh.block(0)), ("UPPER", mesh.block(1)):
            self.lines += [f"*ELSET, ELSET={name}, GENERATE", line(block[0], block[-1], 1)]
        self.add_node_set("BASE", mesh.nodes_at(1, 0))
        top = mesh.nodes_at(1, mesh.top)
        self.add_node_set("TOP", top)
        self.add_node_set("LEFT", [node for node in top if mesh.points[node][0] <= 2])
        self.add_node_set("RIGHT", [node for node in top if mesh.points[node][0] >= 2])
        self.add_node_set("SOME", self.random.sample(top, 2))
        self.lines += ["*NSET, NSET=BOTH", "LEFT, RIGHT"]
        self.node_sets["BOTH"] = top
        lid, side = mesh.faces_at(1, mesh.top), mesh.faces_at(0, 3)
        # One has the name of a node set, and one that of an element set.
        self.surfaces = {"LID": lid, "TOP": side, "UPPER": lid[:1] + side[-1:]}
        for name, faces in self.surfaces.items():
            self.add_surface(name, faces)

    def write_materials(self) -> None:
        for name in "HARD", "SOFT":
            self.lines += [f"*MATERIAL, NAME={name}", "*ELASTIC",
                           line(self.random.uniform(500, 3000), self.random.uniform(0, 0.33)),
                           "*DENSITY", line(self.random.uniform(0.5, 2))]
        for name, material in (self.random.choice(["Eall", "LOWER"]), "HARD"), ("UPPER", "SOFT"):
            self.lines.append(f"*SOLID SECTION, ELSET={name}, MATERIAL={self.spelt(material)}")
            if self.mesh.kind == "CPE8":
                self.lines.append("0.5")

    def write_tie(self, gap: float) -> None:
        self.add_surface("SLAVE", self.mesh.faces_at(1, 1 + gap, (1,)))
        self.add_surface("MASTER", self.mesh.faces_at(1, 1, (0,)))
        tolerance = self.random.choice([None, 0.1, 0.3])
        self.is_joined = gap < (tolerance or 0.002)
        option = f", POSITION TOLERANCE={tolerance}" if tolerance else ""
        self.lines += [f"*TIE, NAME=JOINT{option}", "SLAVE, MASTER"]

    def write_amplitude(self) -> None:
        name = self.random.choice(["A", "B", "C", "D", "E", "F"])
        if name in self.amplitudes and self.chance(0.8):
            return
        self.amplitudes.append(name)
        total = self.chance(0.4)
        times = sorted(round(self.random.uniform(0, 5 if total else 2), 3)
                       for _ in range(self.random.choice([1, 2, 3, 5, 40])))
        if self.chance(0.3):
            times = sorted([*times, self.random.choice(times)])
        self.lines.append(f"*AMPLITUDE, NAME={name}" + (", TIME=TOTAL TIME" if total else ""))
        points: list[object] = [x for time in times for x in (time, self.random.uniform(-0.3, 1.5))]
        self.lines += rows(points, self.random.choice([2, 8]))

    def open_card(self, keyword: str, new: bool) -> str:
        """Returns the amplitude's name, or an empty one."""
        amplitude = self.random.choice(self.amplitudes) if self.chance(0.45) else ""
        self.lines.append(f"*{keyword}" + (", OP=NEW" if new else "")
                          + (f", AMPLITUDE={self.spelt(amplitude)}" if amplitude else ""))
        return amplitude

    def may_load(self, keys: list[tuple[str, int, int]], amplitude: str) -> bool:
        if any(self.loaded.get(key, amplitude) != amplitude for key in keys):
            return False
        self.loaded.update(dict.fromkeys(keys, amplitude))
        return True

    def pick_nodes(self) -> tuple[str, list[int]]:
        if self.chance(0.3):
            node = self.random.choice(self.node_sets["TOP"])
            return str(node), [node]
        name = self.random.choice(["TOP", "LEFT", "RIGHT", "SOME", "BOTH"])
        return self.spelt(name), self.node_sets[name]

    def write_base(self, new: bool) -> None:
        self.lines += ["*BOUNDARY" + (", OP=NEW" if new else ""), f"BASE, 1, {self.mesh.dimension}"]
        if not self.is_joined:
            self.lines.append(f"TOP, 1, {self.mesh.dimension}")

    def write_motions(self) -> None:
        is_fixed = self.chance(0.15)
        if is_fixed:
            self.lines.append("*BOUNDARY, FIXED")
        else:
            self.open_card("BOUNDARY", False)
        for _ in range(self.random.randint(1, 2)):
            dof = self.random.randint(1, self.mesh.dimension)
            value = [] if is_fixed or self.chance(0.2) else [self.size(0.003)]
            self.lines.append(line(self.pick_nodes()[0], dof, dof, *value))

    def write_forces(self) -> None:
        amplitude = self.open_card("CLOAD", self.chance(0.3))
        for _ in range(self.random.randint(0, 3)):
            (word, nodes), dof = self.pick_nodes(), self.random.randint(1, self.mesh.dimension)
            if self.may_load([("force", node, dof) for node in nodes], amplitude):
                self.lines.append(line(word, dof, self.size(0.2)))

    def write_surface_pressures(self) -> None:
        amplitude = self.open_card("DSLOAD", self.chance(0.25))
        # CalculiX would take UPPER for the element set.
        for name in self.random.sample(["LID", "TOP"], self.random.randint(0, 2)):
            if self.may_load([("face", *face) for face in self.surfaces[name]], amplitude):
                self.lines.append(line(self.spelt(name), "P", self.size(2)))

    def body_load(self) -> str:
        cells = self.spelt(self.random.choice(["EALL", "LOWER", "UPPER"]))
        if self.chance(0.4):
            # CalculiX heeds one CENTRIF in a cell, so a deck mostly keeps to its first.
            if not self.spin or self.chance(0.03):
                is_plane = self.mesh.kind == "CPE8"
                axis = [0.0, 0.0, 1.0] if is_plane and self.chance(0.5) else self.direction()
                at = 0.0 if self.mesh.kind == "CAX8" else self.random.choice([0.0, 1.5])
                self.spin = [cells, at, 0.0, 0.0, *axis]
            return line(self.spin[0], "CENTRIF", abs(self.size(0.5)), *self.spin[1:])
        return line(cells, "GRAV", self.size(1), *self.direction())

    def direction(self) -> list[float]:
        axes = {"CAX8": [1], "CPE8": [0, 1]}.get(self.mesh.kind, [0, 1, 2])
        direction = [0.0] * 3
        for axis in self.random.sample(axes, self.random.choice([1, 1, len(axes)])):
            direction[axis] = self.random.choice([-1.0, 1.0, 2.0])
        return direction

    def write_element_loads(self) -> None:
        amplitude = self.open_card("DLOAD", self.chance(0.25))
        for _ in range(self.random.randint(0, 3)):
            element, number = self.random.choice(self.random.choice([*self.surfaces.values()]))
            if self.chance(0.5):
                self.lines.append(self.body_load())
            elif self.may_load([("face", element, number)], amplitude):
                self.lines.append(line(element, f"P{number}", self.size(2)))

    def write_step(self, is_first: bool, nonlinear: bool) -> None:
        self.loaded.clear()
        if not is_first and self.chance(0.1):
            self.write_motions()
        ramp = self.random.choice(["", "", "", ", AMPLITUDE=STEP", ", AMPLITUDE=RAMP"])
        self.lines += ["*STEP" + (", NLGEOM" if nonlinear and is_first else "") + ramp, "*STATIC"]
        if self.chance(0.6):
            duration = self.random.choice([0.5, 1.0, 1.5, 2.0])
            self.lines.append(line(duration, duration))
        if self.chance(0.1):
            self.write_amplitude()
        if self.chance(0.25):
            self.write_base(new=True)
        writers = [self.write_motions, self.write_forces, self.write_surface_pressures,
                   self.write_element_loads]
        for write in self.random.choices(writers, k=self.random.randint(3 if is_first else 0, 5)):
            write()
        self.lines += ["*NODE PRINT, NSET=Nall", "U", "*END STEP"]

    def text(self) -> str:
        self.write_mesh()
        self.write_materials()
        if self.mesh.gap is not None:
            self.write_tie(self.mesh.gap)
        for _ in range(3):
            self.write_amplitude()
        self.write_base(new=False)
        nonlinear = self.mesh.dimension == 3 and self.chance(0.15)
        for step in range(self.random.randint(2, 4)):
            self.write_step(step == 0, nonlinear)
        return "\n".join(self.lines) + "\n"
