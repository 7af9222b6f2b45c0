"""Earthquake cycles on a fault in 2D, and one earthquake in 3D."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import runs

SOLID = f"""
[mesh]
file = "{runs.ROOT / "meshes/box.geo"}"
parameters = {{ width = 10e3, depth = 10e3, height = 5e3, cells = 49, layers = 7, growth = 1.4, \
bodies = 2 }}

[[table]]
name = "a"
points = [[3500, 0.005], [4500, 0.03]]

[[material]]
young = 80e9
poisson = 0.25
density = 2670

[[initial]]
stress = {{ xx = -50e6, yy = -50e6, zz = -50e6, xy = 29e6 }}

[[support]]
on = ["bottom", "lid_top"]
x = 0
y = 0
z = 0

[[contact]]
name = "fault"
between = ["lid_face", "top"]
friction.static = 0.6
friction.a = "a(max(abs(x - 5e3), abs(z - 5e3)))"
friction.b = 0.015
friction.critical_slip = 0.015
friction.reference_rate = 1e-6
friction.initial_state = "(x - 5e3)^2 + (z - 5e3)^2 < 2000^2 ? 10 : 1e7"

[[step]]
duration = 600

[output]
fields = "none"
"""


def report(title: str, seconds: float, summary: dict[str, Any]) -> None:
    timings = summary["timings"]
    products = timings["fault_products"]
    print(f"{title}: {summary['contacts'][0]['points']} points, {summary['unknowns']} unknowns, "
          f"{summary['events']} earthquakes, {summary['time_steps']} time steps in "
          f"{summary['increments']} increments\n"
          f"  {seconds:.1f} s and {summary['peak_memory_mb']:.0f} MB; a time step takes "
          f"{1 + timings['fault_steps'] / products:.1f} times its products\n"
          f"  {runs.profile(summary)}", flush=True)


def earthquakes(programs: Path, folder: Path) -> None:
    cycles = runs.ROOT / "examples/bp1/case.toml"
    report("bp1 on cells of 100 m", *runs.stickslip(programs, cycles, folder, "cell=100"))
    case = folder / "solid.toml"
    case.write_text(SOLID)
    report("a square fault in 3D", *runs.stickslip(programs, case, folder))
