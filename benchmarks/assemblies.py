"""Measures the models of benchmarks/models: thin parts, many contact points, bolts and rubber."""

from __future__ import annotations

from pathlib import Path

import runs
import scaling

MODELS = runs.ROOT / "benchmarks/models"
# The sheets bend enough to go over to finite kinematics, so they are run both ways.
CASES: list[tuple[str, list[str]]] = [
    ("fault", []), ("rough", []), ("flange", []), ("sheets", ["model.kinematics=small"]),
    ("sheets", []), ("rubber", [])]
WORTH_TWO_RANKS = 10


def titled(name: str, settings: list[str]) -> str:
    return ", ".join([name, *settings])


def models(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        case = MODELS / f"{name}.toml"
        unit = runs.cholesky_seconds(programs, case, folder)
        seconds, summary = runs.stickslip(programs, case, folder, *settings)
        runs.report(titled(name, settings), seconds, summary, unit)


def second_rank(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        case = MODELS / f"{name}.toml"
        one = runs.stickslip(programs, case, folder, *settings, ranks=1)[0]
        if one > WORTH_TWO_RANKS:
            two = runs.stickslip(programs, case, folder, *settings)[0]
            print(f"{titled(name, settings)}: {one:.1f} s on one rank, and {one / two:.2f} times "
                  "as fast on two", flush=True)


def points(programs: Path, folder: Path) -> None:
    for name, cells in ("fault", 32), ("rough", 48):
        (short, few), (long, many) = (
            runs.stickslip(programs, MODELS / f"{name}.toml", folder, f"mesh.parameters.n={n}")
            for n in (cells, 2 * cells))
        print(f"{name}, four times the contact points: {long:.0f} s and "
              f"{many['peak_memory_mb']:.0f} MB on the {many['linear_solver']} path; time grows "
              f"{long / short:.1f}-fold and memory "
              f"{many['peak_memory_mb'] / few['peak_memory_mb']:.1f}-fold\n"
              f"  {runs.profile(many)}", flush=True)


def model_paths(programs: Path, folder: Path) -> None:
    for name, settings in CASES:
        scaling.compare_paths(titled(name, settings), programs, MODELS / f"{name}.toml", folder,
                              *settings)
