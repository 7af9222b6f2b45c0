"""How time and memory grow with the increments, steps, probes, groups, loads and bodies.

Times are CPU times on one rank, with the default output.
"""

from __future__ import annotations

import shutil
from pathlib import Path

from stickslip import Result

from holding import cpu_seconds

# A block of 5,978 unknowns for the tables, and one of 126 for the long runs.
GEO = """DefineConstant[ nx = 61, ny = 49 ];
Point(1) = {0, 0, 0}; Point(2) = {10, 0, 0}; Point(3) = {10, 4, 0}; Point(4) = {0, 4, 0};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
Transfinite Curve{1, 3} = nx; Transfinite Curve{2, 4} = ny;
Transfinite Surface{1}; Recombine Surface{1};
Physical Surface("block") = {1}; Physical Curve("bottom") = {1}; Physical Curve("top") = {3};
"""
CASE = """model.kind = "plane_strain"
mesh.file = "block.geo"
material = [{ young = 1000, poisson = 0.3 }]
rigid = [{ name = "floor", shape = "plane", normal = [0, 1], at = [0, 0] }]
contact = [{ name = "seat", between = ["bottom", "floor"], friction = 0.3 }]
support = [{ name = "grip", on = "top", x = 0, y = -0.01 }]
"""
WALL_GEO = """DefineConstant[ rows = 5, columns = 6 ];
Geometry.AutoCoherence = 0;
For row In {0:rows - 1}
  For column In {0:columns - 1}
    left = (column == 0) ? 0 : 2 * column - row % 2;
    right = (column == columns - 1) ? 2 * columns : 2 * column + 2 - row % 2;
    p = newp;
    Point(p) = {left, row, 0};
    side[] = Extrude {right - left, 0, 0} {Point{p}; Layers{2 * (right - left)};};
    Extrude {0, 1, 0} {Curve{side[1]}; Layers{2}; Recombine;}
  EndFor
EndFor
"""
WALL = """model.kind = "plane_strain"
mesh.file = "wall.geo"
material = [{ young = 1e4, poisson = 0.2, density = 1 }]
rigid = [{ name = "floor", shape = "plane", normal = [0, 1], at = [0, 0] }]
contact = [{ between = "all", friction = 0.6 }]
load = [{ name = "weight", gravity = [0, -1] }]
step = [{}, { set.weight.gravity = [0.1, -1] }]
"""
COARSE = "mesh.parameters = { nx = 21, ny = 3 }\n"
TEN_INCREMENTS = "[[step]]\nincrements = 10\n"


def spot(i: int) -> tuple[float, float]:
    """Spread evenly over the block."""
    return 0.3 + 9.4 * (0.7548777 * i % 1), 0.3 + 3.4 * (0.5698403 * i % 1)


def increments(number: int) -> str:
    return f"{COARSE}[[step]]\nincrements = {number}\n"


def steps(number: int) -> str:
    return COARSE + "".join(f"[[step]]\nincrements = 1\nset.grip.x = {1e-3 * (i % 2)}\n"
                            for i in range(number))


def probes(number: int) -> str:
    return TEN_INCREMENTS + "".join(f'[[probe]]\nname = "p{i}"\nat = {list(spot(i))}\n'
                                    for i in range(number))


def groups(number: int) -> str:
    return TEN_INCREMENTS + "".join(
        f'[[group]]\nname = "g{i}"\nkind = "body"\n'
        f'where = "max(abs(x - {spot(i)[0]}), abs(y - {spot(i)[1]})) < 0.3"\n'
        for i in range(number))


def loads(number: int) -> str:
    """Each on a group of its own."""
    return groups(number) + "".join(f'[[load]]\non = "g{i}"\nforce = [1e-4, -1e-3]\n'
                                    for i in range(number))


def measure(programs: Path, folder: Path, case: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    (folder / "case.toml").write_text(case)
    seconds = cpu_seconds([str(programs / "stickslip"), "run", "case.toml"], folder)
    summary = Result(folder / "case.out").summary
    shutil.rmtree(folder / "case.out")
    return seconds, summary["peak_memory_mb"]


def growth(programs: Path, folder: Path) -> None:
    (folder / "block.geo").write_text(GEO)
    for tables, few in (increments, 300), (steps, 300), (probes, 100), (groups, 100), (loads, 100):
        (_, base), (short, _), (long, memory) = (
            measure(programs, folder, CASE + tables(number)) for number in (1, few, 10 * few))
        print(f"{tables.__name__}, {few} and {10 * few}: {short:.2f} s and {long:.2f} s; ratio "
              f"{long / short:.1f}; {memory - base:.0f} MB more than with one", flush=True)
    (folder / "wall.geo").write_text(WALL_GEO)
    (short, little), (long, memory) = (
        measure(programs, folder, f"{WALL}mesh.parameters = {{ rows = {rows}, columns = {row} }}\n")
        for rows, row in ((5, 6), (15, 20)))
    print(f"bodies, 30 and 300: {short:.2f} s and {long:.2f} s; ratio {long / short:.1f}; "
          f"{little:.0f} MB and {memory:.0f} MB", flush=True)
