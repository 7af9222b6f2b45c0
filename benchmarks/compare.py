"""Measures speed and memory, as ratios from one run on two cores."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

import assemblies
import aster_models
import earthquakes
import fretting
import growth
import holding
import plastic_sphere
import runs
import scaling
import sphere_case as sphere

STEPS = [5, 12]


def demo(programs: Path, folder: Path) -> None:
    case = runs.ROOT / "examples/cattaneo_mindlin/case.toml"
    runs.against_cholesky("demo", programs, case, folder)


def sphere_against_cholesky(programs: Path, folder: Path, size: str) -> None:
    sphere.write(sphere.build_mesh(size), STEPS, folder)
    runs.against_cholesky(size, programs, folder / "case.toml", folder)


def medium(programs: Path, folder: Path) -> None:
    sphere_against_cholesky(programs, folder, "medium")


def large(programs: Path, folder: Path) -> None:
    sphere_against_cholesky(programs, folder, "large")


def cycles(programs: Path, folder: Path) -> None:
    sphere.write(sphere.build_mesh("medium"), [5, 10], folder)
    case = folder / "case.toml"
    case.write_text(case.read_text().replace('fields = "step"', 'fields = "none"').rstrip("]\n")
                    + f"""
  {{ name = "back", increments = 10, set.top.x = {-sphere.SHEAR} }},
  {{ name = "forth", increments = 10, set.top.x = {sphere.SHEAR} }},
  {{ repeat = {{ steps = ["back", "forth"], times = 99 }} }},
]
""")
    runs.against_cholesky("100 cycles", programs, case, folder)


def errors(mesh: sphere.Mesh, answer: runs.Answer) -> str:
    """Tractions are nodal forces over the nodes' areas, for every code alike."""
    if answer.forces is None:
        return ""
    faces = mesh.groups["sphere_face"]
    shares = np.ptp(mesh.points[faces - 1, :2], axis=1).prod(axis=1) / 4
    nodes = np.array(sorted(answer.forces))
    areas = np.bincount(faces.ravel(), np.repeat(shares, 4))[nodes]
    tractions = np.array([answer.forces[node] for node in nodes]) / areas[:, None]
    a, peak, c = sphere.closed_form(answer.load, answer.shear)
    squares = (mesh.points[nodes - 1, :2] ** 2).sum(axis=1)
    pressure, stuck = (peak / a * np.sqrt(np.maximum(r**2 - squares, 0)) for r in (a, c))
    misses = [np.sqrt(areas @ (got - exact) ** 2 / (areas @ exact**2)) for got, exact in
              ((tractions[:, 2], pressure), (-tractions[:, 0], sphere.MU * (pressure - stuck)))]
    return f", L2 error of pressure {misses[0]:.2%} and shear {misses[1]:.2%}"


def against_peer(programs: Path, folder: Path, peer: str, cut_off: bool) -> None:
    title, program, solve = runs.PEERS[peer]
    command = runs.peer_command(program)
    if command is None:
        print(f"{title} is not installed")
        return
    mesh = sphere.build_mesh("medium")
    for steps, enough in ([1, 1], 12), (STEPS, 50):
        sphere.write(mesh, steps, folder, peers=True)
        ours = runs.stickslip_on_sphere(programs, folder)
        try:
            theirs = solve(command, mesh, folder, enough * ours.seconds if cut_off else None)
        except TimeoutError:
            print(f"medium, {sum(steps)} increments: {ours.seconds:.1f} s, more than {enough} "
                  f"times as fast as {title}", flush=True)
            continue
        print(f"medium, {sum(steps)} increments: {theirs.seconds / ours.seconds:.1f} times as "
              f"fast as {title}")
        assert ours.answer and theirs.answer
        for name, run, answer in ("stickslip", ours, ours.answer), (title, theirs, theirs.answer):
            print(f"  {name}: {run.seconds:.1f} s, {run.megabytes:.0f} MB, P {answer.load:.1f}, "
                  f"Q {answer.shear:.1f}{errors(mesh, answer)}", flush=True)
        if not np.allclose([ours.answer.load, ours.answer.shear],
                           [theirs.answer.load, theirs.answer.shear], rtol=0.02):
            sys.exit("The forces differ by more than 2 %.")


def main() -> None:
    parts = {part.__name__: part for part in (
        demo, medium, large, cycles, assemblies.models, fretting.wear, assemblies.second_rank,
        assemblies.points, earthquakes.earthquakes,
        assemblies.model_paths, scaling.paths, scaling.multigrid, scaling.ranks,
        scaling.huge, scaling.vast, assemblies.large_rubber, assemblies.many_ranks,
        assemblies.contact_memory, scaling.example_paths,
        aster_models.aster_sheets, aster_models.aster_rubber, aster_models.aster_compressible,
        scaling.injection, holding.hold, holding.sweep, growth.growth,
        plastic_sphere.never_yields, plastic_sphere.aster_plastic)}
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        default=["demo", "medium", "large", "cycles", "models", "hold", "sweep",
                                 "aster_sheets", "aster_rubber", *runs.PEERS],
                        help=f"of {', '.join([*parts, *runs.PEERS])}; by default the first "
                             "five, hold, sweep and the peers")
    parser.add_argument("--cut-off", action="store_true",
                        help="stop a peer at 12 times our time for 2 increments, and at 50 for 17")
    arguments = parser.parse_args()
    for name in arguments.parts:
        if name not in parts and name not in runs.PEERS:
            parser.error(f'there is no part "{name}"')
    for name in arguments.parts:
        with tempfile.TemporaryDirectory(prefix="stickslip-benchmark-") as folder:
            if name in parts:
                parts[name](arguments.programs, Path(folder))
            else:
                against_peer(arguments.programs, Path(folder), name, arguments.cut_off)


if __name__ == "__main__":
    main()
