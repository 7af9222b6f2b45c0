"""The medium sphere through a million cycles of wear, and its map of fatigue."""

from __future__ import annotations

from pathlib import Path

import runs
import sphere_case as sphere

WEAR = 'wear = { on = "sphere_face", archard = 2e-8 }'
CYCLES = f"""
  {{ name = "back", set.top.x = {-sphere.SHEAR} }},
  {{ name = "forth", set.top.x = {sphere.SHEAR} }},
  {{ repeat = {{ steps = ["back", "forth"], times = 999999 }} }},
]
"""
FATIGUE = """
[[fatigue]]
name = "crack"
steps = ["back", "forth"]
criterion = "swt"
"""
LIFE = "curve = [[10, 1e3], [1, 1e7]]\n"


def wear(programs: Path, folder: Path) -> None:
    sphere.write(sphere.build_mesh("medium"), [5, 12], folder)
    case = folder / "case.toml"
    friction = f"friction = {sphere.MU}"
    text = case.read_text().replace(friction, f"{friction}, {WEAR}").rstrip("]\n") + CYCLES
    case.write_text(text)
    unit = runs.cholesky_seconds(programs, case, folder)
    for title, more in (("a million cycles of wear", ""), ("with a critical-plane map", FATIGUE),
                        ("with its damage summed", FATIGUE + LIFE)):
        case.write_text(text + more)
        seconds, summary = runs.stickslip(programs, case, folder)
        runs.report(title, seconds, summary, unit)
        print(f"  {summary['computed_cycles']} computed cycles", flush=True)
